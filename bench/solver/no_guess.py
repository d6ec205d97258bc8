"""No-guess boards beside ms_toollib's: CPU time, 3BV and where the mines lie.

python -m bench.solver.no_guess            compare on the classic board
python -m bench.solver.no_guess --judge    have ms_toollib play boards of every preset
python -m bench.solver.no_guess --limits   find how dense a board can be
"""

import statistics
import time
from collections.abc import Callable

import click

from bench.solver.peer import peer_clears, peer_layout
from minerace.rules.board import PRESETS, Board, Cell, parse_board
from minerace.rules.layout import MINE, Layout
from minerace.rules.measures import Measures
from minerace.rules.minefield import Minefield
from minerace.rules.seeds import race_start, random_layout
from minerace.solver.budget import Budget
from minerace.solver.no_guess import generate
from minerace.solver.patterns import settle
from minerace.solver.position import Position

Maker = Callable[[str, Board, Cell], Layout | None]
MAKERS: dict[str, Maker] = {
    "Minerace": generate,
    "ms_toollib": lambda seed, board, start: peer_layout(board, start),
    "random": random_layout,
}
LIMIT_SIZES = ((9, 9), (30, 16), (50, 50), (100, 100))
LIMIT_PERCENTS = (15, 20, 25, 30, 35, 40, 50, 65, 80)


def timed(make: Maker, seed: str, board: Board) -> tuple[Layout | None, float]:
    start = race_start(seed, board)
    before = time.process_time()
    layout = make(seed, board, start)
    return layout, (time.process_time() - before) * 1000


def spread(values: list[float] | list[int]) -> str:
    cuts = statistics.quantiles(values, n=20)
    return f"{statistics.mean(values):.1f} ({cuts[0]:.1f}, {cuts[9]:.1f}, {cuts[18]:.1f})"


def density(layouts: list[Layout], where: Callable[[Layout, Cell], bool]) -> str:
    """The share of mines among the cells that `where` picks."""
    mined = [it.numbers[cell] == MINE for it in layouts for cell in range(it.board.cells) if where(it, cell)]
    return f"{sum(mined) / len(mined):.1%}" if mined else "none"


def from_start(layout: Layout, cell: Cell) -> int:
    (y, x), (start_y, start_x) = (divmod(it, layout.board.width) for it in (cell, layout.race_start()))
    return max(abs(x - start_x), abs(y - start_y))


def mines_beside_a_mine(layouts: list[Layout]) -> float:
    return statistics.mean(
        sum(it.numbers[other] == MINE for other in it.board.neighbours(mine))
        for it in layouts
        for mine in it.mines
    )


def patterns_clear(layout: Layout) -> bool:
    """Whether single numbers, pairs and the finding of the last mine are enough."""
    field = Minefield(layout.board, [layout])
    field.play("reveal", layout.start)
    position = Position(layout.board, field.cells)
    while True:
        settle(position, Budget(10**9))
        if not position.safe:
            return field.cleared or not position.mines_left
        for cell in list(position.safe):
            position.see(field.play("reveal", cell))


def describe(layouts: list[Layout], ms: list[float]) -> dict[str, str]:
    measures = [Measures(layout) for layout in layouts]
    far = layouts[0].board.width // 2
    return {
        "CPU ms: mean (5%, median, 95%)": spread(ms),
        "CPU ms: worst": f"{max(ms):.1f}",
        "3BV: mean (5%, median, 95%)": spread([it.bbbv for it in measures]),
        "Openings": f"{statistics.mean(it.openings for it in measures):.1f}",
        "Cleared by single numbers and pairs": f"{statistics.mean(map(patterns_clear, layouts)):.0%}",
        "Mines in corners": density(layouts, lambda it, cell: len(it.board.offsets[cell]) == 3),
        "Mines on edges": density(layouts, lambda it, cell: len(it.board.offsets[cell]) == 5),
        "Mines inside": density(layouts, lambda it, cell: len(it.board.offsets[cell]) == 8),
        "Mines 2 or 3 cells from the start": density(
            layouts, lambda it, cell: 2 <= from_start(it, cell) <= 3
        ),
        f"Mines {far} or more cells from it": density(layouts, lambda it, cell: from_start(it, cell) >= far),
        "Mines beside a mine": f"{mines_beside_a_mine(layouts):.2f}",
    }


def compare(board: Board, count: int, makers: dict[str, Maker]) -> None:
    layouts: dict[str, list[Layout]] = {name: [] for name in makers}
    times: dict[str, list[float]] = {name: [] for name in makers}
    for number in range(count):
        for name, make in makers.items():  # In turns, so that other load on the machine hits all alike.
            layout, ms = timed(make, f"bench {number}", board)
            if layout is None:
                raise click.ClickException(f"{name} found no board for {board}")
            layouts[name].append(layout)
            times[name].append(ms)
    columns = [describe(layouts[name], times[name]) for name in makers]
    print(f"| {count} boards of {board} | {' | '.join(makers)} |")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(column[row] for column in columns)} |")


def judge(count: int) -> None:
    failed = []
    for name, board in PRESETS.items():
        results = []
        for number in range(count):
            seed = f"judge {number}"
            # Solo players start anywhere. No preset's size is a multiple of 7, so this visits every cell.
            layout = generate(seed, board, number * 7 % board.cells)
            results.append(layout is not None and peer_clears(layout))
            failed += [] if results[-1] else [f"{name} {seed!r}"]
        print(f"{name}: {sum(results)} of {count} cleared", flush=True)
    if failed:
        raise click.ClickException(f"not cleared: {', '.join(failed)}")


def limits(count: int) -> None:
    print(f"| Found of {count}, worst CPU s | {' | '.join(f'{it}%' for it in LIMIT_PERCENTS)} |")
    for width, height in LIMIT_SIZES:
        row = []
        for percent in LIMIT_PERCENTS:
            board = Board(width, height, width * height * percent // 100)
            runs = [timed(generate, f"limit {number}", board) for number in range(count)]
            found = sum(layout is not None for layout, _ in runs)
            row.append(f"{found}, {max(ms for _, ms in runs) / 1000:.2f}")
        print(f"| {width}×{height} | {' | '.join(row)} |", flush=True)


@click.command(help=__doc__)
@click.option("--board", default="classic", show_default=True, help="The board to compare on.")
@click.option("--count", type=click.IntRange(2), help="Boards of each kind.  [default: 1000; 5 for --limits]")
@click.option("--judge", "task", flag_value="judge")
@click.option("--limits", "task", flag_value="limits")
@click.option("--alone", "task", flag_value="alone", help="Leave out ms_toollib, for dense boards.")
def main(board: str, count: int | None, task: str | None) -> None:
    if task == "judge":
        judge(count or 1000)
    elif task == "limits":
        limits(count or 5)
    else:
        makers = {name: make for name, make in MAKERS.items() if task != "alone" or name != "ms_toollib"}
        compare(parse_board(board), count or 1000, makers)


if __name__ == "__main__":
    main()
