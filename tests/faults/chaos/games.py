"""The games that run under the faults. Each is played again and again until the run is over."""

import asyncio
import contextlib
import itertools
from functools import partial

from minerace_client import COVERED, Api, Refused
from tests.faults.chaos.players import arriving, flag_and_reveal, patiently, solve

# Every safe cell touches a mine, so each takes its own click.
LAYOUT = "\n".join("S" * (y == 0) + ("*." * 5 if y % 3 == 1 else "." * 10)[y == 0 :] for y in range(9))
MINES = [cell for cell, mark in enumerate(LAYOUT.replace("\n", "")) if mark == "*"]
SAFE = [cell for cell in range(1, 90) if cell not in MINES]


async def races(run, chance):
    await _rounds(run, chance, "race", [(MINES, SAFE)] * 2)


async def coop(run, chance):
    await _rounds(run, chance, "coop", [(MINES[share::3], SAFE[share::3]) for share in range(3)])


async def open_the_day(url):
    async with arriving(url, 1) as (client,):
        await client.daily()
        await client.leave()


async def daily_attempts(run, _):
    api = Api(run.url)
    while not run.over:
        async with arriving(run.url, 1) as (client,):
            await patiently(client.daily)
            await client.until(lambda view: view.room.phase != "countdown")
            await solve(client, run.ledger)
            view = await client.until(lambda view: view.room.game)
        assert view.me.status == "won"
        attempts = (await patiently(partial(api.daily_player, client.player)))["attempts"]
        assert [(it["time_ms"], it["game"]) for it in attempts] == [(view.me.time_ms, view.room.game)]
        run.ledger.sealed[client.player] = view.room.game
        run.ledger.played["daily attempts"] += 1


async def tournaments(run, _):
    """Five entrants, so that there are byes. Nobody stays away long enough to forfeit."""
    settings = {"best_of": 3, "countdown_ms": 0, "break_ms": 0, "no_show_ms": 600_000}
    played = {}

    async def play(entrant):
        async for view in entrant.tournament_games():
            key = view.room.id, view.room.round, entrant.player
            played[key] = await solve(entrant, run.ledger)
        return await entrant.until_tournament(lambda it: it.phase == "finished")

    while not run.over:
        async with arriving(run.url, 5) as entrants:
            made = await patiently(partial(entrants[0].create_tournament, "small", **settings))
            for entrant in entrants:
                await patiently(partial(entrant.enter_tournament, made.invite))
            await patiently(entrants[0].start_tournament)
            brackets = await asyncio.gather(*map(play, entrants))
        assert [it.matches for it in brackets] == [brackets[0].matches] * 5, "the entrants disagree"
        for match in brackets[0].matches:
            for number, game in enumerate(match.games, 1):
                for player in match.players:
                    moves, doubtful = played.pop((match.room, number, player), ([], None))
                    run.ledger.moves[game][player], run.ledger.in_doubt[game, player] = moves, doubtful
        assert not played, "a game that was played is in no match"
        run.ledger.tournaments.append(made.id)
        run.ledger.played["tournaments"] += 1


async def _rounds(run, chance, mode, shares):
    """Rounds on LAYOUT, with a watcher, in which each player flags and opens a share of the cells."""
    async with arriving(run.url, len(shares) + 1) as clients:
        *players, watcher = clients
        host = players[0]
        invite = (await patiently(lambda: host.create(mode, layout=LAYOUT, countdown_ms=0))).invite
        for player in players[1:]:
            await player.join(invite)
        await watcher.watch(invite)

        async def play(player, share, number):
            await player.until(lambda view: (view.room.round, view.room.phase) == (number, "playing"))
            return await flag_and_reveal(player, run.ledger, chance, *share)

        for number in itertools.count(1):
            while host.view.room.round < number:
                with contextlib.suppress(Refused):
                    await host.start(layout=LAYOUT)
            made = await asyncio.gather(*map(play, players, shares, itertools.repeat(number)))
            game = await _agreed_game(clients, number)
            for player, moves in zip(players, made, strict=True):
                me = player.view.me
                lost = [move for move in moves if move[0] == "reveal" and me.cells[move[1]] >= COVERED]
                assert (me.status, lost) == ("won", []), (mode, player.view.room, me, lost)
            run.ledger.moves[game] = {it.player: moves for it, moves in zip(players, made, strict=True)}
            run.ledger.played[f"{mode} rounds"] += 1
            if run.over:
                return


async def _agreed_game(clients, number):
    def finished(view):
        return (view.room.round, view.room.phase) == (number, "finished")

    views = [await client.until(finished) for client in clients]
    results = [
        (
            view.room.game,
            [(seat.status, seat.rank, seat.time_ms, view.cells_of(seat)) for seat in view.seats.values()],
        )
        for view in views
    ]
    assert results == [results[0]] * len(clients), "the viewers disagree"
    return views[0].room.game
