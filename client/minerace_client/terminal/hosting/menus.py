"""What the menus share: asking, and staying open for the next change."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from minerace_client import Refused, View
from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.widgets.dialogs import Choice

_LABEL_WIDTH = 22


class Entry(NamedTuple):
    label: str
    run: Callable[[], Awaitable[object]] | None
    """None only shows it."""


def labelled(label: str, value: str) -> str:
    return f"{label:<{_LABEL_WIDTH}} {value}"


def is_host(view: View) -> bool:
    return bool(view.me and mode_of(view.room).hosted and view.room.host == view.me.seat)


def between_rounds(view: View) -> bool:
    return view.room.phase in ("waiting", "finished")


async def pick(app: LiveApp, question: str, entries: list[Entry], selected: int = 0) -> int | None:
    """Ask, and run the entry that is chosen. Returns its index."""
    labels, idle = [it.label for it in entries], [index for index, it in enumerate(entries) if not it.run]
    chosen = await app.push_screen_wait(Choice(question, labels, selected, disabled=idle))
    if chosen is not None and (run := entries[chosen].run):
        try:
            await run()
        except Refused as refusal:
            app.complain(str(refusal))
    return chosen


async def keep_asking(app: LiveApp, question: str, entries: Callable[[View], list[Entry]]) -> None:
    """Until Escape, and each time from the room as it then is."""
    chosen: int | None = 0
    while chosen is not None and app.view:
        chosen = await pick(app, f"{question} · Esc closes", entries(app.view), chosen)


async def confirm(app: LiveApp, question: str, yes: str) -> bool:
    return await app.push_screen_wait(Choice(question, [yes, "Cancel"])) == 0
