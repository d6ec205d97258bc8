"""What a finished round leaves behind: its game, and the times that count for a leaderboard."""

from typing import NamedTuple

from minerace.rooms.event import form
from minerace.rooms.people import names
from minerace.rooms.play.unfinished import Attempt, attempt_of
from minerace.rooms.room import Room
from minerace.rooms.steps import Steps, moves_in_batches
from minerace.rules import seeds
from minerace.rules.game import EarlierLayout, Game, GameRun, GameSeat, Ranked, SharedMove
from minerace.rules.measures import Measures
from minerace.rules.minefield import CLICKS, Move

_LEAST_RANKED_BBBV = 5
# The best people sustain less than this.
_SUPERHUMAN_BBBV_PER_SECOND = 15


class Result(NamedTuple):
    game: Game
    ended_at: int | None = None
    """On the room's clock, whereas the game is stored with a date."""
    attempt: Attempt | None = None

    @property
    def drawn(self) -> bool:
        """An exact tie, which all but means that nobody played. It changes no rating."""
        return all(seat.rank == 1 for seat in self.game.seats)


def making_result(room: Room, measures: Measures | None = None) -> Steps[Result]:
    """`measures` are those of the final layout, if the caller has them already."""
    game = yield from _game(room, measures or Measures(room.layouts[-1]))
    for seat in game.seats:
        if seat.status != "won":
            continue
        seat.unranked = None if room.facts.by_day else _why_unranked(room, game, seat)
        if seat.unranked is None:
            time_ms = room.mode.ranked_ms(room.round, room.round.runs[seat.seat])
            seat.ranked = Ranked(
                seat.bot or game.bbbv * 1000 > _SUPERHUMAN_BBBV_PER_SECOND * time_ms, time_ms
            )
    return Result(game, game.finished_at, attempt_of(room))


def mark_settled(room: Room, result: Result, rating_changes: dict[int, int]) -> None:
    current = room.round
    current.settled = True
    for seat in result.game.seats:
        run = current.runs[current.run_number(seat.seat)]
        run.ranked, run.unranked = seat.ranked, seat.unranked
    form.note_round(room, result.game)
    for number, change in rating_changes.items():
        room.state.seats[number].rating_change = change
    room.mode.after_round(room.state)
    room.changed()


def _why_unranked(room: Room, game: Game, seat: GameSeat) -> str | None:
    number = room.round.run_number(seat.seat)
    reasons = {
        "shared_board": seat.seat in room.round.shared,
        "known": room.round.known,
        "easy_board": game.bbbv < _LEAST_RANKED_BBBV,
        "custom_board": game.board.preset is None,
        "computer_racers": any(other.level for other in game.seats),
        "head_start": bool(room.round.delays),
        "assisted": room.round.runs[number].assisted,
        "hit_mine": room.fields[number].hits > 0,
        # Under "live", whoever finishes later could have copied from the winner.
        "not_first": seat.rank != 1 and room.state.settings.spectators == "live",
        # Last, so that it marks the games that are clean in every other way.
        "instant": game.instant,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _game(room: Room, measures: Measures) -> Steps[Game]:
    state, current = room.state, room.round
    board = state.settings.board
    *earlier, final = current.placements
    shown = names.shown(room)
    seats, runs = [], []
    moves: dict[int, list[Move]] = {seat: [] for seat in current.members or current.runs}
    for number in current.runs:
        if number in current.members:
            runs.append((yield from _shared_run(room, number, moves)))
        else:
            yield from _own_moves(room, number, moves[number])
    for seat in sorted(moves):
        yield
        seats.append(_game_seat(room, seat, shown[seat], moves[seat], measures))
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
        known=current.known or current.instant,
        instant=current.instant,
        chosen=current.known,
        played_from=current.position.source if current.position else None,
        rated=room.facts.rated,
        bbbv=measures.bbbv,
        openings=measures.openings,
        finished_at=current.finished_at,
        ended=current.ended,
        day=state.day,
        tournament=state.fixture.tournament if state.fixture else None,
        seats=seats,
        runs=runs,
    )


def _own_moves(room: Room, number: int, moves: list[Move]) -> Steps[None]:
    position = room.round.position
    for run in ([position.set_up] if position else []) + [room.round.runs[number]]:
        for batch in moves_in_batches(run):
            moves += batch
            yield


def _shared_run(room: Room, number: int, by_seat: dict[int, list[Move]]) -> Steps[GameRun]:
    """It also gives each move to its seat in `by_seat`."""
    current = room.round
    run, moves = current.runs[number], []
    movers = iter(run.movers)
    for batch in moves_in_batches(run):
        for move, seat in zip(batch, movers, strict=False):
            by_seat[seat].append(move)
            moves.append(SharedMove(*move, seat))
        yield
    return GameRun(current.members[number].team, current.seats_on(number), moves)


def _game_seat(room: Room, number: int, name: str, moves: list[Move], measures: Measures) -> GameSeat:
    run_number, member = room.round.run_number(number), room.member(number)
    seat, run, field = room.state.seats[number], room.round.runs[run_number], room.fields[run_number]
    assert run.time_ms is not None and run.rank is not None
    set_up = room.round.position.source.moves if room.round.position else 0
    return GameSeat(
        seat=number,
        player=seat.player,
        name=name,
        status="won" if run.status == "won" else "lost",
        time_ms=run.time_ms,
        rank=run.rank,
        progress=room.progress(number),
        clicks=sum(move.kind in CLICKS for move in moves[set_up:]),
        solved_bbbv=measures.bbbv if field.cleared else measures.solved(field.cells),
        bot=seat.bot,
        level=seat.level,
        ghost=seat.ghost,
        ghost_of=seat.ghost_of,
        stopped=run.stopped,
        delay_ms=room.round.delays.get(number, 0),
        team=member.team if member else None,
        opened=member.opened if member else None,
        moves=moves,
    )
