"""The chance of a mine on every cell, over all layouts that fit the numbers and the mine count."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from math import comb

from minerace.rules.board import Cell
from minerace.solver.budget import Budget, OutOfSteps
from minerace.solver.frontier import Frontier, Ways, connected
from minerace.solver.position import Clue, Position

_NEARLY = 1e-9
_NOT_A_NUMBER = -1
_BITS_PER_STEP = 1500


@dataclass(slots=True)
class Chances:
    """The unknown cells' risks: 0 or 1 only where that is proved. Unless `exact`, the others are rough."""

    exact: bool
    counted: dict[Cell, float] = field(default_factory=dict)
    elsewhere: float = 0.5
    layouts: int = 0
    """How many layouts fit, if `exact`."""

    def risk(self, cell: Cell) -> float:
        return self.counted.get(cell, self.elsewhere)

    def cells_at(self, risk: float, position: Position) -> list[Cell]:
        candidates: Iterable[Cell] = position.unknown if self.elsewhere == risk else self.counted
        return [cell for cell in candidates if self.risk(cell) == risk]

    def teach(self, position: Position) -> None:
        position.learn(safe=self.cells_at(0, position), mines=self.cells_at(1, position))

    def safest(self, position: Position) -> list[Cell]:
        """The unknown cells of least risk."""
        risks = [risk for cell, risk in self.counted.items() if cell in position.unknown]
        if len(risks) < len(position.unknown):
            risks.append(self.elsewhere)
        return [cell for cell in self.cells_at(min(risks), position) if cell in position.unknown]


def chances(position: Position, budget: Budget, *, use_count: bool = True) -> Chances:
    """Exact if the budget allows. Otherwise, or without `use_count`, each frontier is judged by itself.

    Raises `OutOfSteps` only if the budget does not cover a look at each number.
    """
    budget.spend(3 * len(position.clues) + 10)
    groups = connected(position.clues.values())
    frontiers = []
    for group in groups:
        with suppress(OutOfSteps):
            frontiers.append(Frontier(group, budget.share(budget.left * 2 // 3)))
    if use_count and len(frontiers) == len(groups):
        with suppress(OutOfSteps):
            return _together(frontiers, len(position.unknown), position.mines_left, budget)
    return _apart(frontiers, position)


def count_layouts(position: Position, clues: list[Clue], budget: Budget) -> int:
    """How many layouts fit the mine count and these clues, which need not be the position's own."""
    frontiers = [Frontier(group, budget) for group in connected(clues)]
    ways = _running_products(frontiers, budget)[-1]
    outside = len(position.unknown) - sum(frontier.size for frontier in frontiers)
    return _weigh(ways, _outside_ways(ways, outside, position.mines_left, budget))


def suppose(cells: Iterable[Cell], mines: int) -> Clue:
    """A clue that no number gave, to ask what would follow."""
    return Clue(_NOT_A_NUMBER, set(cells), mines)


def share(part: int, whole: int) -> float:
    """A fraction that is 0 or 1 only if it is exactly so."""
    if part in (0, whole):
        return float(part == whole)
    return min(max(part / whole, _NEARLY), 1 - _NEARLY)


def _together(frontiers: list[Frontier], unknown: int, mines: int, budget: Budget) -> Chances:
    products = _running_products(frontiers, budget)
    ways = products.pop()
    outside = unknown - sum(frontier.size for frontier in frontiers)
    # Going back through the frontiers: the ways to finish a layout, by the mines used before that point.
    onward = _outside_ways(ways, outside, mines, budget)
    layouts = _weigh(ways, onward)
    result = Chances(exact=True, layouts=layouts)
    if outside:
        mined = sum(count * onward[used] * (mines - used) for used, count in ways.items())
        result.elsewhere = share(mined, layouts * outside)
    length = 1 + layouts.bit_length() // _BITS_PER_STEP
    for frontier, before in zip(reversed(frontiers), reversed(products), strict=True):
        budget.spend(len(before) * len(frontier.ways) * length**2 + frontier.moves * (length - 1))
        weights = {own: _weigh(before, onward, own) for own in frontier.ways}
        onward = {used: _weigh(frontier.ways, onward, used) for used in before}
        _record(result, frontier, weights, layouts)
    return result


def _apart(frontiers: list[Frontier], position: Position) -> Chances:
    """Stand in for the mine count by taking every cell to be a mine at the board's remaining density."""
    mined, clear = max(position.mines_left, 1), max(len(position.unknown) - position.mines_left, 1)
    result = Chances(exact=False, elsewhere=mined / (mined + clear))
    for frontier in frontiers:
        least, most = min(frontier.ways), max(frontier.ways)
        weights = {own: mined ** (own - least) * clear ** (most - own) for own in frontier.ways}
        _record(result, frontier, weights, _weigh(frontier.ways, weights))
    # Beside a frontier that could not be counted, the most pressing number is a better guide than density.
    for cell, clues in position.clues_about.items():
        if cell not in result.counted:
            pressure = max(clue.need / len(clue.unknown) for clue in clues)
            result.counted[cell] = min(max(pressure, _NEARLY), 1 - _NEARLY)
    return result


def _record(result: Chances, frontier: Frontier, weights: Ways, total: int) -> None:
    for cells, weight in frontier.mine_weights(weights):
        result.counted.update(dict.fromkeys(cells, share(weight, total)))


def _weigh(ways: Ways, weights: Ways, more_mines: int = 0) -> int:
    return sum([count * weights[used + more_mines] for used, count in ways.items()])


def _running_products(frontiers: list[Frontier], budget: Budget) -> list[Ways]:
    """The ways of no frontier, of the first, of the first two together, and so on."""
    products: list[Ways] = [{0: 1}]
    for frontier in frontiers:
        budget.spend(len(products[-1]) * len(frontier.ways))
        product: Ways = {}
        for used, count in products[-1].items():
            for own, ways in frontier.ways.items():
                product[used + own] = product.get(used + own, 0) + count * ways
        products.append(product)
    return products


def _outside_ways(ways: Ways, outside: int, mines: int, budget: Budget) -> Ways:
    """For each count of mines on the frontiers, the ways to place the rest on the other cells."""
    budget.spend((len(ways) + outside // 50) * (1 + outside // _BITS_PER_STEP))
    result: Ways = {}
    for used in sorted(ways, reverse=True):
        rest = mines - used
        if one_fewer := result.get(used + 1):  # Far cheaper than another binomial of thousands.
            result[used] = one_fewer * (outside - rest + 1) // rest
        else:
            result[used] = comb(outside, rest) if rest >= 0 else 0
    return result
