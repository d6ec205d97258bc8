"""A seat's moves as the clicks that give the same game in a classic Minesweeper.

There the right button toggles, a mine ends the game, nothing is undone, a blank cannot be chorded, and
clicks are counted only once the game has begun. A click with no cell falls beside the board.
"""

from collections.abc import Iterator

from minerace.rules.board import Cell
from minerace.rules.game import Game, GameSeat, play_back
from minerace.rules.layout import MINE
from minerace.rules.minefield import CLICKS, COVERED, FLAG, Minefield, Move


def mouse_clicks(game: Game, seat: GameSeat) -> Iterator[Move]:
    field = game.final_minefield()
    lasting = _lasting(game, seat)
    first = min((step for step in lasting if seat.moves[step].kind == "reveal"), default=len(seat.moves))
    for step in sorted(lasting):
        if step < first:
            field.play(seat.moves[step].kind, seat.moves[step].cell)
    early_flags = [Move(0, "flag", cell) for cell, value in enumerate(field.cells) if value == FLAG]
    uncounted = sum(move.kind in CLICKS for move in seat.moves[:first]) - len(early_flags)
    yield from early_flags
    if early_flags:  # A flag begins the count. Without one, the wasted clicks must follow the first reveal.
        yield from [Move(0, "flag", None)] * uncounted
    for step, move in enumerate(seat.moves[first:], first):
        if move.cell is None:
            continue
        if step in lasting:
            yield from _clicks_for(field, move, move.cell, survives_mines=game.on_mine == "freeze")
        elif _does_nothing(field, move, move.cell):
            yield move
        else:
            yield Move(move.ms, "reveal" if move.kind == "chord" else move.kind, None)
        if step == first and not early_flags:
            yield from [Move(move.ms, "flag", None)] * uncounted


def _lasting(game: Game, seat: GameSeat) -> set[int]:
    """The steps that changed the board and were not undone."""
    steps: list[int] = []
    for step, (move, changes) in enumerate(play_back(game.new_minefield(), seat.moves)):
        if changes and move.kind == "undo":
            steps.pop()
        elif changes:
            steps.append(step)
    return set(steps)


def _does_nothing(field: Minefield, move: Move, cell: Cell) -> bool:
    if move.kind == "chord":
        return not field.chord_targets(cell)
    return field.cells[cell] != COVERED if move.kind == "reveal" else field.cells[cell] < COVERED


def _clicks_for(field: Minefield, move: Move, cell: Cell, *, survives_mines: bool) -> Iterator[Move]:
    """Make the move. It is its own click, unless its cells must be opened one by one."""
    numbers = field.layout.numbers
    targets = {"reveal": [cell], "chord": field.chord_targets(cell)}.get(move.kind, [])
    survived = survives_mines and any(numbers[target] == MINE for target in targets)
    if not survived and not (move.kind == "chord" and numbers[cell] == 0):
        field.play(move.kind, cell)
        yield move
        return
    # Blanks first, since their floods may save clicks. A survived mine counts as a flag from then on.
    for target in sorted(targets, key=numbers.__getitem__):
        if field.play("reveal", target):
            yield Move(move.ms, "flag" if numbers[target] == MINE else "reveal", target)
