import random

import pytest

from minerace.rules.board import Board
from minerace.rules.layout import MINE, Layout
from minerace.rules.measures import Measures, SolvedCount
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE, Minefield, progress
from minerace.rules.seeds import random_layout
from tests.support.tables import picture


def layout_from(drawing):
    rows = drawing.split()
    return Layout(len(rows[0]), len(rows), [cell for cell, mark in enumerate("".join(rows)) if mark == "*"])


def field_from(drawing, *moves):
    layout = layout_from(drawing)
    field = Minefield(layout.board, [layout], undoable=True)
    for kind, cell in moves:
        field.play(kind, cell)
    return field


def shown(field):
    return picture(field.cells, field.board.width)


def test_a_cell_has_eight_neighbours_inside_five_on_an_edge_and_three_in_a_corner():
    board = Board(4, 3, 1)
    assert [len(board.neighbours(cell)) for cell in range(12)] == [3, 5, 5, 3, 5, 8, 8, 5, 3, 5, 5, 3]
    assert board.neighbours(7) == [2, 3, 6, 10, 11]


def test_an_opening_stops_at_the_first_number():
    assert shown(field_from("...*. .....", ("reveal", 0))) == "001## 001##"


def test_an_opening_spreads_across_a_diagonal():
    assert shown(field_from("...* .... .... *...", ("reveal", 0))) == "001# 0011 1100 #100"


def test_flagged_cells_stay_shut_in_a_flood_and_stay_counted():
    field = field_from(".....* .....*", ("flag", 2), ("flag", 8), ("reveal", 0))
    assert (shown(field), field.flags_left) == ("00F### 00F###", 0)


def test_revealing_a_flagged_or_open_cell_does_nothing():
    field = field_from("*.. ...", ("flag", 0), ("reveal", 1))
    assert field.play("reveal", 0) == field.play("reveal", 1) == field.play("flag", 1) == []


def test_flags_never_outnumber_mines():
    field = field_from("*.. ...", ("flag", 1))
    assert not field.can_flag(2)
    assert field.play("flag", 2) == []
    field.play("unflag", 1)
    assert field.play("flag", 2) == [(2, FLAG)]


@pytest.mark.parametrize(("flags", "after"), [((), "#### #1## ###*"), ((0, 1), "FF## #1## ###*")])
def test_a_chord_with_any_other_count_of_flags_opens_nothing(flags, after):
    field = field_from("*... .... ...*", ("reveal", 5), *(("flag", cell) for cell in flags), ("chord", 5))
    assert shown(field) == after.replace("*", "#")


def test_a_chord_opens_the_other_neighbours_and_floods_from_them():
    field = field_from("*... .... ....", ("reveal", 5), ("flag", 0), ("chord", 5))
    assert (shown(field), field.cleared) == ("F100 1100 0000", True)


def test_a_chord_on_a_blank_opens_a_cell_whose_flag_was_lifted():
    field = field_from("...* ....", ("flag", 0), ("reveal", 4), ("unflag", 0), ("chord", 4))
    assert shown(field) == "001# 001#"


def test_a_chord_on_a_covered_or_flagged_cell_does_nothing():
    field = field_from("*... ....", ("flag", 0))
    assert field.play("chord", 0) == field.play("chord", 1) == []


def test_a_misplaced_flag_makes_a_chord_lose():
    field = field_from("*... .... ..** *...", ("reveal", 4), ("flag", 1), ("flag", 10), ("chord", 4))
    assert picture(field.exposed(), 4) == "X!## 12## 12F* *###"


def test_a_mine_that_was_hit_counts_as_a_flag():
    field = field_from("*... .... ....", ("reveal", 0), ("reveal", 5), ("chord", 5))
    assert (shown(field), field.flags_left) == ("X100 1100 0000", 0)


def test_undo_skips_moves_that_changed_nothing():
    field = field_from("*... .... ...*", ("reveal", 1), ("flag", 0), ("reveal", 1), ("undo", None))
    assert shown(field) == "#1## #### ####"


def test_progress_counts_from_the_opening_and_rounds_down():
    board = Board(10, 31, 3)
    assert [progress(opened, 7, board) for opened in (7, 9, 10, 306, 307)] == [0, 0, 1, 99, 100]


@pytest.mark.parametrize(
    ("drawing", "bbbv", "openings"),
    [("*... .... ....", 1, 1), ("..*.. ..*..", 2, 2), ("*.* ... *.*", 5, 0), ("...* .... .... *...", 1, 1)],
)
def test_3bv_is_openings_plus_numbers_that_touch_no_blank(drawing, bbbv, openings):
    measures = Measures(layout_from(drawing))
    assert (measures.bbbv, measures.openings) == (bbbv, openings)


@pytest.mark.parametrize("seed", range(40))
def test_random_play_keeps_every_invariant_and_undoes_to_the_start(seed):
    chance = random.Random(seed)
    width, height = chance.randint(4, 12), chance.randint(4, 12)
    board = Board(width, height, chance.randint(1, width * height // 4))
    layout = random_layout(str(seed), board, chance.randrange(board.cells))
    field, measures = Minefield(board, [layout], undoable=True), Measures(layout)
    solved, history = SolvedCount(measures), []
    for _ in range(150):
        before = bytearray(field.cells)
        changes = field.play(
            chance.choice(["reveal", "flag", "unflag", "chord"]), chance.randrange(board.cells)
        )
        history += [bytes(before)] if changes else []
        for cell, value in changes:
            before[cell] = value
            if value == 0:
                assert all(field.cells[other] != COVERED for other in board.neighbours(cell))
            if value < COVERED:
                assert value == sum(layout.numbers[other] == MINE for other in board.neighbours(cell))
            elif value == HIT_MINE:
                assert layout.numbers[cell] == MINE
        assert before == field.cells
        assert field.opened == sum(value < COVERED for value in field.cells)
        assert field.flags == field.cells.count(FLAG) <= board.mines
        assert solved.after(changes) == measures.solved(field.cells)
    for earlier in reversed(history):
        assert solved.after(field.play("undo")) == measures.solved(earlier)
        assert field.cells == earlier
    assert (field.opened, field.flags, field.hits, field.play("undo")) == (0, 0, 0, [])
