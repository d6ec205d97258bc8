from tests.client.web.pure import evaluate

FIGURES = "pages/solo/figures.js"


def test_a_loss_is_projected_from_its_pace_and_a_given_position_counts_for_nothing():
    seat = {"status": "lost", "time_ms": 10_000, "clicks": 40, "solved_bbbv": 30, "moves": [[0, "flag", 1]]}
    game = {"bbbv": 120, "seats": [seat]}
    played_on = game | {"from": {"moves": 1, "solved_bbbv": 20}}
    at_once = {"bbbv": 9, "seats": [seat | {"time_ms": 0, "clicks": 1, "solved_bbbv": 0}]}
    found = evaluate(FIGURES, "game => it.gameFigures(game).map(it => it[1])", [game, played_on, at_once])
    assert found == [
        ["10.00 s", "40.00 s", "30 of 120", "3.00", "75%", "Flags"],
        ["10.00 s", "100.00 s", "10 of 100", "1.00", "25%", "No flags"],
        ["0.00 s", "–", "0 of 9", "–", "0%", "Flags"],
    ]


def test_the_gap_is_to_the_best_of_the_other_games():
    wins = [{"best": True, "gapMs": None}, {"best": True, "gapMs": -1250}, {"best": False, "gapMs": 80}]
    assert evaluate(FIGURES, "win => it.gapFigure(win, !win.best)", wins) == [
        ["To your best", "First win"],
        ["To your old best", "−1.25 s"],
        ["To your instant best", "+0.08 s"],
    ]
