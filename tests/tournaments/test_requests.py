import pytest

from minerace.rooms.people.moderation import Order
from tests.support.tables import EPOCH
from tests.tournaments.cup import ORGANISER, Cup, created


@pytest.mark.parametrize(
    "fields",
    [
        {"format": "swiss"},
        {"best_of": 2},
        {"best_of": 0},
        {"title": "x" * 61},
        {"title": "a\nb"},
        {"board": "huge-ish"},
        {"board": None},
        {"starts_at": EPOCH // 1000},
        {"starts_at": EPOCH * 1000},
        {"break_ms": -1},
        {"no_show_ms": 0},
        {"no_guess": False},
        {"seed": "known"},
        {"spectators": "live"},
        {"teams": 2},
    ],
    ids=str,
)
def test_a_bad_setting_is_refused_by_name(fields):
    refusal = created(**fields)
    assert refusal.code == "bad_request" and f"`{next(iter(fields))}`" in refusal.message


def test_what_is_left_out_or_typed_loosely_takes_its_usual_form():
    view = Cup(format=" Knockout", title="  ", countdown_ms=None, break_ms=None, start=False).view
    usual = {
        "format": "knockout",
        "title": "Tournament",
        "countdown_ms": 5000,
        "break_ms": 5000,
        "best_of": 1,
    }
    assert view | usual == view


def test_only_the_invite_enters_once_and_only_until_it_is_full_or_has_started():
    cup = Cup(255, start=False)
    assert [cup.enter(255, invited=False), cup.enter(255), cup.enter(255), cup.enter(256)] == [
        *("no_invite", "ok", "ok", "room_full")
    ]
    cup = Cup(2)
    assert (cup.enter(2), cup.enter(1, invited=False), len(cup.view["standings"])) == ("started", "ok", 2)


def test_only_the_organiser_starts_cancels_and_removes():
    cup = Cup(1, start=False)
    assert cup.ask(ORGANISER, "start_tournament") == "too_few"
    cup.enter(1)
    refused = [
        cup.ask(0, "start_tournament"),
        cup.ask(0, "cancel_tournament"),
        cup.ask(0, "withdraw", player="P1"),
    ]
    assert refused == ["organiser"] * 3
    assert cup.ask(ORGANISER, "withdraw", player="P7") == "bad_request"
    assert [cup.ask(ORGANISER, "start_tournament") for _ in range(2)] == ["ok", "started"]
    cup.win(0)
    assert (cup.ask(ORGANISER, "cancel_tournament"), cup.view["ended"]) == ("finished", "won")


def test_a_rename_a_ban_and_a_deletion_reach_the_bracket():
    cup = Cup(4)
    cup.order(Order("rename", "P0", "Player 1"))
    assert (cup.column("name")["P0"], cup.column("name")["P1"]) == ("Player 1", "Player 1 (2)")
    cup.order(Order("ban", "P0"))
    cup.order(Order("delete", "P1"))
    assert cup.results() == [("P3", "withdrawal"), ("P2", "withdrawal"), (None, None)]
    cup.order(Order("delete", f"P{ORGANISER}"))
    cup.win(3)
    cup.order(Order("delete", "P3"))
    assert cup.view["organiser"] == {"player": "deleted-2", "name": "Deleted player"}
    assert cup.column("rank") == {"deleted-3": 1, "P2": 2, "P0": 3, "deleted-1": 3}
    assert "P1" not in str(cup.tournament) and "Player 3" not in str(cup.tournament)


@pytest.mark.parametrize(("starts_at", "ended"), [(None, "cancelled"), (EPOCH + 5, None)])
def test_a_banned_organiser_leaves_nobody_waiting_for_the_start(starts_at, ended):
    cup = Cup(2, start=False, starts_at=starts_at)
    cup.order(Order("ban", f"P{ORGANISER}"))
    assert cup.view["ended"] == ended


@pytest.mark.parametrize("action", ["ban", "delete"])
def test_the_title_goes_with_its_organiser_and_the_matches_go_on(action):
    cup = Cup(4, title="Rude")
    cup.order(Order(action, "P3"))
    assert cup.view["title"] == cup.seat(1)[0].fields("match")["title"] == "Rude"
    cup.order(Order(action, f"P{ORGANISER}"))
    assert cup.view["title"] == cup.seat(1)[0].fields("match")["title"] == "Untitled"
    cup.win(1)
    cup.win(0)
    assert cup.view["winner"] == "P0"
