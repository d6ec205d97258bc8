"""The client's methods for tournaments."""

from collections.abc import AsyncIterator, Callable
from typing import TypedDict, Unpack

from minerace_client._bracket import Tournament
from minerace_client._errors import Refused
from minerace_client._session import Session
from minerace_client._view import View


class TournamentSettings(TypedDict, total=False):
    """What `create_tournament` takes. None is the same as leaving a setting out."""

    format: str | None
    title: str | None
    best_of: int | None
    starts_at: int | None
    countdown_ms: int | None
    break_ms: int | None
    no_show_ms: int | None
    time_limit_ms: int | None
    on_mine: str | None
    listed: bool | None


class Tournaments:
    """A part of `Client`. Where `tournament` may be left out, it is the one that is followed."""

    _session: Session

    @property
    def in_tournament(self) -> bool:
        """Whether a tournament is followed, as an entrant or not."""
        return self._session.following.tournament is not None

    @property
    def tournament(self) -> Tournament:
        """The followed tournament as it is now. Raises `Refused` if there is none."""
        if (tournament := self._session.following.tournament) is None:
            raise Refused("not_allowed", "You are not following a tournament.")
        return tournament

    async def create_tournament(
        self, board: str | dict[str, int], **settings: Unpack[TournamentSettings]
    ) -> Tournament:
        """Make one as its organiser, and follow it. To play in it too, enter by its `invite`."""
        await self._session.request("create_tournament", {"board": board, **settings})
        return self.tournament

    async def enter_tournament(self, tournament: str) -> Tournament:
        """Enter by invite code or link, or come back by id. From then on you are taken to each of your games."""
        await self._session.request("enter_tournament", {"tournament": tournament})
        return self.tournament

    async def follow_tournament(self, tournament: str) -> Tournament:
        await self._session.request("follow_tournament", {"tournament": tournament})
        return self.tournament

    async def unfollow_tournament(self) -> None:
        """You stay entered, but are no longer taken to your games."""
        await self._session.request("unfollow_tournament", {})

    async def start_tournament(self, tournament: str | None = None) -> None:
        await self._session.request("start_tournament", {"tournament": tournament or self.tournament.id})

    async def cancel_tournament(self, tournament: str | None = None) -> None:
        await self._session.request("cancel_tournament", {"tournament": tournament or self.tournament.id})

    async def withdraw(self, tournament: str | None = None, *, player: str | None = None) -> None:
        """The organiser may name any `player`."""
        fields = {"tournament": tournament or self.tournament.id, "player": player}
        await self._session.request("withdraw", fields)

    async def until_tournament(self, condition: Callable[[Tournament], object]) -> Tournament:
        """Wait until the condition holds. Raises `Refused` once no tournament is followed."""
        await self._session.updates.until(lambda: condition(self.tournament))
        return self.tournament

    async def tournament_games(self) -> AsyncIterator[View]:
        """Yields once for each of your games, when its board is open. Ends when you are out, or it is over."""
        session, last = self._session, None

        def new_game() -> View | None:
            view, followed = session.view, session.following.tournament
            if view and view.me and followed and view.room.tournament == followed.id:
                return (
                    view if view.room.phase == "playing" and (view.room.id, view.room.round) != last else None
                )
            return None

        while session.expects_a_game:
            if view := new_game():
                last = view.room.id, view.room.round
                yield view
            await session.updates.until(lambda: new_game() or not session.expects_a_game)
