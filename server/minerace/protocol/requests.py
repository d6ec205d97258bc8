"""Everything that a client may ask. Decoding one checks its types and ranges and cleans its text."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from minerace.protocol.text import (
    CHAT_LENGTH,
    NAME_LENGTH,
    SEED_LENGTH,
    clean_text,
    clean_title,
    visible_text,
)
from minerace.rules.game import OnMine
from minerace.rules.minefield import MoveKind

Spectators = Literal["live", "fair", "off"]
Handicaps = Literal["off", "auto"]
Count = Annotated[int, Meta(ge=0)]
# JavaScript cannot count past 2^53, and `you.n` must come back to it exactly.
MoveNumber = Annotated[int, Meta(ge=1, le=2**53)]
MAX_TIME_LIMIT_MS = 86_400_000
WithinRound = Annotated[int, Meta(ge=0, le=MAX_TIME_LIMIT_MS)]
MAX_TEAMS = 8


def _snake_case(name: str) -> str:
    return re.sub("(?<!^)([A-Z])", r"_\1", name).lower()


class BoardSize(Struct, forbid_unknown_fields=True):
    width: int
    height: int
    mines: int


class Series(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["wins", "points", "none"]
    target: Annotated[int, Meta(ge=1, le=99)] = 3


class ChallengeOf(Struct, forbid_unknown_fields=True):
    game: str | None = None
    seat: Count = 0
    code: str | None = None

    def __post_init__(self) -> None:
        if (self.game is None) == (self.code is None):
            raise ValueError("give either `game` or `code`")


class PositionOf(Struct, forbid_unknown_fields=True, kw_only=True):
    game: str
    seat: Count = 0
    step: Count


class Request(
    Struct, tag_field="t", tag=_snake_case, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    # Defaults are left out so that, during an upgrade, an older node can read what a newer one relays.
    id: int


class Hello(Request):
    name: str | None = None
    token: str | None = None
    bot: bool | None = None
    transfer: str | None = None
    password: str | None = None
    recovery: str | None = None
    cookie: bool | None = None

    def __post_init__(self) -> None:
        if self.transfer is not None and self.recovery is not None:
            raise ValueError("give `transfer` or `recovery`, not both")
        given = self.name and self.name.strip()
        self.name = visible_text(given, "name", NAME_LENGTH) if given else None


class Rename(Request):
    name: str

    def __post_init__(self) -> None:
        self.name = visible_text(self.name, "name", NAME_LENGTH)


class Transfer(Request):
    pass


class Recovery(Request):
    old: str | None = None


class SignOutOthers(Request):
    pass


class Ping(Request):
    pass


class ChoosesBoard(Request, kw_only=True):
    seed: str | None = None
    layout: str | None = None

    def __post_init__(self) -> None:
        if self.seed is not None:
            self.seed = clean_text(self.seed, "seed", SEED_LENGTH)
        if self.seed and self.layout is not None:
            raise ValueError("give `seed` or `layout`, not both")


class SetsRoom(ChoosesBoard, kw_only=True):
    board: str | BoardSize | None = None
    no_guess: bool | None = None
    listed: bool | None = None
    spectators: Spectators | None = None
    on_mine: OnMine | None = None
    countdown_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    time_limit_ms: Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_MS)] | None = None
    series: Series | None = None
    locked: bool | None = None
    instant: bool | None = None
    title: str | None = None
    cutoff_ms: WithinRound | None = None
    auto_start_ms: Annotated[int, Meta(ge=0, le=3_600_000)] | None = None
    handicaps: Handicaps | None = None
    teams: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.board is not None and self.layout is not None:
            raise ValueError("give `board` or `layout`, not both")
        if self.title is not None:
            self.title = clean_title(self.title)
        if self.teams and not 2 <= self.teams <= MAX_TEAMS:
            raise ValueError(f"`teams` must be 0, or from 2 to {MAX_TEAMS}")


class Create(SetsRoom, kw_only=True):
    mode: Literal["solo", "race", "daily", "coop"]
    challenge: ChallengeOf | None = None
    position: PositionOf | None = field(default=None, name="from")


class Configure(SetsRoom):
    pass


class Join(Request):
    room: str


class Watch(Request):
    room: str


class Leave(Request):
    pass


class Queue(Request):
    board: str | BoardSize


class SendChallenge(Request):
    game: str
    seat: Count = 0
    answers: str | None = None


class OpenChallenge(Request):
    code: str


class ListChallenges(Request):
    pass


class FindRooms(Request):
    rooms: Annotated[list[str], Meta(max_length=10)]


class CreateTournament(Request, kw_only=True):
    board: str | BoardSize
    format: str | None = None
    title: str | None = None
    best_of: Annotated[int, Meta(ge=1, le=15)] | None = None
    starts_at: int | None = None
    countdown_ms: Annotated[int, Meta(ge=0, le=60_000)] | None = None
    break_ms: Annotated[int, Meta(ge=0, le=3_600_000)] | None = None
    no_show_ms: Annotated[int, Meta(ge=1000, le=3_600_000)] | None = None
    time_limit_ms: Annotated[int, Meta(ge=1, le=MAX_TIME_LIMIT_MS)] | None = None
    on_mine: OnMine | None = None
    listed: bool | None = None
    no_guess: bool | None = None

    def __post_init__(self) -> None:
        if self.title is not None:
            self.title = clean_title(self.title)


class EnterTournament(Request):
    tournament: str


class FollowTournament(Request):
    tournament: str


class UnfollowTournament(Request):
    pass


class StartTournament(Request):
    tournament: str


class CancelTournament(Request):
    tournament: str


class Withdraw(Request):
    tournament: str
    player: str | None = None


class Start(ChoosesBoard, kw_only=True):
    round: Count | None = None
    retry: bool | None = None


class End(Request):
    round: Count | None = None


class AddBot(Request):
    level: Annotated[int, Meta(ge=1, le=5)]


class Kick(Request):
    seat: Count


class HandOver(Request):
    seat: Count


class Ready(Request):
    on: bool


class Team(Request):
    team: Count
    seat: Count | None = None


class ShuffleTeams(Request):
    pass


class Point(Request):
    cell: Count
    round: Count | None = None


class SitOut(Request):
    on: bool


class Hold(Request):
    on: bool


class Handicap(Request):
    seat: Count
    delay_ms: WithinRound


class Chat(Request):
    text: str
    team: bool | None = None

    def __post_init__(self) -> None:
        self.team = self.team or None
        self.text = visible_text(self.text, "text", CHAT_LENGTH)


class MoveRequest(Request, kw_only=True):
    n: MoveNumber
    round: Count | None = None
    room: str | None = None
    """The connection's own node checks it and takes it off, so no room sees it."""


class Reveal(MoveRequest):
    kind: ClassVar[MoveKind] = "reveal"
    cell: Count


class Chord(MoveRequest):
    kind: ClassVar[MoveKind] = "chord"
    cell: Count
    flags: Annotated[list[Count], Meta(max_length=8)] | None = None


class Flag(MoveRequest):
    cell: Count
    on: bool

    @property
    def kind(self) -> MoveKind:
        return "flag" if self.on else "unflag"


class Undo(MoveRequest):
    kind: ClassVar[MoveKind] = "undo"
    cell: ClassVar[None] = None


class Pause(Request):
    on: bool


class Hint(Request):
    pass


Move = Reveal | Chord | Flag | Undo
ChallengeRequest = SendChallenge | OpenChallenge | ListChallenges
HostRequest = Start | End | Configure | AddBot | Kick | HandOver | Hold | Handicap | ShuffleTeams
SeatRequest = Pause | Hint | Ready | SitOut | Team | Point
RoomRequest = Move | HostRequest | SeatRequest | Chat | Leave | Rename
"""What the room itself answers."""

TournamentOrder = StartTournament | CancelTournament | Withdraw
"""What a tournament itself answers."""

TournamentRequest = (
    TournamentOrder | CreateTournament | EnterTournament | FollowTournament | UnfollowTournament
)
DeviceRequest = Transfer | Recovery | SignOutOthers
AnyRequest = (
    RoomRequest
    | DeviceRequest
    | Hello
    | Ping
    | Create
    | Join
    | Watch
    | Queue
    | ChallengeRequest
    | FindRooms
    | TournamentRequest
)
