from minerace.rooms.people.pairing import Ticket, pairs
from minerace.rooms.state import Person
from tests.support.races import MINES

MINE = min(MINES)


def test_pairing_prefers_the_nearest_rating_and_widens_with_time():
    def matched(now, *ratings):
        tickets = [Ticket(name, Person(name[0], name, rating=rating), 0, 0) for name, rating in ratings]
        return [first.id + second.id for first, second in pairs(tickets, now)]

    assert matched(0, ("a", 1000), ("b", 1150), ("c", 1020)) == ["ac"]
    assert matched(0, ("a", 1000), ("b", 1700)) == []
    assert matched(10_000, ("a", 1000), ("b", 1700)) == ["ab"]
    assert matched(10_000, ("a1", 1000), ("a2", 1000)) == []
