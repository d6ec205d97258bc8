"""The tournament that a session follows, and how to follow it again on the next socket."""

from minerace_client._bracket import Tournament, fold, tournament_of
from minerace_client._view import Message

FOLLOWS = frozenset({"create_tournament", "enter_tournament", "follow_tournament"})
TOURNAMENT_REQUESTS = FOLLOWS | {"unfollow_tournament", "start_tournament", "cancel_tournament", "withdraw"}


class Following:
    def __init__(self) -> None:
        self.tournament: Tournament | None = None
        self.carried = False

    def receive(self, message: Message) -> None:
        known = self.tournament
        if message["t"] == "tournament":
            self.tournament = tournament_of(message["tournament"])
            if known and known.id == self.tournament.id:
                self.tournament.invite = known.invite
        elif known and known.id == message["id"]:
            if message["t"] == "tournament_delta":
                fold(known, message)
            else:
                self.stop()

    def answered(self, kind: str, answer: Message) -> None:
        if kind in FOLLOWS and self.tournament:
            self.carried = kind == "enter_tournament"
            self.tournament.invite = answer.get("invite") or self.tournament.invite
        elif kind == "unfollow_tournament":
            self.stop()

    def refused_again(self) -> None:
        """Someone who was taken off the list can still follow."""
        if self.carried:
            self.carried = False
        else:
            self.stop()

    def again(self) -> tuple[str, Message] | None:
        kind = "enter_tournament" if self.carried else "follow_tournament"
        return (kind, {"tournament": self.tournament.id}) if self.tournament else None

    def expects_a_game(self, player: str) -> bool:
        return self.carried and self.tournament is not None and self.tournament.is_in(player)

    def stop(self) -> None:
        self.tournament, self.carried = None, False
