"""`handicaps: "auto"`. For more seeds: `python -m tests.rooms.event.test_auto_delays`."""

from collections import Counter

import pytest

from minerace.rules.board import PRESETS
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import Table

LEVELS = (1, 3, 5)
SEEN, COUNTED = 3, 30


def wins_by_level(board, seed):
    table = Table.race(1, start=False, board=board, handicaps="auto", secrets=f"seed {seed}")
    table.ask(0, "sit_out", on=True)
    for level in LEVELS:
        table.ask(0, "add_bot", level=level)
    for _ in range(SEEN + COUNTED):
        assert table.ask(0, "start") == "ok"
        table.wait(900_000)
    return Counter(seat.level for it in table.results[SEEN:] for seat in it.game.seats if seat.rank == 1)


@pytest.mark.parametrize(
    ("board", "seed"), [("beginner", 0), ("beginner", 1), ("small", 2), ("medium", 3), ("large", 4)]
)
def test_levels_one_three_and_five_each_win_a_fifth_after_three_rounds(board, seed):
    wins = wins_by_level(board, seed)
    assert min(wins[level] for level in LEVELS) >= COUNTED / 5, wins


def play(table, *runs, **start):
    """Each seat's time on its own board, alone or with the cells that it opens then."""
    assert table.ask(0, "start", **start or {"layout": LAYOUT}) == "ok"
    began, delays_ms = table.now, table.column("delay_ms")
    runs = [run if isinstance(run, tuple) else (run, SAFE) for run in runs]
    for ms, seat, cells in sorted(
        (ms + delays_ms[seat], seat, cells) for seat, (ms, cells) in enumerate(runs)
    ):
        table.wait(began + ms - table.now)
        table.reveal(seat, *cells)
    table.ask(0, "end")


def auto(players=2, **settings):
    return Table.race(players, start=False, **{"handicaps": "auto", "cutoff_ms": 0} | settings)


def test_rounds_from_before_it_was_chosen_count_and_a_win_adds_a_little():
    table = auto(3, handicaps="off")
    play(table, 90_000, 36_000, 9000)
    assert table.column("delay_ms") == [0, 0, 0]
    table.ask(0, "configure", handicaps="auto")
    assert table.column("delay_ms") == [0, 54_000, 81_000]
    play(table, 91_000, 37_000, 9000)
    assert table.column("round_delay_ms") == [0, 54_000, 81_000]
    assert table.column("delay_ms") == [0, 54_000, 83_700]


@pytest.mark.parametrize("last", [[], [min(MINES)]], ids=["cut off", "mine"])
def test_an_unfinished_run_is_scaled_up_unless_it_ended_at_once(last):
    table = auto(3)
    play(table, 9000, (30_000, [*SAFE[:5], *last]), (500, [SAFE[0], *last]))
    assert table.column("delay_ms") == [81_000, 0, 0]


def test_delays_follow_the_board_and_who_races_and_stay_within_the_time_limit():
    table = auto(3)
    play(table, 9000, 36_000, 90_000)
    table.ask(0, "configure", board="8x8/18")
    assert table.column("delay_ms") == [162_000, 108_000, 0]
    table.ask(2, "sit_out", on=True)
    table.join(3)
    assert table.column("delay_ms") == [54_000, 0, 0, 0]
    table.ask(0, "configure", time_limit_ms=60_000)
    assert table.column("delay_ms") == [30_000, 0, 0, 0]


def test_neither_dawdling_nor_a_retry_nor_a_new_seat_sheds_a_delay():
    table = auto()
    for _ in range(3):
        play(table, 90_000, 9000)
    play(table, 90_000, 200_000)
    play(table, 90_000, 200_000)
    for _ in range(3):
        play(table, 1000, 200_000, retry=True)
    table.ask(1, "leave")
    table.ask(0, "configure", no_guess=True)
    assert table.join(1) == 2
    assert 75_000 < table.column("delay_ms")[1] <= 81_000
    table.restart(down_ms=1000)
    table.join(0), table.join(1)
    assert table.column("delay_ms")[1] > 75_000


def test_the_host_can_override_a_seat_for_one_round():
    table = auto()
    play(table, 90_000, 9000)
    table.ask(0, "handicap", seat=1, delay_ms=0)
    play(table, 90_000, 9000)
    assert (table.column("round_delay_ms"), table.column("delay_ms")) == ([0, 0], [0, 81_000])


if __name__ == "__main__":
    for name in PRESETS:
        runs = [wins_by_level(name, seed) for seed in range(10)]
        shares = [sum(wins[level] for wins in runs) / COUNTED / len(runs) for level in LEVELS]
        least = min(wins[level] for wins in runs for level in LEVELS)
        print(f"{name}: {', '.join(f'{it:.0%}' for it in shares)}; never fewer than {least} of {COUNTED}")
