import asyncio
import dataclasses

import pytest

from minerace_client import Address, Refused, connect
from tests.client.relay import CUT
from tests.support.tournaments import has_later_name, play_through

QUICK = {"countdown_ms": 0, "break_ms": 0}


async def test_bots_play_a_whole_tournament_through_cut_links_and_other_rooms(server, relay):
    async with (
        connect(relay.url, name="Ada", bot=True) as ada,
        connect(server.url, name="Bob", bot=True) as bob,
        connect(server.url, name="Cy", bot=True) as cy,
        server.store() as store,
    ):
        made = await ada.create_tournament("8x8/10", title="Bots", best_of=3, **QUICK)
        link = ada.address.tournament_link(made.invite)
        assert Address.parse(link).tournament == made.invite
        for client in (ada, bob, cy):
            assert (await client.enter_tournament(link)).is_in(client.player)
        await ada.create("solo", board="small")
        first_room = asyncio.create_task(cy.until(lambda view: view.room.tournament == made.id))
        relay.spoil("ok", CUT)
        await ada.start_tournament()
        assert (await first_room).room.match["best_of"] == 3
        relay.spoil("tournament_delta", CUT)
        results = await asyncio.gather(*(play_through(it, store, has_later_name) for it in (ada, bob, cy)))
        stored = await bob.api.tournament(made.id)
        assert all(dataclasses.asdict(it) == stored | {"invite": made.invite} for it in results)
        assert [(it.name, it.rank) for it in ada.tournament.standings] == [("Cy", 1), ("Ada", 2), ("Bob", 3)]
        assert [match.scores for match in ada.tournament.matches] == [[0, 2], [0, 2]]
        assert len((await bob.api.tournament_csv(made.id, "matches")).splitlines()) == 3
        assert len(relay.paths) == 3


async def test_withdrawing_cancelling_and_following(server, relay):
    async with connect(server.url) as organiser, connect(relay.url) as guest:
        with pytest.raises(Refused, match="not following"):
            await guest.withdraw()
        made = await organiser.create_tournament("small")
        assert (await guest.follow_tournament(made.id)).invite is None
        await guest.enter_tournament(made.invite)
        relay.spoil("tournament_delta", CUT)
        await organiser.withdraw(player=guest.player)
        assert [view async for view in guest.tournament_games()] == []
        await organiser.unfollow_tournament()
        await organiser.cancel_tournament(made.id)
        assert (await guest.until_tournament(lambda it: it.ended)).ended == "cancelled"
        assert (organiser.in_tournament, guest.in_tournament) == (False, True)
