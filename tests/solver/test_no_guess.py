import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bench.solver.peer import peer_clears
from minerace.rules.board import PRESETS, Board, parse_board
from minerace.rules.layout import Layout
from minerace.rules.minefield import Minefield
from minerace.rules.seeds import clears_at_once
from minerace.solver import no_guess
from minerace.solver.no_guess import generate
from tests.solver.boards import true_risks
from tests.solver.published_generator import Published

HERE = Path(__file__).parent
PINNED = "4d10fe6d0b5c45a1c8883096e946ea35403c183ae0e11457e9556bfc1ebab83b"


def assert_well_formed(layout, board, start):
    assert (layout.board, layout.start) == (board, start)
    assert layout.numbers[start] == 0


def test_the_published_vectors_hold():
    text = (HERE.parents[1] / "docs" / "solver.md").read_text(encoding="utf-8")
    vectors = re.findall(r"^\| `(.+)` \| `(\S+)` \| (\d+) \| ([\d, ]+) \|$", text, re.MULTILINE)
    assert len(vectors) == 9
    for seed, board, start, mines in vectors:
        assert generate(seed, parse_board(board), int(start)).mines == [int(it) for it in mines.split(",")]


def test_released_seeds_give_the_same_boards_for_ever():
    """If this fails, undo the change: never the digest."""
    environment = os.environ | {"PYTHONHASHSEED": "random"}
    digest = subprocess.check_output([sys.executable, HERE / "pinned_boards.py"], env=environment, text=True)
    assert digest.strip() == PINNED


@pytest.mark.parametrize("size", ["8x8/10", "12x12/28", "30x16/99", "4x4/1", "4x9/12", "6x6/27", "8x8/36"])
def test_the_published_algorithm_gives_the_same_boards_for_the_same_steps(size):
    board = parse_board(size)
    for start in (0, 2, board.cells - 2):
        published, search = Published("text", board, start), no_guess.Search("text", board, start)
        assert published.layout().mines == search.grid.unpack(search.run())
        assert published.steps == search.steps


@pytest.mark.parametrize("board", PRESETS.values(), ids=PRESETS)
def test_every_preset_succeeds_from_every_cell(board):
    for start in range(board.cells):
        layout = generate(f"everywhere {start}", board, start)
        assert_well_formed(layout, board, start)
        assert not clears_at_once(layout, start)


@pytest.mark.parametrize("board", [*PRESETS.values(), Board(30, 16, 150), Board(4, 40, 40)], ids=str)
def test_an_independent_solver_clears_the_boards_without_a_guess(board):
    for number in range(10):
        assert peer_clears(generate(f"judge {number}", board, number * 37 % board.cells))


def test_the_independent_solver_notices_a_coin_flip():
    assert not peer_clears(Layout(5, 4, [0, 10, 11, 12], start=4))


@pytest.mark.parametrize("board", [Board(6, 6, 27), Board(4, 4, 7)], ids=str)
def test_the_fullest_boards_work_from_any_first_cell(board):
    for start in range(board.cells):
        layout = generate("full", board, start)
        assert_well_formed(layout, board, start)
        # Inside, the opening is all the safe cells there are.
        assert clears_at_once(layout, start) == (len(board.neighbours(start)) == 8)
        field = Minefield(board, [layout])
        field.play("reveal", start)
        while not field.cleared:
            field.play("reveal", next(it for it, risk in true_risks(board, field.cells).items() if not risk))


def test_a_board_that_the_opening_would_clear_is_drawn_again():
    for seed in "abcde":
        assert not clears_at_once(generate(seed, Board(30, 30, 1), 100), 100)


def test_the_largest_board_succeeds_at_the_classic_density():
    board = Board(100, 100, 2063)
    assert_well_formed(generate("big", board, 0), board, 0)


def test_a_search_that_needs_most_of_the_budget_gets_it():
    assert generate("edge 4", Board(100, 100, 3050), 5050) is not None


def test_out_of_budget_there_is_no_board():
    assert generate("dense", Board(100, 100, 5000), 5050) is None


def test_there_is_no_board_where_the_mines_do_not_fit_around_the_start():
    assert generate("given", Board(4, 4, 8), 5) is None


def test_a_layout_crosses_between_processes():
    layout = generate("pickle", PRESETS["small"], 40)
    assert pickle.loads(pickle.dumps(layout)) == layout
