from dataclasses import asdict

from minerace_client.terminal.results import unranked_text
from tests.client.results import CASES, FIRST_TO_2, lost, view, won
from tests.client.web.pure import evaluate

PLACES = "parts/results/places.js"


def sent(view):
    seats = [asdict(seat) for seat in view.seats.values()]
    return {"room": asdict(view.room), "seats": seats, "reader": view.me and view.me.seat}


def test_the_words_follow_from_the_standings():
    views = [sent(view) for view, *_ in CASES.values()]
    said = evaluate("parts/results/result-words.js", "v => it.resultWords(v, v.seats[v.reader])", views)
    assert dict(zip(CASES, said, strict=True)) == {name: words for name, (_, *words) in CASES.items()}


def test_a_right_to_left_name_cannot_reorder_the_sentence():
    finished = sent(view(won(1, 5000), lost(2, 0)))
    finished["seats"][0]["name"] = "שרה"
    (words,) = evaluate("parts/results/result-words.js", "v => it.resultWords(v)", [finished])
    assert words[0] == "\u2068שרה\u2069 wins"


def test_both_clients_say_why_a_time_is_unranked():
    reasons = ["known", "custom_board", "easy_board", "computer_racers", "assisted", "hit_mine", "not_first"]
    views = [view(won(1, 5000, unranked=reason)) for reason in reasons]
    views += [view(won(1, 5000, unranked="newer")), view(won(1, 5000), known=True), view(won(1, 5000))]
    said = evaluate("parts/ranked.js", "v => it.unrankedText(v.room, v.seats[0])", list(map(sent, views)))
    assert said == [unranked_text(it.room, it.seats[0]) for it in views]
    assert len({text for text in said if text.startswith("Unranked: ")}) == len(reasons)
    assert said[-3:] == ["Unranked.", said[0], ""]


def test_the_podium_shows_all_who_share_a_place():
    views = [
        view(won(1, 5000, score=2), lost(3, 0), lost(3, 0), won(2, 6000)),
        view(*(lost(1, 0, score=score) for score in (1, 3, 3, 2, 2))),
    ]
    steps = "v => it.podiumSteps(v.seats).map(step => [step.place, ...step.seats.map(seat => seat.name)])"
    assert evaluate(PLACES, steps, list(map(sent, views))) == [
        [[1, "Ada"], [2, "Di", "Ben", "Cy"]],
        [[1, "Ben", "Cy"], [3, "Di", "Eve"]],
    ]


def test_in_mid_round_level_racers_share_a_place_and_a_leaver_is_last():
    racing = {"status": "playing", "progress": 10}
    running = view(lost(None, 50, "left", left=True), racing, {}, racing, won(1, 5000), phase="playing")
    (places,) = evaluate(PLACES, "v => it.roundPlaces(v).map(p => [p.seat.name, p.place])", [sent(running)])
    assert places == [["Eve", 1], ["Ben", 2], ["Di", 2], ["Ada", 4], ["Cy", None]]


def test_a_series_counts_its_own_rounds():
    rooms = {
        "Round 3": ("playing", None),
        "Round 1": ("countdown", FIRST_TO_2 | {"played": 0, "over": False}),
        "After round 1": ("finished", FIRST_TO_2 | {"played": 1, "over": False}),
        "Round 2": ("playing", FIRST_TO_2 | {"played": 1, "over": False}),
        "Final results": ("finished", FIRST_TO_2),
    }
    inputs = [{"round": 3, "phase": phase, "series": series} for phase, series in rooms.values()]
    practice = [room | {"retry": True} for room in inputs]
    said = evaluate(PLACES, "it.roundText", inputs + practice)
    assert said == [*rooms, *["Practice"] * len(rooms)]
