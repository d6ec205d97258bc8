"""What is stored of challenges. These structures are a stored format: add fields with defaults only."""

from msgspec import Struct

from minerace.rooms.ghosts import Target


class Attempt(Struct, omit_defaults=True):
    """A player's first round at a challenge."""

    player: str
    room: str
    at: int
    status: str = "playing"
    time_ms: int | None = None
    progress: int = 0
    outcome: str | None = None
    """Against the sender's run: `won`, `lost` or `tied`."""
    game: str | None = None
    answered: bool = False

    @property
    def running(self) -> bool:
        return self.outcome is None


class Challenge(Struct, omit_defaults=True):
    code: str
    sender: str
    game: str
    seat: int
    target: Target
    sent_at: int
    expires_at: int
    attempts: list[Attempt] = []

    def attempt_of(self, player: str | None) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.player == player), None)

    @property
    def active_at(self) -> int:
        return max([self.sent_at, *(attempt.at for attempt in self.attempts)])


class Sent(Struct, array_like=True):
    code: str
    game: str
    seat: int


class Mailbox(Struct, omit_defaults=True):
    """One player's challenges, newest first. Some may have expired."""

    sent: list[Sent] = []
    received: list[str] = []
