"""`handicaps: "auto"`: how fast each racer has been in this room, and the delays that level them.

No delay depends on the board to come, or it would tell something of it.
"""

from statistics import median_low

from minerace.rooms.people import regulars
from minerace.rooms.room import Room
from minerace.rooms.state import Form, Seat, Settings
from minerace.rules.game import Game, GameSeat

_ROUNDS_KEPT = 5
_SLOWEST_COUNTED = 1.5
"""Times a racer's usual pace. With the median, it makes dawdling slow to pay."""
_LEAST_SOLVED = 3
_LEAST_SHARE = 0.05
"""A run that solved less of the board's 3BV says too little."""
_PER_WIN = 0.03
"""Of the slowest racer's time. Equal expected times alone favour whoever varies most, and starve the middle."""
_WINS_FADE = 0.95
_STEP_MS = 100


def note_round(room: Room, game: Game) -> None:
    """Whatever the setting, so that `auto` works from the moment that it is chosen."""
    state, current = room.state, room.round
    if not room.facts.hosts_events or current.shared or current.retry:
        return
    levelled = state.settings.handicaps == "auto" and bool(current.delays)
    for result in game.seats:
        seat = state.seats[result.seat]
        if seat.player is None and seat.level is None:
            continue
        form = regulars.entry(state, seat)
        if pace := _pace(game, result, current.runs[result.seat].reached_ms):
            most = round(median_low(form.paces) * _SLOWEST_COUNTED) if form.paces else pace
            form.paces = [*form.paces, min(pace, most)][-_ROUNDS_KEPT:]
        if levelled:
            form.wins = form.wins * _WINS_FADE + (result.rank == 1 and result.status == "won")


def delays(room: Room, rules: Settings, racers: list[Seat]) -> dict[int, int]:
    """By seat. A newcomer is taken to be as slow as the slowest."""
    forms = {seat.number: room.state.form.get(regulars.key(seat), Form()) for seat in racers}
    expected = {seat: median_low(it.paces) * rules.board.mines for seat, it in forms.items() if it.paces}
    slowest = max(expected.values(), default=0)
    leads = {
        seat: slowest - expected.get(seat, slowest) + form.wins * _PER_WIN * slowest
        for seat, form in forms.items()
    }
    least = min(leads.values(), default=0)
    return {
        seat: int(min(lead - least, rules.time_limit_ms / 2) // _STEP_MS * _STEP_MS)
        for seat, lead in leads.items()
    }


def _pace(game: Game, result: GameSeat, reached_ms: int) -> int | None:
    """Milliseconds per mine, which hardly changes from one preset to another. An unfinished run is scaled up."""
    share = 1.0
    if result.status != "won":
        solved = result.solved_bbbv - 1  # The opening was given.
        share = solved / max(1, game.bbbv - 1)
        if solved < _LEAST_SOLVED or share < _LEAST_SHARE:
            return None
    return max(1, round((reached_ms - result.moves[0].ms) / share / max(1, game.mines)))
