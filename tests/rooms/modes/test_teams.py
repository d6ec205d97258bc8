from collections import Counter

import pytest

from minerace.rooms.event.series import brought_up_to_date
from minerace.rooms.people import moderation
from minerace.rooms.people.moderation import Order
from minerace.rooms.views.listing import listing
from minerace.rooms.views.visibility import WATCHERS, viewer_for
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import Table

MINE = min(MINES)
WINS = {"kind": "wins", "target": 2}


def teams(players=4, **fields):
    """The even seats against the odd."""
    return Table.race(players, **{"teams": 2, **fields})


def heard(table, viewer, room=None):
    return [line["text"] for line in table.view(viewer, room)["chat"]]


def test_each_team_has_one_board_and_one_result():
    table = teams()
    table.reveal(1, *SAFE[:2])
    table.reveal(2, SAFE[0])
    assert table.picture(1) == table.picture(3) != table.picture(0) == table.picture(2)
    table.reveal(3, *SAFE[2:])
    assert table.column("status") == ["playing", "won"] * 2
    table.reveal(0, MINE)
    assert (table.column("rank"), table.column("progress")) == ([2, 1] * 2, [6, 100] * 2)
    assert [(run.team, run.seats) for run in table.results[0].game.runs] == [(0, [0, 2]), (1, [1, 3])]


def test_players_pick_their_own_team_and_the_host_anyones():
    table = teams(start=False)
    assert (table.ask(1, "team", team=0), table.ask(0, "team", team=1, seat=2)) == ("ok", "ok")
    assert table.column("team") == [0, 0, 1, 1]
    assert table.ask(1, "team", team=0, seat=2) == table.ask(None, "team", team=0) == "not_allowed"
    assert table.ask(1, "shuffle_teams") == "not_allowed"
    assert table.ask(0, "team", team=2) == table.ask(0, "team", team=0, seat=9) == "bad_request"
    table.ask(0, "start")
    assert table.ask(1, "team", team=1) == table.ask(0, "shuffle_teams") == "wrong_phase"
    assert table.ask(0, "configure", teams=3) == "wrong_phase"


def test_a_finished_round_keeps_its_teams_while_people_change_theirs():
    table = teams()
    table.reveal(0, *SAFE)
    table.ask(0, "end")
    table.ask(1, "team", team=0)
    assert (table.column("team"), table.column("round_team")) == ([0, 0, 0, 1], [0, 1, 0, 1])
    assert table.column("rank") == [1, 2, 1, 2]


def test_a_shuffle_gives_even_teams_of_those_who_are_here():
    table, seen = teams(8, teams=3, start=False), set()
    table.drop(6)
    table.drop(7)
    table.wait(30_000)
    for _ in range(10):
        table.ask(0, "shuffle_teams")
        assert Counter(table.column("team")[:6]) == {0: 2, 1: 2, 2: 2}
        seen.add(tuple(table.column("team")))
    assert len(seen) > 5


def test_a_newcomer_goes_to_the_smallest_team_from_the_next_round():
    table = teams(3)
    assert table.join(3) == 3
    assert (table.column("team"), table.column("round_team")) == ([0, 1, 0, 1], [0, 1, 0, None])
    assert table.move(3, "reveal", SAFE[0]) == "wrong_phase"
    table.ask(0, "end")
    table.ask(0, "start", retry=True)
    table.reveal(3, SAFE[0])
    assert table.column("progress") == [0, 6, 0, 6]


def test_an_empty_team_has_no_board_and_a_team_of_one_is_still_unranked():
    table = teams(2, teams=4, board="small", series={"kind": "points", "target": 1})
    table.clear_board(1)
    table.ask(0, "end")
    assert (table.fields("team_scores"), table.column("unranked")) == ([0, 2, 0, 0], [None, "shared_board"])


def test_changing_the_number_of_teams_deals_afresh_and_none_is_a_plain_race():
    table = teams(series=WINS)
    table.reveal(0, *SAFE)
    table.ask(0, "end")
    table.ask(0, "configure", teams=3)
    assert (table.fields("phase", "team_scores"), table.column("team")) == (
        ("waiting", [0] * 3),
        [0, 1, 2, 0],
    )
    table.ask(0, "configure", teams=0)
    assert table.column("team") == table.column("opened") == [None] * 4
    assert (table.fields("team_scores"), table.column("score")) == (None, [0] * 4)


def test_a_series_results_rank_teams_also_for_someone_who_has_gone():
    table, results = teams(6, teams=3, start=False, series={"kind": "wins", "target": 3}), None

    def won_by(seat):
        assert table.ask(0, "start", layout=LAYOUT) == "ok"
        table.clear_board(seat)
        table.ask(0, "end")
        return brought_up_to_date(results, table.restored(), table.results[-1].game, 0)

    def places():
        return [(it.rank, it.team, it.score) for it in results.standings({}).values()]

    results = won_by(1)
    table.ask(4, "leave")
    results = won_by(0)
    assert places() == [(1, 0, 1)] * 2 + [(1, 1, 1)] * 2 + [(3, 2, 0)] * 2
    assert results.summary({}) == "2 teams share first place after 2 rounds."
    results = won_by(1)
    assert places() == [(1, 1, 2)] * 2 + [(2, 0, 1)] * 2 + [(3, 2, 0)] * 2
    assert results.summary({}) == "Team B leads after 3 rounds."


def test_a_series_is_scored_by_team_whoever_plays_for_it():
    table = teams(series=WINS)
    table.reveal(0, *SAFE)
    table.ask(0, "end")
    table.ask(0, "team", team=1)
    table.join(4)
    assert (table.column("team"), table.column("score")) == ([1, 1, 0, 1, 0], [0, 0, 1, 0, 1])
    table.ask(0, "start", layout=LAYOUT)
    table.clear_board(4)
    table.ask(0, "end")
    assert (table.fields("team_scores"), table.fields("series")["over"]) == ([2, 0], True)
    table.ask(1, "team", team=0)
    assert table.column("score") == [0, 0, 2, 0, 2]
    table.ask(0, "shuffle_teams")
    assert (table.fields("team_scores"), table.column("score")) == ([0, 0], [0] * 5)


@pytest.mark.parametrize("value", [-1, 1, 9])
def test_the_number_of_teams_is_checked(value):
    assert (
        "`teams` must be 0, or from 2 to 8" in teams(start=False).reply(0, "configure", teams=value).message
    )


def test_a_large_board_limits_the_teams_and_not_their_players():
    table = teams(32, board="100x100/1500", start=False)
    refusals = [
        Table.refusal(mode="race", board="100x100/1500", teams=3),
        table.reply(0, "configure", teams=3),
        table.reply(0, "configure", teams=0),
    ]
    assert all(
        it.code == "bad_request" and "`board`" in it.message and "`teams`" in it.message for it in refusals
    )


def test_teams_are_for_plain_races():
    assert "`teams` is for races only" in Table.refusal(mode="solo", board="small", teams=2).message
    challenge = {"game": "G", "seat": 0}
    assert (
        "`teams` cannot go with `challenge`"
        in Table.refusal(mode="race", challenge=challenge, teams=2).message
    )


def test_whoever_leaves_a_board_in_play_sees_no_other_and_may_return_to_it():
    table = teams()
    table.ask(2, "leave")
    table.ask(0, "chat", text="alone", team=True)
    viewer = viewer_for(table.room, "P2")
    assert (table.picture(1, viewer), heard(table, viewer)) == (None, [])
    assert table.join(2) == 2
    table.reveal(2, SAFE[0])
    table.ask(0, "leave")
    table.ask(2, "leave")
    assert (viewer_for(table.room, "P2"), table.column("stopped")) == (WATCHERS, ["left", None] * 2)
    table.join(2)
    assert table.move(2, "reveal", SAFE[1]) == table.ask(2, "point", cell=0) == "wrong_phase"


def test_a_kick_costs_a_team_its_board_only_if_nobody_is_left():
    table = teams()
    table.ask(0, "kick", seat=1)
    table.reveal(3, SAFE[0])
    table.ask(0, "kick", seat=3)
    table.ask(0, "end")
    assert (table.column("stopped"), table.column("rank")) == (["round_over", "removed"] * 2, [1, 2] * 2)


def test_points_reach_only_the_team_one_a_seat_in_each_delta_and_are_not_stored():
    table = teams()
    table.join(4)
    feeds, stored = (
        {viewer: table.feeds.feed(viewer) for viewer in (WATCHERS, *range(5))},
        list(table.entries),
    )
    assert (table.ask(0, "point", cell=4), table.ask(0, "point", cell=5)) == ("ok", "ok")
    point = [{"e": "point", "seat": 0, "cell": 5}]
    assert {viewer: feed.take_delta()["events"] for viewer, feed in feeds.items() if feed.pending} == {
        0: point,
        2: point,
    }
    assert table.entries == stored
    assert (table.ask(0, "point", cell=36), table.ask(0, "point", cell=0, round=7)) == (
        "bad_request",
        "wrong_phase",
    )


@pytest.mark.parametrize(("t", "fields"), [("point", {"cell": 3}), ("chat", {"text": "left!", "team": True})])
def test_nobody_who_can_see_other_boards_reaches_a_team(t, fields):
    table = teams(6, teams=3)
    table.join(6)
    table.reveal(0, MINE)
    table.reveal(1, *SAFE)
    assert [table.ask(seat, t, **fields) for seat in (3, 4, 6, None, 5)] == [
        *["wrong_phase"] * 3,
        "not_allowed",
        "ok",
    ]
    table.ask(0, "end")
    assert table.ask(5, t, **fields) == "wrong_phase"
    assert Table.race().ask(0, t, **fields) == "not_allowed"


def test_team_chat_stays_with_those_who_played_for_the_team():
    table = teams()
    table.join(4)
    table.ask(0, "chat", text="to all")
    table.ask(0, "chat", text="ours", team=True)
    for line in range(40):
        table.ask(1, "chat", text=f"theirs {line}", team=True)
    table.ask(0, "end")
    table.ask(1, "team", team=0)
    for room in (table.room, table.restored()):
        assert heard(table, 2, room) == ["to all", "ours"]
        assert heard(table, 4, room) == heard(table, WATCHERS, room) == ["to all"]
        assert heard(table, 1, room) == [f"theirs {line}" for line in range(10, 40)]
    assert [line.get("team") for line in table.view(0)["chat"]] == [None, True]
    table.ask(0, "start", retry=True)
    assert heard(table, 1) == heard(table, 0) == ["to all"]


@pytest.mark.parametrize("action", ["rename", "ban", "delete"])
def test_an_operators_order_reaches_a_teammate_and_their_lines_and_the_board_plays_on(action):
    table = teams()
    table.reveal(0, SAFE[0])
    table.ask(0, "chat", text="rude", team=True)
    moderation.carry_out(table.room, Order(action, "P0", "Polite"), table.now)
    table.commit()
    assert [line["name"] for line in table.view(2)["chat"]] == (["Polite"] if action == "rename" else [])
    table.reveal(2, *SAFE[1:])
    table.ask(table.fields("host"), "end")
    seat = table.results[0].game.seat(0)
    assert (seat.player, seat.opened) == (None if action == "delete" else "P0", 1)


def test_the_listing_names_each_seats_team():
    view = (table := teams(3)).view()
    entry = listing(table.room, view["room"], view["seats"])
    assert (entry["teams"], [seat["team"] for seat in entry["seats"]]) == (2, [0, 1, 0])
