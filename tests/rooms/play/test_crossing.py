"""Two teammates see one board and move at once. Either move may land first."""

import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from minerace.rooms import log, requests
from minerace.rooms.play.crossing import CROSSING_MS
from minerace.rules.minefield import COVERED, FLAG, HIT_MINE
from tests.support.races import MINES, SAFE
from tests.support.tables import Table, person, request

LAYOUT = "S.*.\n..*.\n..*.\n*..."
CELLS = st.integers(0, 15)
NUMBER, ITS_MINES, ITS_SAFE = 3, [2, 4, 8], [9, 10]
"""On the usual layout."""


def coop(**fields):
    return Table.race(3, mode="coop", **fields)


def possible_moves(field):
    """Those that do something, and chords that lack a flag or have one too many."""
    for cell, value in enumerate(field.cells):
        if value == COVERED:
            yield "reveal", {"cell": cell}
        if value == FLAG or (value == COVERED and field.flags_left):
            yield "flag", {"cell": cell, "on": value == COVERED}
        if 0 < value < COVERED:
            flags = [near for near in field.board.neighbours(cell) if field.cells[near] in (FLAG, HIT_MINE)]
            yield "chord", {"cell": cell, "flags": flags}


def outcome(table, *moves):
    """The mines that these moves of seats 0 and 1 hit, and their answers."""
    room = log.restore(table.entries, table.now, None)
    before = set(hit_in(room))
    answers = [
        requests.handle(room, person(seat), seat, request(t, n=1, **fields), table.now)
        for seat, (t, fields) in enumerate(moves)
    ]
    return set(hit_in(room)) - before, [getattr(answer, "code", "ok") for answer in answers]


def hit_in(room):
    return (cell for cell, value in enumerate(room.fields[0].cells) if value == HIT_MINE)


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(["out", "freeze"]), st.lists(CELLS, max_size=4), st.lists(CELLS, max_size=6))
def test_two_moves_hit_no_mine_that_neither_would_have_hit_alone(on_mine, flags, reveals):
    table = coop(layout=LAYOUT, on_mine=on_mine)
    for cell in flags:
        table.move(2, "flag", cell, on=True)
    for cell in reveals:
        if on_mine == "freeze" or cell not in table.room.layouts[0].mines:
            table.move(2, "reveal", cell)
            table.wait(10_000)
    if table.fields("phase") != "playing":
        return
    field = table.room.fields[0]
    moves = [(move, outcome(table, move)[0]) for move in possible_moves(field)]
    for (first, first_hits), (second, second_hits) in itertools.product(moves, repeat=2):
        hits, answers = outcome(table, first, second)
        # A mine that was survived may complete a chord's count, since `flags` need not list such mines.
        completed = on_mine == "freeze" and first_hits and second[0] == "chord"
        assert hits <= first_hits | second_hits or (completed and not field.chord_targets(second[1]["cell"]))
        assert answers == ["ok", "ok"] or (
            answers[1] == "flag_limit" and field.flags_left <= len(first_hits) + 1
        )


def flagged_around_the_number(*flags):
    table = coop(on_mine="out")
    table.reveal(0, NUMBER)
    for cell in flags:
        table.move(0, "flag", cell, on=True)
    return table


def test_a_chord_does_nothing_once_a_teammate_has_moved_a_flag_and_would_lose_without_saying_so():
    table = flagged_around_the_number(*ITS_MINES)
    table.move(1, "flag", ITS_MINES[0], on=False)
    table.move(1, "flag", ITS_SAFE[0], on=True)
    before = table.picture(0)
    assert table.move(0, "chord", NUMBER, flags=ITS_MINES) == "ok"
    table.restart(down_ms=0)
    assert table.picture(0) == before
    table.move(0, "chord", NUMBER)
    assert table.column("status") == ["lost"] * 3


def test_a_chord_may_list_its_flags_in_any_order_and_with_or_without_hit_mines():
    for flags in (ITS_MINES[:0:-1], ITS_MINES):
        table = coop()
        table.reveal(1, NUMBER, ITS_MINES[0])
        for cell in ITS_MINES[1:]:
            table.move(0, "flag", cell, on=True)
        table.move(0, "chord", NUMBER, flags=flags)
        assert table.column("opened") == [len(ITS_SAFE), 1, 0]


def test_a_move_just_after_a_teammate_ended_the_board_is_ok_and_stored():
    for ending in ([min(MINES)], SAFE):
        table = coop(on_mine="out")
        table.reveal(0, *ending)
        assert table.move(0, "reveal", max(MINES)) == "wrong_phase"
        table.wait(CROSSING_MS)
        assert table.move(1, "reveal", max(MINES)) == "ok"
        assert table.view(1, table.restored())["you"]["n"] == 1 and len(table.results) == 1
        table.wait(1)
        assert table.move(1, "reveal", max(MINES)) == "wrong_phase"
