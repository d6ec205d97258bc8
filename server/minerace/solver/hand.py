"""How a computer racer of each level uses the mouse, and how long things take it."""

from math import isqrt
from typing import Literal, NamedTuple

from minerace.rules.board import Board, Cell
from minerace.rules.minefield import Move, MoveKind
from minerace.rules.seeds import Draws
from minerace.solver.patterns import Pattern
from minerace.solver.position import distance

Style = Literal["flags", "chords", "sparing"]
"""Flag every mine and never chord; flag every mine and chord; flag only where a chord saves clicks."""


class Level(NamedTuple):
    name: str
    style: Style
    click_ms: int
    travel_ms: int
    """To reach the next cell. Longer ways take more, but far less than in proportion."""
    glance_ms: int
    """To read one number. Harder patterns take multiples of it."""


LEVELS = {
    1: Level("Beginner", "flags", click_ms=300, travel_ms=260, glance_ms=540),
    2: Level("Casual", "chords", click_ms=200, travel_ms=160, glance_ms=270),
    3: Level("Skilled", "chords", click_ms=125, travel_ms=85, glance_ms=105),
    4: Level("Expert", "sparing", click_ms=105, travel_ms=60, glance_ms=58),
    5: Level("World class", "sparing", click_ms=75, travel_ms=36, glance_ms=25),
}

_GLANCES = {
    Pattern.FULL: 1,
    Pattern.SATISFIED: 1,
    Pattern.ONE_TWO_ONE: 3,
    Pattern.ONE_TWO_TWO_ONE: 3,
    Pattern.ONE_ONE: 4,
    Pattern.ONE_TWO: 5,
    Pattern.PAIR: 8,
    Pattern.SEVERAL: 24,
    Pattern.MINE_COUNT: 16,
}
_GUESS_GLANCES = 30
_REACTION_MS = 250
_HESITATION_ODDS = 25
_HESITATION_GLANCES = 6


class Hand:
    """Keeps the racer's clock and pointer, and writes down its moves."""

    def __init__(self, board: Board, level: Level, draws: Draws, start: Cell) -> None:
        self.moves: list[Move] = []
        self.pointer = start
        self._board = board
        self._level = level
        self._draws = draws
        # Nobody is equally quick in every round.
        self._form_percent = 88 + draws.below(13) + draws.below(13)
        self._ms = _REACTION_MS + self._varied(3 * level.glance_ms)

    def think(self, pattern: Pattern | None) -> None:
        """Take the time to see a pattern, or with None to settle on a guess."""
        glances = _GUESS_GLANCES if pattern is None else _GLANCES[pattern]
        if not self._draws.below(_HESITATION_ODDS):
            glances += _HESITATION_GLANCES
        self._ms += self._varied(glances * self._level.glance_ms)

    def wait(self, ms: int) -> None:
        self._ms += ms

    def click(self, kind: MoveKind, cell: Cell) -> None:
        # Tenths of the square root of the distance: near enough to how aiming time grows.
        reach = isqrt(isqrt(10_000 * distance(self._board, self.pointer, cell)))
        self._ms += self._varied(self._level.click_ms + self._level.travel_ms * reach // 10)
        self.pointer = cell
        self.moves.append(Move(self._ms, kind, cell))

    def _varied(self, ms: int) -> int:
        return ms * (70 + self._draws.below(61)) * self._form_percent // 10_000
