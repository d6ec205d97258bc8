"""Which of a player's devices is carried."""

from minerace.hosting.messages import Enter
from minerace.hosting.tournaments.summons import Summons
from minerace.rooms.state import Person

PHONE, DESKTOP, RELOADED = (
    Enter(number, Person("ADA", "Ada"), "address", "play", False, number, None, None) for number in (1, 2, 3)
)


def carried(summons, now, *entries):
    return [it.subscriber for it in summons.due(entries, {"ADA": "ROOM"}, now)]


def test_the_latest_connection_is_summoned_once_a_second():
    summons = Summons(30_000)
    assert [carried(summons, now, DESKTOP, PHONE) for now in (0, 999, 1000)] == [[2], [], [2]]


def test_an_idle_device_does_not_take_the_game_during_a_reload():
    summons = Summons(30_000)
    summons.went(DESKTOP, 0)
    assert (carried(summons, 2000, PHONE), carried(summons, 2001, PHONE, RELOADED)) == ([], [3])


def test_it_takes_over_from_one_that_stays_away_well_before_the_no_show():
    for no_show_ms, at in ((30_000, 5000), (1000, 250)):
        summons = Summons(no_show_ms)
        summons.went(DESKTOP, 0)
        assert (carried(summons, at - 1, PHONE), summons.next_at) == ([], at)
        assert carried(summons, at, PHONE) == [1]
