"""The racers menu: what the host can do about each seat, and anyone about their own."""

from functools import partial

from minerace_client import Seat, View
from minerace_client.terminal.hosting.menus import Entry, between_rounds, confirm, is_host, keep_asking, pick
from minerace_client.terminal.hosting.teams import choose_team, may_move, may_shuffle, shuffle
from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.teams import team_name
from minerace_client.terminal.text import delay_text, parse_delay
from minerace_client.terminal.together.lanes import share_text
from minerace_client.terminal.widgets.dialogs import Prompt

_LEVELS = ["beginner", "casual", "skilled", "expert", "world class"]


async def open_racers(app: LiveApp) -> None:
    await keep_asking(app, "Racers", partial(_entries, app))


async def add_computer(app: LiveApp) -> None:
    levels = enumerate(_LEVELS, start=1)
    entries = [Entry(f"{level}  {name}", partial(app.client.add_bot, level)) for level, name in levels]
    await pick(app, "How good a computer racer?", entries, 1)


def _entries(app: LiveApp, view: View) -> list[Entry]:
    entries = []
    for seat in sorted(view.seats.values(), key=lambda it: it.team or 0):
        if not seat.left and not seat.ghost:
            actions = _actions(app, view, seat)
            entries.append(
                Entry(_label(view, seat), partial(pick, app, seat.name, actions) if actions else None)
            )
    if is_host(view) and between_rounds(view) and mode_of(view.room).computers:
        entries.append(Entry("Add a computer racer…", partial(add_computer, app)))
    if may_shuffle(view):
        entries.append(Entry("Shuffle teams", partial(shuffle, app)))
    return entries


def _label(view: View, seat: Seat) -> str:
    share = share_text(view, seat)
    facts = {
        team_name(seat.team or 0): mode_of(view.room).teams,
        "you": seat is view.me,
        "host": seat.seat == view.room.host,
        f"computer {seat.level}": seat.level,
        "sitting out": seat.sitting_out,
        f"waits {delay_text(seat.delay_ms)}": seat.delay_ms,
        share: share,
        "away": seat.player and not seat.online,
    }
    return " · ".join([seat.name, *(fact for fact, holds in facts.items() if holds)])


def _actions(app: LiveApp, view: View, seat: Seat) -> list[Entry]:
    own, host, mode, features = seat is view.me, is_host(view), mode_of(view.room), app.client.features
    may_sit_out = own and mode.settings and "sit_out" in features
    may_delay = host and mode.settings and not mode.shared and between_rounds(view) and "handicap" in features
    sitting = "Stop sitting out" if seat.sitting_out else "Sit out, from the next round"
    actions = [
        (may_move(view, seat), Entry("Change team…", partial(choose_team, app, seat))),
        (may_sit_out, Entry(sitting, partial(app.client.sit_out, not seat.sitting_out))),
        (
            may_delay and not seat.sitting_out,
            Entry("Set a wait, as a head start for the others…", partial(_delay, app, seat)),
        ),
        (own, Entry("Change your name…", partial(_rename, app))),
        (own, Entry("Leave the room…", partial(_leave, app))),
        (host and not own and seat.player, Entry("Make host", partial(app.client.hand_over, seat.seat))),
        (host and not own, Entry("Remove from the room…", partial(_remove, app, seat))),
    ]
    return [entry for possible, entry in actions if possible]


async def _delay(app: LiveApp, seat: Seat) -> None:
    question = f"Seconds that {seat.name} waits before their board opens. The round is then unranked."
    typed = f"{seat.delay_ms / 1000:g}"
    while (answer := await app.push_screen_wait(Prompt(question, 10, typed))) is not None:
        if (delay_ms := parse_delay(typed := answer)) is not None:
            await app.client.handicap(seat.seat, delay_ms)
            return
        app.complain("Give a number of seconds, such as 5.")


async def _rename(app: LiveApp) -> None:
    longest = app.client.limits.get("name_length") or 0
    if name := await app.push_screen_wait(Prompt("Your name", longest, app.client.name)):
        await app.client.rename(name)


async def _leave(app: LiveApp) -> None:
    shared = mode_of(app.client.view.room).shared
    cost = "The board plays on if others stay." if shared else "In a round, you then rank below all who stay."
    if await confirm(app, f"Give up your seat? {cost}", "Leave"):
        await app.client.leave()
        app.exit(False)


async def _remove(app: LiveApp, seat: Seat) -> None:
    question = f"Remove {seat.name}? They cannot come back, even to watch."
    if not seat.player or await confirm(app, question, "Remove"):
        await app.client.kick(seat.seat)
