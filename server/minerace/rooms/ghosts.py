"""A finished run as a ghost repeats it. These functions play a game back, so they run in a worker."""

from functools import lru_cache

from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.rules.board import Board
from minerace.rules.game import Game, GameSeat, OnMine, play_back
from minerace.rules.minefield import COVERED, HIT_MINE, Move, progress

_PLAYED_ON = Refusal("bad_request", "That game began part of the way through another, so it cannot be raced.")
_SHARED = Refusal("bad_request", "That game was played on shared boards, so it cannot be challenged.")
NO_GAME = Refusal("unknown_room", "There is no game with that id. It may have expired.")

_MOVES_PER_CELL = 2
"""More than anyone needs. It bounds what a recording costs to store and to play."""
_QUICK_BYTES = 100_000


class Target(Struct, frozen=True):
    """The run to beat, with nothing of where its mines are. A stored format: add fields with defaults only."""

    width: int
    height: int
    mines: int
    no_guess: bool
    on_mine: OnMine
    known: bool
    assisted: bool
    status: str
    time_ms: int
    progress: int

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)


def why_not_raced(game: Game) -> Refusal | None:
    if game.played_from:
        return _PLAYED_ON
    return _SHARED if any(seat.team is not None for seat in game.seats) else None


@lru_cache(maxsize=2)  # Many people follow one link at once.
def recorded(stored: bytes, seat: int) -> Game | None:
    """A stored game as a challenge takes it: with only that seat, and its moves as a race can play them."""
    game = _decode(stored)
    if game is None:
        return None
    if (rival := game.seat(seat)) and not game.runs:
        rival.moves = _ghost_moves(game, rival)
    return replace(game, seats=[rival] if rival else [], earlier_layouts=[], runs=[])


def target_of(stored: bytes, number: int, sender: str, recipient: str | None) -> Target | Refusal:
    """What there is to say of a run that `sender` wants to send."""
    game = _decode(stored)
    if game is None:
        return NO_GAME
    seat = game.seat(number)
    if seat is None:
        return Refusal("bad_request", f"`seat`: that game has no seat {number}.")
    if refusal := why_not_raced(game):
        return refusal
    if seat.player != sender:
        return Refusal("not_allowed", "You can only send a run of your own.")
    if recipient and any(recipient in (other.player, other.ghost_of) for other in game.seats):
        return Refusal("bad_request", "`answers`: they have played this board. Answer with another.")
    # A race counts progress from the opening, and a solo game from nothing.
    field = game.final_minefield()
    opened = [field.opened for _ in play_back(field, _ghost_moves(game, seat))]
    if not opened or not opened[0]:
        return Refusal("bad_request", "`seat`: that run opened no cell, so there is nothing to race.")
    return Target(
        width=game.width,
        height=game.height,
        mines=game.mines,
        no_guess=game.no_guess,
        on_mine=game.on_mine,
        known=game.known,
        assisted=any(move.kind in ("undo", "hint") for move in seat.moves),
        status=seat.status,
        time_ms=seat.time_ms,
        progress=progress(opened[-1], opened[0], game.board),
    )


class _Size(Struct):
    width: int
    height: int


def is_quick(stored: bytes, most_cells: int) -> bool:
    """Whether playing it back takes no longer than making a preset's board."""
    try:
        size = msgpack.decode(stored, type=_Size) if len(stored) < _QUICK_BYTES else None
    except DecodeError:
        return True
    return size is not None and size.width * size.height <= most_cells


def _decode(stored: bytes) -> Game | None:
    try:
        return msgpack.decode(stored, type=Game)
    except DecodeError:
        return None


def _ghost_moves(game: Game, rival: GameSeat) -> list[Move]:
    """The rival's run as a race can play it, the opening first."""
    moves = game.standing_moves(rival)
    short = 0 < len(moves) <= _MOVES_PER_CELL * game.board.cells
    if short and moves[0].kind == "reveal" and not (game.facts.imported and _has_extra_flags(game, moves)):
        return moves
    # A race has no flags before the opening, nor more than mines, and they can change what a later chord
    # does. Reveals of the cells that each move opened give the same progress at the same times.
    original, ghost = game.final_minefield(), game.final_minefield()
    played = list(play_back(original, moves))
    reveals = [
        Move(move.ms, "reveal", cell)
        for move, changes in played
        for cell, value in changes
        if value < COVERED and ghost.play("reveal", cell)
    ]
    if rival.status == "won" or game.on_mine != "out":
        return reveals
    hits = [(move.ms, cell) for move, changes in played for cell, value in changes if value == HIT_MINE]
    return reveals + [Move(ms, "reveal", cell) for ms, cell in hits[:1]]


def _has_extra_flags(game: Game, moves: list[Move]) -> bool:
    field = game.final_minefield()
    return any(field.flags_left < 0 for _ in play_back(field, moves))
