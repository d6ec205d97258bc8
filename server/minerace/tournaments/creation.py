"""A new tournament, from what its organiser asked for."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import CreateTournament
from minerace.rooms import settings
from minerace.rooms.creation import Origin
from minerace.rooms.state import Person, Settings
from minerace.tournaments.formats import FORMATS
from minerace.tournaments.state import Terms, Tournament

_FURTHEST_DAYS = 90


def create(
    origin: Origin, request: CreateTournament, organiser: Person, kept_ms: int
) -> Tournament | Refusal:
    """Its invite is its id, which enters nobody, until the store issues one."""
    terms = _read_terms(request, origin.now)
    if isinstance(terms, Refusal):
        return terms
    return Tournament(
        origin.id, origin.id, origin.secret(), terms, organiser.player, organiser.name, origin.now, kept_ms
    )


def no_board(terms: Terms) -> Refusal:
    problem = f"`board`: no board of {terms.games.board} was found that needs no guess. Change the mines."
    return Refusal("no_board", problem)


def _read_terms(request: CreateTournament, now: int) -> Terms | Refusal:
    if problem := _problem(request, now):
        return Refusal("bad_request", problem)
    board = settings.read_board(request.board)
    if isinstance(board, Refusal):
        return board
    games = Settings(
        board,
        no_guess=True,
        listed=request.listed is not False,
        spectators="fair",
        on_mine=request.on_mine or "out",
        countdown_ms=5000 if request.countdown_ms is None else request.countdown_ms,
        time_limit_ms=request.time_limit_ms or 900_000,
    )
    terms = Terms(
        format=_format_name(request),
        title=request.title or "Tournament",
        games=games,
        best_of=request.best_of or 1,
        break_ms=5000 if request.break_ms is None else request.break_ms,
        no_show_ms=request.no_show_ms or 30_000,
        starts_at=request.starts_at,
    )
    return terms if board.has_safe_start else no_board(terms)


def _format_name(request: CreateTournament) -> str:
    return "knockout" if request.format is None else request.format.strip().lower()


def _problem(request: CreateTournament, now: int) -> str | None:
    if _format_name(request) not in FORMATS:
        return f"`format` must be one of: {', '.join(FORMATS)}."
    if request.best_of is not None and request.best_of % 2 == 0:
        return "`best_of` must be odd, so that a match has a winner."
    if request.no_guess is False:
        return "`no_guess` cannot be false in a tournament, where a guess could put a player out."
    if request.starts_at is not None and request.starts_at < now:
        return "`starts_at` is in the past. It counts milliseconds since 1970."
    if request.starts_at is not None and request.starts_at > now + _FURTHEST_DAYS * 86_400_000:
        return f"`starts_at` may be at most {_FURTHEST_DAYS} days ahead."
    return None
