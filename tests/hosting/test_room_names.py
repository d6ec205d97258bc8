"""A player's change of name, as it reaches their other connections, rooms, chat and past games."""

import pytest

from minerace.store.lifetimes import Lifetimes
from minerace.store.operator.moderator import Moderator
from tests.support.processes import Server
from tests.support.races import MINES, race


def names(peer):
    return [seat["name"] for seat in peer.view["seats"]]


def speakers(peer):
    return [line["name"] for line in peer.view["chat"]]


async def a_won_game(ada, ben):
    await race(ada, ben)
    await ada.clear_board(MINES)
    await ada.ok("end")
    return await ada.until(lambda: ada.room["game"])


@pytest.mark.parametrize("by", ["rename", "hello"])
async def test_a_past_game_has_the_new_name_in_every_form(server, peers, by):
    ada, ben = await peers(server, name="Ada"), await peers(server, name="Benjamin")
    path = f"/api/games/{await a_won_game(ada, ben)}"
    assert b"Benjamin" in server.get(f"{path}.evf?seat=1")[2]
    await (
        ben.ok("rename", name="Ada") if by == "rename" else peers(server, token=ben.me["token"], name="Ada")
    )
    assert [seat["name"] for seat in server.json(path)["seats"]] == ["Ada", "Ada (2)"]
    assert b"Ada (2)" in server.get(f"{path}.evf?seat=1")[2]


async def test_a_ghost_follows_its_player_through_a_rename_a_ban_and_its_lifting(server, peers):
    ada, ben = await peers(server, name="Ada"), await peers(server, name="Ben")
    game = await a_won_game(ada, ben)
    await ada.ok("rename", name="Grace")
    await ben.ok("create", mode="race", challenge={"game": game})
    await ben.until(lambda: names(ben) == ["Ben", "Grace"])
    async with server.store() as store:
        moderator = Moderator(store, Lifetimes())
        player = await moderator.archive.players.identify(ada.me["token"])
        for banned, name in [(True, "Removed player"), (False, "Grace")]:
            await moderator.ban(player, banned)
            await ben.until(lambda name=name: names(ben) == ["Ben", name])
            assert server.json(f"/api/games/{game}")["seats"][0]["name"] == name


async def test_a_rename_reaches_another_nodes_connections_rooms_and_chat(tmp_path, redis, peers):
    with Server(tmp_path, redis=redis.url) as first, Server(tmp_path, redis=redis.url) as second:
        ada, ben = await peers(first, name="Ada"), await peers(first, name="Ben")
        cy = await peers(second, name="Cy")
        await cy.ok("watch", room=(await race(ada, ben, start=False))["room"])
        await ben.ok("chat", text="before")
        await (await peers(first, token=cy.me["token"])).ok("rename", name="Di")
        await peers(second, token=ben.me["token"], name="Bo")
        await ada.ok("rename", name="Al")
        await cy.until(lambda: (names(cy), speakers(cy)) == (["Al", "Bo"], ["Bo"]))
        await cy.ok("chat", text="after")
        assert speakers(cy) == ["Bo", "Di"]
        await ben.ok("create", mode="solo", board="small")
        assert names(ben) == ["Bo"]
    assert "Traceback" not in first.log() + second.log()


async def test_racers_see_a_name_from_another_connection_only_after_the_round(server, peers):
    ada, ben, cy = [await peers(server, name=name) for name in ("Ada", "Ben", "Cy")]
    await race(ada, ben, cy, start=False)
    await cy.ok("chat", text="good luck")
    await ada.ok("start")
    await cy.phase("playing")
    await cy.move("reveal", min(MINES))
    await peers(server, token=cy.me["token"], name="mine at C1")
    await cy.until(lambda: names(cy)[2] == "mine at C1")
    await ada.ok("chat", text="caught up")
    assert "mine at C1" not in str(ada.messages)
    await ada.ok("end")
    await ada.until(lambda: names(ada)[2] == speakers(ada)[0] == "mine at C1")


async def test_a_rename_while_queued_reaches_the_duel(server, peers):
    ada, ben = await peers(server, name="Ada"), await peers(server, name="Ben")
    await ada.ok("queue", board="11x7/9")
    await ada.ok("rename", name="Grace")
    await ben.ok("queue", board="11x7/9")
    await ben.phase("countdown")
    assert sorted(names(ben)) == ["Ben", "Grace"]


async def test_a_room_that_was_only_stored_catches_up_when_it_is_restored(tmp_path, peers):
    with Server(tmp_path) as server:
        ada, ben = await peers(server, name="Ada"), await peers(server, name="Ben")
        room = (await race(ada, ben, start=False))["room"]
        await ben.ok("chat", text="hello")
    async with server.store() as store:
        players = Moderator(store, Lifetimes()).archive.players
        await players.change(ben.me["player"], lambda player: setattr(player, "name", "Bo"))
    with server:
        await (cy := await peers(server)).ok("watch", room=room)
        await cy.until(lambda: (names(cy), speakers(cy)) == (["Ada", "Bo"], ["Bo"]))
