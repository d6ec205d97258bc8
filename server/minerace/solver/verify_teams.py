"""What a finished game on shared boards must say of who played where, beyond what any game must."""

from collections.abc import Iterator

from minerace.rules.game import Game, GameRun

_TEAMS_OWN = ("status", "time_ms", "rank", "progress", "solved_bbbv", "stopped")


def malformed(game: Game) -> Iterator[str]:
    if not game.runs:
        if any(seat.team is not None for seat in game.seats):
            yield "it has teams, but not their runs"
        return
    listed = sorted(seat for run in game.runs for seat in run.seats)
    if listed != sorted({seat.seat for seat in game.seats}) or not all(run.seats for run in game.runs):
        yield "its runs do not hold each seat once"
    if len({run.team for run in game.runs}) < len(game.runs):
        yield "a team has two runs"
    if any(move.seat not in run.seats for run in game.runs for move in run.moves):
        yield "a run has a move by a seat that is not on it"
    if any(seat.ranked for seat in game.seats):
        yield "a time on a shared board is ranked"
    if any(seat.moves != _moves_by(game.run_of(seat.seat), seat.seat) for seat in game.seats):
        yield "a seat's moves are not those that its run gives it"


def shares(game: Game, run: GameRun) -> Iterator[str]:
    """Teammates have one result, and each has the cells and clicks that were theirs."""
    field, opened = game.new_minefield(), dict.fromkeys(run.seats, 0)
    for step, move in enumerate(run.moves):
        before = field.opened
        field.play(move.kind, move.cell)
        opened[move.seat] += field.opened - before if step else 0
    first, *others = seats = [seat for seat in game.seats if seat.seat in run.seats]
    for seat in seats:
        for name, actual in (("team", run.team), ("opened", opened[seat.seat]), ("clicks", len(seat.moves))):
            if (claimed := getattr(seat, name)) != actual:
                yield f"seat {seat.seat} has {name} {claimed} in the record, but {actual} by its run"
    for seat in others:
        for name in _TEAMS_OWN:
            if getattr(seat, name) != getattr(first, name):
                yield f"seats {first.seat} and {seat.seat} shared a board, but differ in {name}"


def _moves_by(run: GameRun | None, seat: int) -> list[object]:
    return [move[:3] for move in run.moves if move.seat == seat] if run else []
