import hashlib
import itertools
import re
from collections import Counter

import pytest

from minerace.rules.board import PRESETS, BadBoard, Board, custom_board, parse_board
from minerace.rules.layout import Layout
from minerace.rules.seeds import clears_at_once, race_start, random_layout
from tests.support.paths import ROOT

PROTOCOL = (ROOT / "protocol.md").read_text(encoding="utf-8")
VECTORS = re.findall(r"^\| `(.+)` \| `(\d+x\d+/\d+)` \| (\d+) \| ([\d, ]+) \|$", PROTOCOL, re.M)


@pytest.mark.parametrize(
    "text", ["classic", " Classic ", "30x16/99", "30×16 99", "30 X 16, 99", "30x16 99 mines"]
)
def test_a_board_is_read_as_people_type_it(text):
    assert parse_board(text) == Board(30, 16, 99)


def test_a_wrong_name_lists_the_right_ones_with_their_sizes():
    with pytest.raises(BadBoard, match=r"beginner \(8×8, 10 mines\).*classic \(30×16, 99 mines\)"):
        parse_board("hard")


@pytest.mark.parametrize(
    ("size", "message"),
    [
        ((6, 6, 28), "mines must be from 1 to 27"),
        ((6, 6, 0), "mines must be from 1 to 27"),
        ((3, 6, 1), "width must be from 4 to 100"),
        ((6, 101, 1), "height must be from 4 to 100"),
    ],
)
def test_a_refused_board_states_the_limit(size, message):
    with pytest.raises(BadBoard, match=message):
        custom_board(*size)


def test_the_densest_board_works_from_any_first_cell():
    for start in range(36):
        layout = random_layout("dense", Board(6, 6, 27), start)
        assert (layout.numbers[start], len(layout.mines)) == (0, 27)


def test_a_board_that_the_opening_would_clear_is_drawn_again():
    board = Board(8, 8, 2)
    assert not any(clears_at_once(random_layout(str(seed), board, 27), 27) for seed in range(30))


def test_every_cell_outside_the_safe_start_is_about_as_likely_to_be_a_mine():
    counts = Counter(
        cell for seed in range(1100) for cell in random_layout(str(seed), PRESETS["beginner"], 27).mines
    )
    assert len(counts) == 55
    assert min(counts.values()) > 150 and max(counts.values()) < 250


def test_a_race_on_a_given_layout_opens_its_start_or_else_a_blank():
    assert Layout(4, 4, [0], start=1).race_start() == 1
    assert Layout(4, 4, [10]).numbers[Layout(4, 4, [10]).race_start()] == 0


def as_published(seed, board):
    """The algorithm as protocol.md words it, sharing no code with the generator."""

    def draws(label):
        key = hashlib.sha256(f"minerace/1/{label}/{seed}".encode()).digest()
        blocks = (hashlib.sha256(key + index.to_bytes(4)).digest() for index in itertools.count())
        words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 32, 4))
        return lambda m: next(word for word in words if word < 2**32 - 2**32 % m) % m

    width, height, mines = board.width, board.height, board.mines
    below = draws(f"start/{width}/{height}/{mines}")
    x, y = 1 + below(width - 2), 1 + below(height - 2)
    start = y * width + x
    below = draws(f"random/{width}/{height}/{mines}/{start}")
    while True:
        cells = [c for c in range(width * height) if abs(c % width - x) > 1 or abs(c // width - y) > 1]
        for i in range(mines):
            j = i + below(len(cells) - i)
            cells[i], cells[j] = cells[j], cells[i]
        if not clears_at_once(Layout(width, height, cells[:mines]), start):
            return start, sorted(cells[:mines])


def test_the_published_vectors_hold():
    assert len(VECTORS) == 5
    for seed, size, start, mines in VECTORS:
        board = parse_board(size)
        published = int(start), [int(cell) for cell in mines.split(",")]
        assert (race_start(seed, board), random_layout(seed, board, int(start)).mines) == published
        assert as_published(seed, board) == published


def test_intermediate_is_large_and_expert_stays_our_own():
    assert parse_board(" Intermediate ").preset == "large"
    assert parse_board("expert") == Board(12, 12, 28)
