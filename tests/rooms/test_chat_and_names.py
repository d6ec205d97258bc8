import pytest

from minerace.protocol.text import told_apart, visible_text
from minerace.rooms.people import moderation, seating
from minerace.rooms.state import Person
from minerace.rooms.views.visibility import WATCHERS
from tests.support.races import MINES
from tests.support.tables import Table

MINE = min(MINES)


def said(table, viewer):
    return [line["text"] for line in table.view(viewer)["chat"]]


def test_racers_read_only_each_other_until_they_stop():
    table = Table.race(players=3)
    table.reveal(2, MINE)
    for number, text in [(None, "watcher"), (2, "out"), (1, "racer")]:
        table.ask(number, "chat", text=text)
    table.ask(2, "rename", name="mine at C1")
    assert (said(table, 0), said(table, WATCHERS)) == (["racer"], ["watcher", "out", "racer"])
    assert table.column("name", viewer=0)[2] == "Player 2"
    table.ask(0, "end")
    assert (len(said(table, 0)), table.column("name")[2]) == (3, "mine at C1")


def test_a_flood_of_asides_does_not_push_out_what_racers_have_read():
    table = Table.race()
    table.ask(0, "chat", text="good luck")
    for count in range(100):
        table.ask(None, "chat", text=str(count))
    assert (said(table, 1), len(table.room.state.chat)) == (["good luck"], 31)


def arrive(table, player, name):
    seating.join(table.room, Person(player, name), True, table.now)


@pytest.mark.parametrize(("player", "shown"), [("P2", "Player 2"), ("NEW", "Newcomer")])
def test_whoever_comes_in_mid_round_has_their_name_kept_from_the_racers_alone(player, shown):
    table = Table.race(players=3)
    table.ask(2, "leave")
    arrive(table, player, "mine at C1")
    assert (table.column("name", viewer=0)[-1], table.column("name")[-1]) == (shown, "mine at C1")
    table.ask(0, "end")
    assert table.column("name", viewer=0)[-1] == "mine at C1"


def test_seats_of_one_name_are_told_apart_in_the_room_the_chat_and_the_game():
    table = Table.race()
    table.ask(1, "rename", name="Player 0")
    table.ask(1, "chat", text="hi")
    table.ask(0, "end")
    names = ["Player 0", "Player 0 (2)"]
    assert table.column("name") == [seat.name for seat in table.results[0].game.seats] == names
    assert table.view()["chat"][0]["name"] == names[1]


@pytest.mark.parametrize(
    "twin", ["Ada Ill", "Ada  Ill", "A\u200bda Ill", "\u0410da Ill", "Ada lll", "\uff21da Ill\u2800"]
)
def test_a_name_that_only_looks_the_same_is_numbered_too(twin):
    assert told_apart(["Ada Ill", twin]) == ["Ada Ill", f"{twin} (2)"]


def test_a_number_is_not_one_that_someone_chose_and_keeps_the_name_within_its_length():
    assert told_apart(["A", "A", "A (2)"]) == ["A", "A (3)", "A (2)"]
    assert told_apart(["x" * 24] * 2)[1] == "x" * 20 + " (2)"


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\u115f\u200b", "\uffa0\u0301"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(ValueError, match="may not be empty"):
        visible_text(name, "name", 24)


@pytest.mark.parametrize(("by_player", "shown"), [(True, "Player 1"), (False, "Hello again")])
def test_a_removed_player_cannot_talk_by_renaming_but_an_operator_can_rename_them(by_player, shown):
    table = Table.race()
    table.ask(1, "chat", text="hi")
    table.ask(0, "kick", seat=1)
    table.ask(0, "end")
    order = moderation.Order("rename", "P1", "Hello again", by_player)
    moderation.carry_out(table.room, order, table.now)
    assert (table.column("name")[1], table.view()["chat"][0]["name"]) == (shown, shown)
