"""What a finished round leaves behind: its game, and the times that count for a leaderboard."""

from typing import NamedTuple

from minerace.rooms.play import standings
from minerace.rooms.room import Room
from minerace.rules import seeds
from minerace.rules.game import EarlierLayout, Game, GameSeat
from minerace.rules.measures import Measures
from minerace.rules.minefield import CLICKS

_LEAST_RANKED_BBBV = 5


class Result(NamedTuple):
    game: Game
    ranked_ms: dict[int, int]
    """By seat. Unlike the seat's clock, it includes pauses."""
    drawn: bool
    """An exact tie, which all but means that nobody played. It changes no rating."""


def result_of(room: Room) -> Result:
    game = _game(room)
    current = room.round
    ranked_ms = {
        seat.seat: time_ms
        for seat in game.seats
        if _counts(room, game, seat)
        and (time_ms := room.mode.ranked_ms(current, current.runs[seat.seat])) is not None
    }
    return Result(game, ranked_ms, drawn=len({standings.merit(room, number) for number in current.runs}) == 1)


def mark_settled(room: Room, rating_changes: dict[int, int]) -> None:
    room.round.settled = True
    for number, change in rating_changes.items():
        room.state.seats[number].rating_change = change
    room.changed()


def _counts(room: Room, game: Game, seat: GameSeat) -> bool:
    if seat.seat in room.round.shared:
        return False
    if game.known or game.bbbv < _LEAST_RANKED_BBBV or any(other.level for other in game.seats):
        return False
    if seat.status != "won" or room.round.runs[seat.seat].assisted or room.fields[seat.seat].hits:
        return False
    # Under "live", whoever finishes later could have copied from the winner.
    return seat.rank == 1 or room.state.settings.spectators != "live"


def _game(room: Room) -> Game:
    state, current = room.state, room.round
    board = state.settings.board
    *earlier, final = current.placements
    measures = Measures(room.layouts[-1])
    assert current.game is not None and current.finished_at is not None
    return Game(
        id=current.game,
        mode=state.mode,
        width=board.width,
        height=board.height,
        mines=board.mines,
        layout=final.mines,
        earlier_layouts=[EarlierLayout(it.start, it.mines) for it in earlier if it.start is not None],
        generator=seeds.GENERATOR if current.seed else None,
        seed=current.seed,
        commitment=seeds.commitment(current.seed) if current.seed else None,
        start=final.start,
        no_guess=state.settings.no_guess and current.seed is not None,
        on_mine=state.settings.on_mine,
        known=current.known,
        rated=room.facts.rated,
        bbbv=measures.bbbv,
        openings=measures.openings,
        finished_at=current.finished_at,
        seats=[_game_seat(room, seat, measures) for run in current.runs for seat in current.seats_on(run)],
    )


def _game_seat(room: Room, number: int, measures: Measures) -> GameSeat:
    run_number = room.round.run_number(number)
    seat, run, field = room.state.seats[number], room.round.runs[run_number], room.fields[run_number]
    assert run.time_ms is not None and run.rank is not None
    moves = run.moves
    if run.movers:
        moves = [move for move, mover in zip(moves, run.movers, strict=True) if mover == number]
    return GameSeat(
        seat=number,
        player=seat.player,
        name=seat.name,
        status="won" if run.status == "won" else "lost",
        time_ms=run.time_ms,
        rank=run.rank,
        progress=room.progress(number),
        clicks=sum(move.kind in CLICKS for move in moves),
        solved_bbbv=measures.bbbv if field.cleared else measures.solved(field.cells),
        bot=seat.bot,
        level=seat.level,
        ghost=seat.ghost,
        ghost_of=seat.ghost_of,
        moves=moves,
    )
