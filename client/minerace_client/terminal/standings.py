"""Who stands where, a line for each racer."""

from rich.text import Text

from minerace_client import Room, Seat, View
from minerace_client.terminal.palette import ACCENT, BAD, GOOD, QUIET, TRACK
from minerace_client.terminal.results import takes_part
from minerace_client.terminal.text import delay_mark, duration, plain, series_name

_NAME_WIDTH, _BAR_WIDTH = 14, 7
STANDINGS_WIDTH = 38


def standings(view: View, rows: int) -> Text:
    return with_series(view.room, [standing(view, seat) for seat in leaders(view, rows)], rows)


def leaders(view: View, rows: int) -> list[Seat]:
    """The first, and you even if you are not among them."""
    seats = sorted(view.seats.values(), key=_order)
    shown = seats[:rows] if view.me in (None, *seats[:rows]) else [*seats[: rows - 1], view.me]
    return [seat for seat in shown if seat]


def with_series(room: Room, lines: list[Text], rows: int) -> Text:
    if (series := room.series) and len(lines) < rows:
        lines.insert(0, Text(series_name(series) + " · over" * series["over"], QUIET))
    return Text("\n", no_wrap=True).join(lines)


def standing(view: View, seat: Seat, *, ranked: bool = True) -> Text:
    style = f"bold {ACCENT}" if seat is view.me else "" if seat.online else QUIET
    name = Text(badge(view.room, seat) + plain(seat.name), style)
    # Between rounds, the delay that matters is the next one's.
    delay = "" if seat.sitting_out else delay_mark(seat.delay_ms)
    name.truncate(_NAME_WIDTH - len(delay), overflow="ellipsis", pad=True)
    name.append(delay, f"not bold {ACCENT}")
    filled = seat.progress * _BAR_WIDTH // 100
    colour = {"won": GOOD, "lost": BAD, "frozen": "#5fe0e0"}.get(seat.status, "#79b8ff")
    return Text.assemble(
        (f"{plain((ranked and seat.rank) or ''):>2} ", "bold"),
        name,
        (" " + "━" * filled, colour),
        ("─" * (_BAR_WIDTH - filled), TRACK),
        f" {_state(seat):>8}",
        (f" {plain(seat.score):>3}" if view.room.series and takes_part(seat) else "", "bold"),
    )


def badge(room: Room, seat: Seat) -> str:
    if seat.bot or seat.level:
        return "⚙ "
    if seat.ghost:
        return "↺ "
    return "⌂ " if seat.player and seat.seat == room.host else ""


def _order(seat: Seat) -> tuple[int, bool, bool, int]:
    return seat.rank or 99, seat.status == "waiting", seat.left and seat.stopped != "mine", -seat.progress


def _state(seat: Seat) -> str:
    if seat.status == "won":
        return duration(seat.time_ms or 0)
    if seat.stopped in ("removed", "away", "withdrawn"):
        return "removed" if seat.stopped == "removed" else "forfeit"
    if seat.left or not seat.online:
        return "left" if seat.left else "away"
    if seat.opens_at:
        return "waits"
    if seat.sitting_out and seat.status == "waiting":
        return "sits out"
    if seat.ready or seat.status == "waiting":
        return "ready" if seat.ready else ""
    out = seat.status == "lost" and seat.stopped != "round_over"
    return "frozen" if seat.status == "frozen" else f"{'✗ ' * out}{seat.progress}%"
