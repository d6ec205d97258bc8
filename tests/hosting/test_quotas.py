"""One address cannot fill the store or the memory, and a full classroom behind one address is never refused."""

from minerace.hosting.limits import Limits
from minerace.hosting.quotas import TITLED_ROOM_MONTHS, Account, Quotas
from tests.support.large_boards import DENSE
from tests.support.processes import Server
from tests.support.races import MINES, SAFE, race
from tests.support.tables import Table

OTHER = {"X-Forwarded-For": "198.51.100.7"}


async def test_losing_large_games_over_and_over_is_refused_to_that_address_alone(tmp_path, peers):
    options = "--max-large-mb-per-hour", "1", "--trusted-proxy", "127.0.0.1"
    with Server(tmp_path, *options, limits=True) as server:
        ada = await peers(server)
        await ada.ok("create", mode="solo", layout=DENSE)
        replies = []
        for _ in range(4):  # Each game takes 30 KB, of the 100 that can be spent at once.
            assert await ada.move("reveal", 5000) == "ok"
            replies.append(await ada.ask("start", retry=True))
        assert [reply.get("code") for reply in replies] == [None, None, None, "rate_limited"]
        assert "large boards" in replies[-1]["message"]
        undone = [await ada.move(*move) for move in [("undo",), ("reveal", 5001), ("undo",)]]
        assert undone == ["ok", "ok", "rate_limited"]
        await (await peers(server, headers=OTHER)).ok("create", mode="solo", layout=DENSE)


async def test_rooms_held_open_are_bounded_while_a_game_under_way_goes_on(tmp_path, peers):
    with Server(tmp_path, "--max-memory-mb-per-address", "1", limits=True) as server:
        ada, ben = await peers(server), await peers(server)
        await race(ada)
        codes = [await ben.code("create", mode="solo", board="small") for _ in range(16)]
        assert codes[0] == "ok" and codes[-1] == "rate_limited"
        assert await ada.move("reveal", SAFE[0]) == "ok"
        await ada.clear_board(MINES)
        await ben.ok("leave")  # Which closes a solo room, and makes room for another.
        await ben.ok("create", mode="solo", board="small")


def test_two_hundred_people_can_race_all_evening():
    """Five hours of two-minute rounds, in pairs, in a new room every fifth round, with no time to refill."""
    table = Table.race(board="large")
    for seat in (0, 1):
        table.clear_board(seat)
    (result,) = table.results
    quotas = Quotas(Limits())
    for _ in range(150 // 5):
        accounts = [Account(quotas, []) for _ in range(100)]
        for account in accounts:
            assert quotas.refuse_new("school") is None
            account.bill("school")
            account.weigh(len(table.entries[0]), 3 * 480)
            for _ in range(sum(len(seat.moves) for seat in result.game.seats)):
                account.add_entry(bytes(25), checkpoint=False)
            for _ in range(5):
                account.add_game(result.game)
        for account in accounts:
            account.bill(None)


def test_an_overdrawn_address_cannot_stop_the_others_in_its_room():
    account = Account(Quotas(Limits(stored_mb_per_week=1)), [])
    account.bill("greedy")
    account.add_entry(bytes(2_000_000), checkpoint=True)
    assert account.overdrawn and account.refuse("greedy").code == "rate_limited"
    assert account.refuse("other") is None and not account.overdrawn


def test_what_is_kept_for_longer_uses_up_the_quota_sooner():
    def rooms_allowed(months=1, titled_later=False, rounds=0):
        quotas, count = Quotas(Limits(stored_mb_per_week=1)), 0
        while quotas.refuse_new("one") is None:
            account, count = Account(quotas, [], months), count + 1
            account.bill("one")
            account.add_entry(bytes(970), checkpoint=True)
            account.keep_for(TITLED_ROOM_MONTHS if titled_later else months)
            for _ in range(rounds):
                account.add_results(2)
            assert account.may_begin() == (quotas.refuse_new("one") is None)
            account.bill(None)
        return count

    plain = rooms_allowed()
    assert (
        plain // 3 <= rooms_allowed(TITLED_ROOM_MONTHS) == rooms_allowed(titled_later=True) <= plain // 3 + 1
    )
    assert rooms_allowed(rounds=1) < plain / 2


def test_new_players_come_out_of_the_same_quota():
    quotas = Quotas(Limits(stored_mb_per_week=1))
    assert sum(quotas.take_player("one") is None for _ in range(3000)) in (2000, 2001)
    assert quotas.take_player("another") is None
