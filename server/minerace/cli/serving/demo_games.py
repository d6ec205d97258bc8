"""What the demo shows. Its bots play over the protocol like any other client, and are the same players throughout."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from functools import partial

from minerace.rules.board import Board
from minerace.solver.hints import hint
from minerace_client import Address, Client, MineraceError, Refused, connect

log = logging.getLogger(__name__)

# The home page lists five games: two races, the teams, and the two matches that six entrants play at once.
_RACES = {"large": (2, 3, 3, 4), "classic": (4, 4, 5)}
"""Each race's preset, and the levels of its computer racers."""
_TEAMMATES = (3, 2, 3, 2, 3)
_ENTRANTS = ("Badger", "Curlew", "Lynx", "Marten", "Newt", "Plover")

_SERIES = {"kind": "wins", "target": 3}
_MOVE_EVERY_S = (0.15, 0.6)
_BETWEEN_ROUNDS_S = 8
_BETWEEN_TOURNAMENTS_S = 20


class Games:
    def __init__(self, url: str, public_url: str, password: str | None) -> None:
        self._url = url
        self._links = Address.parse(public_url)
        self._password = password

    async def run(self) -> None:
        async with AsyncExitStack() as stack:
            names = ["Demo bot"] * (len(_RACES) + 1) + [f"{name} bot" for name in _ENTRANTS]
            captain, *bots = [await stack.enter_async_context(self._bot(name)) for name in names]
            hosts, entrants = bots[: len(_RACES)], bots[len(_RACES) :]
            await asyncio.gather(
                _again_and_again(partial(self._team_race, captain)),
                _again_and_again(partial(self._tournament, entrants)),
                *(_again_and_again(partial(_race, *pair)) for pair in zip(hosts, _RACES, strict=True)),
            )

    def _bot(self, name: str) -> AbstractAsyncContextManager[Client]:
        return connect(self._url, name=name, bot=True, password=self._password)

    async def _team_race(self, host: Client) -> None:
        view = await host.create("race", board="classic", teams=2, series=_SERIES)
        log.info("Watch a team race at %s", self._links.room_link(view.room.id))
        await _host(host, _TEAMMATES)

    async def _tournament(self, entrants: list[Client]) -> None:
        organiser = entrants[0]
        made = await organiser.create_tournament("large", title="Demo knockout")
        for bot in random.sample(entrants, len(entrants)):
            await bot.enter_tournament(made.invite or "")
        await organiser.start_tournament()
        log.info("Watch a tournament at %s", self._links.tournament_link(made.id))
        # If one is refused, all must have stopped before the next tournament begins.
        await asyncio.gather(*map(_compete, entrants), return_exceptions=True)
        await organiser.until_tournament(lambda it: it.phase == "finished")
        await asyncio.sleep(_BETWEEN_TOURNAMENTS_S)


async def _again_and_again(show: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await show()
        except MineraceError:
            await asyncio.sleep(_BETWEEN_ROUNDS_S)  # The operator closed it, say. Open another.


async def _race(host: Client, preset: str) -> None:
    await host.create("race", board=preset, series=_SERIES)
    await _host(host, _RACES[preset])


async def _host(host: Client, levels: tuple[int, ...]) -> None:
    for level in levels:
        await host.add_bot(level)
    while True:
        await host.start()
        await host.until(lambda view: view.room.phase != "countdown")
        await _play(host)
        await host.until(lambda view: view.room.phase == "finished")
        await asyncio.sleep(_BETWEEN_ROUNDS_S)


async def _compete(bot: Client) -> None:
    async for _ in bot.tournament_games():
        await _play(bot)
    await asyncio.sleep(_BETWEEN_ROUNDS_S)
    await bot.leave()  # Or its last match would stay among the live games.


async def _play(bot: Client) -> None:
    room = bot.view.room
    board = Board(room.width, room.height, room.mines)
    while (me := bot.view.me) and me.status == "playing" and me.cells:
        found = await asyncio.to_thread(hint, board, bytes(me.cells), safe_start=True)
        with suppress(Refused):  # The round has just ended.
            await (bot.flag(found.cell) if found.risk == 1 else bot.reveal(found.cell))
        await asyncio.sleep(random.uniform(*_MOVE_EVERY_S))
