import asyncio

from minerace_client import COVERED, FLAG, connect
from tests.support.races import LAYOUT, SAFE

NUMBER, ITS_MINES, ITS_SAFE = 3, [2, 4, 8], [9, 10]


async def test_teams_are_chosen_and_talk_and_point_among_themselves(server):
    async with connect(server.url) as ada, connect(server.url) as ben, connect(server.url) as cy:
        invite = (await ada.create("race", layout=LAYOUT, teams=2, countdown_ms=0)).invite
        await ben.join(invite)
        await cy.join(invite)
        await ada.shuffle_teams()
        await asyncio.gather(ada.team(1), ada.team(1, seat=1), cy.team(0))
        await ada.start()
        await asyncio.gather(ada.chat("here", team=True), ada.point(SAFE[1]), ada.reveal(SAFE[0]))
        async for update in ben.updates():
            if {"e": "point", "seat": 0, "cell": SAFE[1]} in update.events:
                break
        view = await ben.until(lambda view: view.seats[0].last_cell == SAFE[0])
        assert [(line.text, line.team) for line in view.chat] == [("here", True)]
        assert [seat.seat for seat in view.on_board_with(view.me)] == [0, 1]
        assert (view.cells_of(view.seats[0]), view.cells_of(view.seats[2])) == (ada.view.me.cells, None)


async def test_no_teammates_move_turns_a_harmless_one_into_a_loss(server, relay):
    async with connect(server.url) as ada, connect(relay.url) as ben:
        await ben.join((await ada.create("coop", layout=LAYOUT, on_mine="out", countdown_ms=0)).invite)
        await ada.start()
        await asyncio.gather(ada.reveal(NUMBER), *map(ada.flag, ITS_MINES))
        await ben.until(lambda view: view.me.cells and view.me.cells[ITS_MINES[-1]] == FLAG)

        await asyncio.gather(ben.reveal(ITS_MINES[0]), ben.chord(ITS_SAFE[0]), ben.chord(7))
        assert relay.sent("reveal") == relay.sent("chord") == []

        held = asyncio.Queue()
        relay.spoil("chord", lambda chord: held.put_nowait(chord) or [])
        answer, chord = ben.chord(NUMBER), await held.get()
        await asyncio.gather(ada.flag(ITS_MINES[0], on=False), ada.flag(ITS_SAFE[0]))
        relay.spoil("ping", lambda ping: [chord, ping])
        await asyncio.gather(ben.ping(), answer)
        assert (ben.view.me.status, ben.view.me.cells[ITS_SAFE[1]]) == ("playing", COVERED)

        await asyncio.gather(ben.flag(ITS_SAFE[0], on=False), ben.flag(ITS_MINES[0]), ben.chord(NUMBER))
        assert ben.view.me.opened == len(ITS_SAFE)
