"""One player's part in one game, as their history keeps it. It holds no name, and outlives the replay."""

from msgspec import Struct

from minerace.rooms.play.unfinished import Attempt, Unfinished
from minerace.rooms.results import Result
from minerace.rules.board import Board
from minerace.rules.game import Game, GameSeat

FRESH = "fresh"
"""The kind of a game on a board that nobody knew, played without help."""
KINDS_APART = ("assisted", "known", "instant")


class Row(Struct, array_like=True, kw_only=True, gc=False):
    """A stored format: add fields at the end, with defaults."""

    at: int
    """In Unix time."""
    ended_at: int
    """On the clock that games share, which never goes back. Rows are ordered by it."""
    game: str | None
    """None for an abandoned board, which leaves no game."""
    seat: int
    mode: str
    width: int
    height: int
    mines: int
    no_guess: bool
    kind: str
    status: str
    time_ms: int
    rank: int | None = None
    racers: int = 1
    ranked: bool = False
    timed_ms: int | None = None
    """The time of a win as the statistics take it: the leaderboard's, if it has one."""
    progress: int | None = None
    bbbv: int | None = None
    solved_bbbv: int | None = None
    clicks: int | None = None
    counted: bool = True
    """Whether it is in the statistics."""
    attempt: Attempt | None = None
    rivals: dict[str, int] = {}
    """The ranks of the other people who raced on boards of their own."""
    teams: int = 0
    """How many boards the seats shared."""

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)

    @property
    def began_at(self) -> int:
        """No row of the same game or attempt is older than this."""
        return min(self.ended_at, self.attempt.began_at) if self.attempt else self.ended_at

    @property
    def identity(self) -> str | bytes:
        return self.game or (self.attempt.key if self.attempt else "")

    @property
    def bbbv_per_s(self) -> float | None:
        time_ms = self.timed_ms or self.time_ms
        return self.solved_bbbv * 1000 / time_ms if self.solved_bbbv is not None and time_ms else None

    @property
    def efficiency(self) -> float | None:
        return self.solved_bbbv / self.clicks if self.solved_bbbv is not None and self.clicks else None


def rows_of_game(result: Result) -> dict[str, Row]:
    """By player, so without computer racers and ghosts."""
    game = result.game
    people = {seat.player: seat for seat in game.seats if seat.player and not game.facts.imported}
    ranks = {player: seat.rank for player, seat in people.items() if seat.team is None}
    chosen = game.known if game.chosen is None else game.chosen
    given = game.played_from.solved_bbbv if game.played_from else 0
    return {
        player: Row(
            at=game.finished_at,
            ended_at=result.ended_at or game.finished_at,
            game=game.id,
            seat=seat.seat,
            mode=game.mode,
            width=game.width,
            height=game.height,
            mines=game.mines,
            no_guess=game.no_guess,
            kind=_kind(assisted=_was_assisted(game, seat), known=chosen, instant=game.instant),
            status=seat.status,
            time_ms=seat.time_ms,
            rank=seat.rank,
            racers=len(game.seats),
            ranked=seat.ranked is not None,
            timed_ms=_timed_ms(seat),
            progress=seat.progress,
            bbbv=game.bbbv - given,
            solved_bbbv=seat.solved_bbbv - given if player in ranks else None,
            clicks=seat.clicks,
            counted=player in ranks and not game.day,  # The daily board keeps its own count.
            attempt=result.attempt,
            rivals=without(ranks, player) if player in ranks else {},
            teams=len(game.runs),
        )
        for player, seat in people.items()
    }


def row_of_abandoned(it: Unfinished, ended_at: int, at: int) -> Row:
    return Row(
        at=at,
        ended_at=ended_at,
        game=None,
        seat=it.seat,
        mode=it.mode,
        width=it.board.width,
        height=it.board.height,
        mines=it.board.mines,
        no_guess=it.no_guess,
        kind=_kind(assisted=it.assisted, known=it.known, instant=it.instant),
        status="abandoned",
        time_ms=it.time_ms,
        progress=it.progress,
        attempt=it.attempt,
    )


def without(by_player: dict[str, int], player: str) -> dict[str, int]:
    return {other: value for other, value in by_player.items() if other != player}


def _kind(*, assisted: bool, known: bool, instant: bool) -> str:
    return "assisted" if assisted else "known" if known else "instant" if instant else FRESH


def _was_assisted(game: Game, seat: GameSeat) -> bool:
    if seat.ranked or not (game.facts.may_undo or game.facts.may_hint):
        return False
    return any(move.kind in ("undo", "hint") for move in seat.moves)


def _timed_ms(seat: GameSeat) -> int | None:
    if seat.delay_ms:
        return None  # Its time says little of its player's speed.
    return seat.ranked.time_ms if seat.ranked else seat.time_ms if seat.status == "won" else None
