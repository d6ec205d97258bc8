"""Finding a position in a finished game, to play on from. It plays the game back, so it runs in a worker."""

from msgspec import DecodeError, msgpack

from minerace.protocol.refusals import Refusal
from minerace.rooms.ghosts import NO_GAME
from minerace.rooms.state import Placement, Position, Run
from minerace.rules.board import Cell
from minerace.rules.game import Game, PlayedFrom
from minerace.rules.layout import Layout
from minerace.rules.measures import Measures
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE, Minefield, MoveKind
from minerace.rules.modes import UnknownMode


def find(stored: bytes, seat: int, step: int) -> Position | Refusal:
    try:
        game = msgpack.decode(stored, type=Game)
        seen = game.new_minefield()
    except (DecodeError, UnknownMode):
        return NO_GAME
    if (player := game.whole_run(seat)) is None:
        return Refusal("bad_request", f"`from`: that game has no seat {seat}.")
    if step > len(player.moves):
        return Refusal("bad_request", f"`from`: `step` must be from 0 to {len(player.moves)}, not {step}.")
    for _ in seen.replay(player.moves[:step]):
        pass
    if seen.cleared or (seen.hits and game.on_mine == "out"):
        return Refusal("bad_request", "`from`: the game was over by that move. Choose an earlier one.")
    layout = seen.layout if seen.has_mines else game.final_layout()
    field, set_up = _set_up(layout, bytes(seen.cells))
    if field.cleared:
        return Refusal("bad_request", "`from`: that position needs more flags than there are mines.")
    source = PlayedFrom(game.id, seat, step, set_up.spent, Measures(layout).solved(field.cells))
    placement = Placement(None if field.opened else layout.start, layout.mines)
    return Position(source, game.board, placement, bytes(field.cells), set_up)


def _set_up(layout: Layout, cells: bytes) -> tuple[Minefield, Run]:
    """Reach these cells by a solo game's rules, in a number of moves that the board's size bounds.

    A mine that was survived becomes a flag. Flags beyond the number of mines are left out.
    """
    board = layout.board
    field, run = Minefield(board, [layout]), Run()

    def play(kind: MoveKind, targets: list[Cell]) -> None:
        for cell in targets:
            if field.play(kind, cell):
                run.note(0, kind, cell)

    opened = sorted((cell for cell, value in enumerate(cells) if value < COVERED), key=cells.__getitem__)
    # Only a flag stops a flood, so a covered cell beside a blank had one at the time.
    beside_blanks = {other for cell in opened if cells[cell] == 0 for other in board.neighbours(cell)}
    stoppers = sorted(cell for cell in beside_blanks if cells[cell] >= COVERED)
    play("flag", stoppers)
    play("reveal", opened)
    play("unflag", [cell for cell in stoppers if cells[cell] == COVERED])
    for mark in (HIT_MINE, FLAG):
        play("flag", [cell for cell, value in enumerate(cells) if value == mark])
    return field, run
