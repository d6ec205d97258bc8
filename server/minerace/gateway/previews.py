"""The title and description that a chat program shows for a link."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import msgspec

from minerace.gateway.access import Access
from minerace.gateway.codes import look_up, resolve
from minerace.hosting.node import Node
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import ID_LENGTH, clean_code
from minerace.rooms.modes import mode_of
from minerace.rooms.views.outline import shown_players
from minerace.rules.board import Board
from minerace.store.contract import StoreError
from minerace.tournaments.views import view_of

_PATIENCE_S = 0.5
"""People load these pages too, and must not wait long for a store that is away."""


class Preview(NamedTuple):
    title: str
    description: str


class _Link(NamedTuple):
    code: str
    seat: str | None
    address: str


class _Seat(msgspec.Struct):
    seat: int
    player: str | None
    name: str
    status: str
    time_ms: int
    rank: int
    progress: int
    ghost_of: str | None = None
    team: int | None = None


class _Game(msgspec.Struct):
    """A game without its moves and mines."""

    width: int
    height: int
    mines: int
    seats: list[_Seat]


_INVITATIONS = (
    ("a race", "identical boards"),
    ("clear a board together", "one shared board"),
    ("a team race", "a board for each team"),
)
"""By how many boards the seats share: none, one or more."""
_DAILY = Preview(
    "Today's Minesweeper board",
    "One board for everyone, one attempt each, and never a guess. How fast are you?",
)


class Previews:
    def __init__(self, node: Node, access: Access) -> None:
        self._node = node
        self._access = access
        self._finders: dict[str, Callable[[_Link], Awaitable[Preview | None]]] = {
            "r": self._room,
            "screen": self._room,
            "c": self._challenge,
            "g": self._replay,
            "s": self._series,
            "t": self._tournament,
        }

    async def of(self, path: str, seat: str | None, address: str) -> Preview | None:
        """None where there is nothing to say, or nothing may be said."""
        page, _, code = path.strip("/").partition("/")
        if self._access.exposure.password:
            return None
        if page == "daily":
            return _DAILY
        if page not in self._finders or not self._access.api_calls.take(address):
            return None
        try:
            async with asyncio.timeout(_PATIENCE_S):
                return await self._finders[page](_Link(clean_code(code), seat, address))
        except (StoreError, TimeoutError, msgspec.DecodeError):
            return None

    async def _room(self, link: _Link) -> Preview | None:
        found = await resolve(self._access, link.address, self._node.rooms.invited_to, link.code)
        if not isinstance(found, tuple) or (state := await self._node.rooms.peek(found[0])) is None:
            return None
        rules, invited = state.settings, found[1]
        names = list((await self._node.archive.players.names(shown_players(state)[:1])).values())
        if invited and state.facts.has_lobby and not rules.locked:
            what, where = _INVITATIONS[min(mode_of(state).teams(rules), 2)]
            title = f"{names[0]} invites you to {what}" if names else f"You are invited to {what}"
            about = f"Minesweeper on {where}: {rules.board}. Nothing to sign up for."
            return _titled(rules.title, Preview(title, about))
        if rules.spectators == "off" or not (invited or rules.listed):
            return None
        title = f"Watch {names[0]} play" if names else "Watch live"
        return _titled(rules.title, Preview(title, f"Minesweeper: {rules.board}."))

    async def _series(self, link: _Link) -> Preview | None:
        archive = self._node.archive
        if (results := await archive.series.find(link.code)) is None:
            return None
        names = await archive.players.names(entrant.player for entrant in results.entrants.values())
        summary = results.summary(names, await archive.series.is_cut_short(results))
        return Preview(results.title or "A Minesweeper series", summary)

    async def _tournament(self, link: _Link) -> Preview | None:
        node = self._node
        found = link.code and await resolve(self._access, link.address, node.rooms.invited_to, link.code)
        if not isinstance(found, tuple) or (stored := await node.tournaments.peek(found[0])) is None:
            return None
        view = view_of(stored, await node.archive.players.names(stored.players))
        about = f"A Minesweeper {view['format']} on {stored.terms.games.board}."
        if view["phase"] == "waiting":
            news = "You are invited. Nothing to sign up for." if found[1] else "It has not started."
        elif view["phase"] == "playing":
            news = f"{len(view['standings'])} players. Watch it live."
        else:
            news = f"Won by {view['standings'][0]['name']}." if view["winner"] else "It was called off."
        return Preview(view["title"], f"{about} {news}")

    async def _challenge(self, link: _Link) -> Preview | None:
        if len(link.code) == ID_LENGTH:
            found = await self._run(link)
            if found is None or found[1].status != "won" or found[1].team is not None:
                return None
            return _dare(found[1].name, _feat(found[0], "won", found[1].time_ms, 100))
        archive = self._node.archive
        challenge = await look_up(self._access, link.address, archive.challenges.find, link.code)
        if challenge is None or isinstance(challenge, Refusal):
            return None
        name = (await archive.players.names([challenge.sender])).get(challenge.sender)
        run = challenge.target
        return _dare(name, _feat(run.board, run.status, run.time_ms, run.progress)) if name else None

    async def _replay(self, link: _Link) -> Preview | None:
        if (found := await self._run(link)) is None:
            return None
        board, seat = found
        feat = _feat(board, seat.status, seat.time_ms, seat.progress)
        whose = f"{seat.name}'s game" if seat.team is None else f"{seat.name}'s team"
        return Preview(f"A replay of {whose}", f"{feat} Watch it move by move, with a review.")

    async def _run(self, link: _Link) -> tuple[Board, _Seat] | None:
        """The seat that the link names, or else the winner's, under the name that its player has now."""
        archive = self._node.archive
        if (stored := await archive.games.get_raw(link.code)) is None:
            return None
        game = msgspec.msgpack.decode(stored, type=_Game)
        seat = min(game.seats, key=lambda seat: (str(seat.seat) != link.seat, seat.rank))
        owner = seat.player or seat.ghost_of or ""
        seat.name = (await archive.players.names([owner])).get(owner, seat.name)
        return Board(game.width, game.height, game.mines), seat


def _titled(title: str | None, plain: Preview) -> Preview:
    return Preview(title, f"{plain.title}. {plain.description}") if title else plain


def _dare(name: str, feat: str) -> Preview:
    return Preview(f"Can you beat {name}?", f"{feat} You get the same mines, whenever you like.")


def _feat(board: Board, status: str, time_ms: int, progress: int) -> str:
    how = f"cleared in {time_ms // 10 / 100:.2f} s" if status == "won" else f"{progress}% of the way"
    return f"Minesweeper on {board}: {how}."
