import json
import pickle
import random
from fractions import Fraction

import msgspec
import pytest

from bench.solver.peer import peer_risks
from minerace.rules.board import Board
from minerace.rules.game import EarlierLayout
from minerace.rules.layout import MINE, Layout
from minerace.rules.minefield import COVERED, Minefield
from minerace.solver.review import odds, review
from tests.solver.boards import drawn, fitting_layouts, game_of, scattered, tangle, true_risks
from tests.support.real_games import as_game, real_games

# Opening cell 0 uncovers the top two rows, and shows a 1-2-1 above the mines at 11 and 13.
WALL = Layout(5, 5, [11, 13, 20, 24], start=0)
OPENING = ("reveal", 0)


def verdicts(game):
    return [(move.step, move.verdict) for move in review(game, 0).moves]


def test_the_review_has_the_shape_that_the_protocol_gives():
    found = review(game_of(WALL, [OPENING, ("flag", 11), ("reveal", 13)]), 0)
    data = json.loads(msgspec.json.encode(found))
    assert list(data) == ["seat", "summary", "moves", "pauses"]
    assert data["moves"][0] == {"step": 0, "verdict": "safe", "risk": 0, "safe": None}
    assert list(data["moves"][1]["safe"]) == ["cell", "reason", "pattern", "because"]
    assert list(data["pauses"][0]) == ["step", "ms", "safe"]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_provable_mine_is_called_a_mistake_and_the_nearest_safe_cell_is_named():
    found = review(game_of(WALL, [OPENING, ("reveal", 13)]), 0)
    assert found.summary == (
        "Lost to a mistake: row 3, column 4 was provably a mine, while row 3, column 3 was provably safe."
    )
    assert (found.moves[1].risk, found.moves[1].safe.cell, found.moves[1].safe.pattern) == (1, 12, "1-2-1")


def test_a_needless_guess_points_at_what_was_safe():
    assert review(game_of(WALL, [OPENING, ("reveal", 20)]), 0).summary == (
        "Lost to a needless guess: row 5, column 1 had a risk of 20%, "
        "while row 3, column 1 was provably safe."
    )


def test_a_first_reveal_on_a_given_layout_is_a_forced_guess_unless_it_has_a_start():
    assert review(game_of(WALL, [("reveal", 20)], start=None), 0).summary == (
        "Lost to a forced guess: no cell was provably safe, and row 5, column 1 had a risk of 16%."
    )
    [move] = review(game_of(WALL, [("reveal", 20)]), 0).moves
    assert (move.verdict, move.safe.cell, move.safe.pattern) == ("needless_guess", 0, "start")


def test_a_chord_on_a_wrong_flag_is_a_mistake():
    found = review(game_of(WALL, [OPENING, ("flag", 10), ("chord", 5)]), 0)
    assert found.summary.startswith("Lost to a mistake: the chord at row 2, column 1 opened a provable mine")


def test_moves_that_open_nothing_are_not_judged():
    idle = [("reveal", 0), ("chord", 5), ("flag", 12), ("reveal", 12), ("hint", None), ("chord", 0)]
    assert verdicts(game_of(WALL, [OPENING, *idle])) == [(0, "safe")]


def test_an_undo_takes_back_what_was_seen():
    moves = [OPENING, ("reveal", 20), ("undo", None), ("undo", None), ("reveal", 12)]
    game = game_of(WALL, moves)
    assert verdicts(game) == [(0, "safe"), (1, "needless_guess"), (4, "needless_guess")]
    assert odds(game, 0, 4) == odds(game, 0, 0)
    assert not review(game, 0).summary.startswith("Lost")


def test_each_first_reveal_of_a_generated_solo_board_is_safe_on_its_own_layout():
    earlier = EarlierLayout(24, [0, 1, 2, 9])
    moves = [("flag", 7), ("reveal", 24), ("undo", None), ("unflag", 7), OPENING, ("reveal", 12)]
    game = game_of(WALL, moves, generator=1, earlier_layouts=[earlier])
    assert verdicts(game) == [(1, "safe"), (4, "safe"), (5, "safe")]
    assert odds(game, 0, 0) == odds(game, 0, 3) == [0] * 25
    assert odds(game, 0, 2)[24] is None
    assert odds(game, 0, 5)[24] == 0.2


def test_a_race_knows_its_shared_opening_to_be_safe():
    game = game_of(WALL, [OPENING], mode="race", generator=1)
    assert verdicts(game) == [(0, "safe")]
    assert [cell for cell, risk in enumerate(odds(game, 0, 0)) if risk == 0] == [0, 1, 5, 6]


def test_under_freeze_a_mine_that_was_hit_is_known_and_the_wait_is_no_pause():
    moves = [(0, *OPENING), (300, "reveal", 20), (10_400, "reveal", 12)]
    game = game_of(WALL, moves, mode="race", on_mine="freeze")
    risks = odds(game, 0, 2)
    assert (risks[20], risks[11], risks[12], risks[24]) == (None, 1, 0, pytest.approx(1 / 9))
    found = review(game, 0)
    assert [pause.ms for pause in found.pauses] == [300]
    assert found.summary == (
        "The game ended with 10 safe cells still covered after 1 needless guess and 1 mine hit."
    )


@pytest.mark.parametrize(
    ("stopped", "ended", "words"),
    [
        ("left", "host", "Left the room"),
        ("removed", "time_limit", "Was removed by the host"),
        ("away", "forfeit", "Stayed away too long,"),
        ("round_over", "host", "The host ended the round"),
        ("round_over", "time_limit", "Time ran out"),
        ("round_over", "cutoff", "Time ran out after the first clear,"),
        ("round_over", "forfeit", "The opponent’s forfeit ended the game"),
        (None, None, "The game ended"),
    ],
)
def test_an_unfinished_board_is_put_down_to_what_stopped_it(stopped, ended, words):
    game = game_of(WALL, [OPENING], mode="race", ended=ended)
    game.seats[0].stopped = stopped
    assert review(game, 0).summary == f"{words} with 11 safe cells still covered."


def test_a_clean_win_says_so():
    layout, _ = drawn("..... ..... .*.*. .....")
    moves = [("reveal", cell) for cell in (0, 10, 12, 14, 17, 15, 16, 18, 19)]
    assert review(game_of(layout, moves, start=0), 0).summary == "Cleared the board without a guess."


def test_a_seat_that_never_moved_has_an_empty_review():
    found = review(game_of(WALL, []), 0)
    assert (found.moves, found.pauses) == ([], [])
    assert "21 safe cells" in found.summary


def test_the_longest_pauses_come_first_with_what_was_there_to_see():
    times = (0, 4000, 4100, 4300, 13_300, 13_600, 14_000, 14_500)
    moves = [OPENING, *[("flag", 11), ("unflag", 11)] * 3, ("reveal", 12)]
    pauses = review(game_of(WALL, [(ms, *move) for ms, move in zip(times, moves, strict=True)]), 0).pauses
    assert [(pause.step, pause.ms) for pause in pauses] == [
        (4, 9000),
        (1, 4000),
        (7, 500),
        (6, 400),
        (5, 300),
    ]
    # The flag on cell 11 comes and goes. While it stands, the rest is plain.
    assert [pause.safe.pattern for pause in pauses[:2]] == ["satisfied number", "1-2-1"]


def test_a_seat_or_step_that_the_game_lacks_is_named():
    game = game_of(WALL, [OPENING])
    with pytest.raises(ValueError, match="no seat 3"):
        review(game, 3)
    for step in (-1, 2):
        with pytest.raises(ValueError, match="from 0 to 1"):
            odds(game, 0, step)


def test_careless_games_are_judged_as_listing_every_layout_would():
    seen = set()
    for seed in range(120):
        chance, board = random.Random(seed), Board(4, 4, 3 + seed % 2)
        layout = scattered(seed, board)
        field, moves, expected = Minefield(board, [layout]), [], []
        while not field.cleared:
            kind, cell = chance.choice(("reveal", "flag", "unflag", "chord", "chord")), chance.randrange(16)
            before = bytes(field.cells)
            targets = set(field.chord_targets(cell) if kind == "chord" else [cell])
            moves.append((kind, cell))
            if field.play(kind, cell) and kind in ("reveal", "chord"):
                layouts = fitting_layouts(board, before)
                risk = Fraction(sum(bool(targets & mines) for mines in layouts), len(layouts))
                safe = {it for it, value in true_risks(board, before).items() if value == 0}
                guess = "needless_guess" if safe else "forced_guess"
                expected.append((len(moves) - 1, {0: "safe", 1: "mine"}.get(risk, guess), float(risk), safe))
        found = review(game_of(layout, moves, mode="race", on_mine="freeze"), 0)
        for move, (step, verdict, risk, safe) in zip(found.moves, expected, strict=True):
            assert (move.step, move.verdict, move.risk) == (step, verdict, risk)
            assert move.safe.cell in safe if safe and verdict != "safe" else move.safe is None
            seen.add((moves[step][0], verdict))
    assert len(seen) == 8


def test_past_the_budget_moves_are_unknown_but_plain_ones_are_still_judged():
    layout, peepholes = tangle(24)
    numbers = layout.numbers
    blank = Layout(24, 24, set(layout.mines) - {550, 551, 574, 575})
    moves = [("flag", 574), *(("reveal", cell) for cell in peepholes), ("reveal", 575), ("unflag", 574)]
    game = game_of(blank, [*moves, ("reveal", 574), ("reveal", numbers.index(MINE, 100))])
    found = review(game, 0)
    assert [(move.verdict, move.risk) for move in found.moves[-2:]] == [("safe", 0), ("unknown", None)]
    assert "too tangled" in found.summary
    risks = odds(game, 0, len(moves))
    assert risks[574] == 0
    assert set(risks) <= {None, 0, 1}


def test_a_game_that_undoes_a_huge_opening_for_ever_is_cut_short():
    game = game_of(Layout(100, 100, [101], start=5000), [("reveal", 5000), ("undo", None)] * 2000)
    found = review(game, 0)
    assert found.summary == "This game is too long to review past its first 20 moves."
    assert [move.verdict for move in found.moves] == ["safe"] * 10 + ["unknown"] * 1990
    assert set(odds(game, 0, 4000)) == {None}


def test_real_games_are_judged_in_full_and_as_an_independent_solver_would():
    compared = 0
    for raw in real_games():
        game = as_game(raw)
        found = review(game, 0)
        assert found.summary.startswith("Cleared" if raw["won"] else "Lost to a")
        assert "unknown" not in {move.verdict for move in found.moves}
        if game.board.cells > 480:  # The peer only estimates long frontiers.
            continue
        judged = {move.step: move for move in found.moves if move.verdict != "safe" or move.step % 5 == 0}
        paused = {pause.step: pause for pause in found.pauses}
        field = game.new_minefield()
        for step, (_, kind, cell) in enumerate(game.seats[0].moves):
            if min(field.cells) < COVERED and (step in judged or step in paused):
                theirs = peer_risks(game.board, field.cells)
                safe = {cell for cell, risk in theirs.items() if risk < 1e-12}
                if pause := paused.get(step):
                    assert pause.safe.cell in safe if safe else pause.safe is None
                if (move := judged.get(step)) and kind == "reveal":
                    assert move.risk == pytest.approx(theirs[cell], abs=1e-6)
                    assert (move.verdict == "forced_guess") == (not safe)
                    compared += 1
            field.play(kind, cell)
    assert compared > 200
