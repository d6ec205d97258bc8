"""The bracket: seeding, byes, ranks, and what followers are told of it."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minerace.rooms.state import Report
from minerace.tournaments import log, progress, requests
from minerace.tournaments.views import changes, view_of
from tests.support.tables import EPOCH, person
from tests.tournaments.cup import ORGANISER, Cup, created


def started(players):
    tournament = created()
    for number in range(players):
        requests.enter(tournament, person(number), invited=True)
    progress.start(tournament, EPOCH)
    return tournament


def decide(tournament, match, seat):
    report = Report(EPOCH, ("GAME",), (1 - seat, seat), seat, "played")
    progress.record(tournament, [(match.round, match.position, report)], EPOCH)


def test_the_best_rated_get_the_byes_and_equal_ratings_go_by_order_of_entry():
    cup = Cup(0, start=False)
    for number, rating in enumerate([1400, 1500, 1900, 1500, 1600]):
        cup.enter(number, rating=rating)
    cup.ask(ORGANISER, "start_tournament")
    assert cup.column("seed") == {"P2": 1, "P4": 2, "P1": 3, "P3": 4, "P0": 5}
    assert [(bye["position"], bye["player"]) for bye in cup.view["byes"]] == [(0, "P2"), (2, "P4"), (3, "P1")]
    places = [(it["round"], it["position"], it["players"]) for it in cup.view["matches"]]
    assert places == [(1, 1, ["P3", "P0"]), (2, 1, ["P4", "P1"])]


@pytest.mark.parametrize("players", [2, 3, 8, 13, 129, 256])
def test_without_upsets_everyone_gets_as_far_as_their_seed(players):
    tournament = started(players)
    while running := tournament.running():
        decide(tournament, running[0], running[0].entrants.index(min(running[0].entrants)))
    ranks = [row["rank"] for row in view_of(tournament)["standings"]]
    assert ranks == [1, *(2 ** (seed.bit_length() - 1) + 1 for seed in range(1, players))]
    assert [row["seed"] for row in view_of(tournament)["standings"]] == list(range(1, players + 1))


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.integers(2, 40), st.randoms(use_true_random=True))
def test_any_order_of_results_repeats_and_withdrawals_leaves_one_unbeaten(players, chance):
    tournament = started(players)
    while running := tournament.running():
        if chance.random() < 0.2:
            requests.take_out(tournament, chance.choice(tournament.entrants), EPOCH)
            continue
        decide(tournament, match := chance.choice(running), seat := chance.randrange(2))
        once = log.write(tournament, None)
        decide(tournament, match, 1 - seat)
        assert log.write(tournament, None) == once
    view = view_of(tournament)
    losers = [player for it in view["matches"] for player in it["players"] if player != it["winner"]]
    assert sorted([*losers, view["winner"]]) == sorted(f"P{number}" for number in range(players))
    assert (view["phase"], view["standings"][0]["player"]) == ("finished", view["winner"])
    assert sum(row["score"] for row in view["standings"]) == players - 1
    ranks = [row["rank"] for row in view["standings"]]
    assert ranks == [1 + sum(other < rank for other in ranks) for rank in ranks]


def test_a_result_costs_followers_a_few_rows_however_large_the_bracket():
    tournament = started(256)
    before = view_of(tournament)
    assert changes(before, view_of(tournament)) is None
    decide(tournament, tournament.matches[0], 0)
    delta = changes(before, view_of(tournament))
    assert (delta["fields"], len(delta["standings"]), len(delta["matches"])) == ({}, 2, 1)


def test_nothing_shown_holds_the_invite_or_the_secret_behind_the_rooms():
    cup = Cup(4, start=False)
    cup.tournament.invite, cup.tournament.secret = "INVITE", "HUSH"
    cup.ask(ORGANISER, "start_tournament")
    shown = msgspec.json.encode([cup.view, cup.seat(0)[0].view(0)]).decode()
    assert "INVITE" not in shown and "HUSH" not in shown
    assert len({*cup.tables, *Cup(4).tables}) == 4
    assert cup.seat(0)[0].join("stranger", invited=True).code == "room_full"


def test_a_later_releases_fields_are_kept_and_its_formats_refused():
    stored = msgspec.msgpack.decode(log.write(started(2), None))
    checkpoint = msgspec.msgpack.encode(stored | {"prize": "cake"})
    tournament = log.read(checkpoint)
    decide(tournament, tournament.matches[0], 0)
    assert msgspec.msgpack.decode(log.write(tournament, log.unknown_in(checkpoint)))["prize"] == "cake"
    stored["terms"]["format"] = "swiss"
    with pytest.raises(ValueError, match="swiss"):
        log.read(msgspec.msgpack.encode(stored))
