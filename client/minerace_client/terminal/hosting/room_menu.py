"""The settings menu, which the host can change and everyone else can read."""

from functools import partial
from typing import Any

from minerace_client import Settings, View
from minerace_client.terminal.hosting.menus import Entry, between_rounds, is_host, keep_asking, labelled, pick
from minerace_client.terminal.hosting.settings import SETTINGS, Setting
from minerace_client.terminal.links import links_of
from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.plan import enter_solo, size_of
from minerace_client.terminal.text import board_name
from minerace_client.terminal.widgets.dialogs import Choice, Prompt

_LONGEST_SEED = 200


async def open_settings(app: LiveApp) -> None:
    await keep_asking(app, "Settings", partial(_entries, app))


async def choose_board(app: LiveApp) -> None:
    room, presets = app.client.view.room, (await app.client.api.info())["presets"]
    sizes = [size_of(it["width"], it["height"], it["mines"]) for it in presets]
    names = [board_name(it["name"], it["width"], it["height"], it["mines"]) + _note(it) for it in presets]
    current = size_of(room.width, room.height, room.mines)

    async def use(board: str, no_guess: bool = room.no_guess) -> None:
        settings = Settings(board=board, no_guess=no_guess)
        if mode_of(room).own_clock:
            private = app.plan.settings
            settings.update({"listed": private.get("listed"), "spectators": private.get("spectators")})
            await enter_solo(app.client, app.memory, settings)
        else:
            await app.client.configure(**settings)

    async def use_typed() -> None:
        if size := await app.push_screen_wait(Prompt("Width x height / mines", 20, current)):
            await use(size)

    switch = "Allow boards that need a guess" if room.no_guess else "Switch to no-guess boards"
    entries = [
        *(Entry(name, partial(use, size)) for name, size in zip(names, sizes, strict=True)),
        Entry("Another size…", use_typed),
        Entry(switch, partial(use, current, not room.no_guess)),
    ]
    await pick(app, "Which board?", entries, sizes.index(current) if current in sizes else 0)


def _entries(app: LiveApp, view: View) -> list[Entry]:
    room = view.room

    def entry(label: str, value: str, change: Any, any_time: bool = False) -> Entry:
        allowed = is_host(view) and mode_of(room).settings and (any_time or between_rounds(view))
        return Entry(labelled(label, value), partial(change, app) if allowed else None)

    offered = [it for it in SETTINGS if it.when(room) and it.feature in (None, *app.client.features)]
    return [
        entry("Board", board_name(room.preset, room.width, room.height, room.mines), choose_board),
        entry("Next board", "May be known: unranked" if room.next_known else "Secret", _choose_seed),
        *(entry(it.label, it.text(it.value(room)), partial(_change, it), it.any_time) for it in offered),
        Entry("Links…", partial(_choose_link, app)),
    ]


async def _change(setting: Setting, app: LiveApp) -> None:
    current, values = setting.value(app.client.view.room), list(setting.values)

    async def use(value: object) -> None:
        if value == current:
            return  # Giving a series again would reset its scores.
        change: Any = {setting.name: value}
        await app.client.configure(**change)

    if not values:
        question = f"{setting.label}. {setting.note}"
        typed = await app.push_screen_wait(Prompt(question, setting.longest, str(current)))
        if typed is not None:
            await use(typed)
    elif isinstance(current, bool):
        await use(not current)
    else:
        values += [current] * (current not in values)
        entries = [Entry(setting.text(value), partial(use, value)) for value in values]
        await pick(app, setting.label, entries, values.index(current))


async def _choose_seed(app: LiveApp) -> None:
    seed = await app.push_screen_wait(Prompt("A seed, or nothing for a secret board", _LONGEST_SEED))
    if seed is not None:
        await app.client.configure(seed=seed)


async def _choose_link(app: LiveApp) -> None:
    links = links_of(app.client.view, app.share)
    chosen = await app.push_screen_wait(Choice("Copy which link?", [label for label, _ in links]))
    if chosen is not None:
        app.copy_link(*links[chosen])


def _note(preset: dict[str, object]) -> str:
    return f" ({preset['also_called']} in other games)" if preset.get("also_called") else ""
