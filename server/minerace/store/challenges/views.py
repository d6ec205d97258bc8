"""A challenge as someone may see it. Any game on its board gives the mines away, so few may see those."""

from collections.abc import Mapping

from msgspec.structs import asdict

from minerace.store.challenges.documents import Attempt, Challenge
from minerace.store.players import Players

Fields = dict[str, object]


async def shown(
    players: Players, challenges: list[Challenge], viewer: str | None = None, *, latest: int | None = None
) -> list[Fields]:
    """With the names that players have now, and nothing of those banned or deleted.

    `latest` leaves out all but that many attempts at each, and the viewer's own.
    """
    attempts = {it.code: _attempts(it, viewer, latest) for it in challenges}
    takers = [attempt.player for some in attempts.values() for attempt in some]
    found = await players.find([*(challenge.sender for challenge in challenges), *takers])
    names = {player.id: player.name for player in found.values() if not player.banned}
    return [_fields(it, attempts[it.code], names, viewer) for it in challenges if it.sender in names]


def _attempts(challenge: Challenge, viewer: str | None, latest: int | None) -> list[Attempt]:
    attempts = sorted(challenge.attempts, key=lambda attempt: -attempt.at)
    return [
        it for place, it in enumerate(attempts) if latest is None or place < latest or it.player == viewer
    ]


def _fields(
    challenge: Challenge, attempts: list[Attempt], names: Mapping[str, str], viewer: str | None
) -> Fields:
    own = challenge.attempt_of(viewer)
    has_played = viewer == challenge.sender or (own is not None and not own.running)
    target = challenge.target
    fields: Fields = {
        "code": challenge.code,
        "player": challenge.sender,
        "name": names[challenge.sender],
        **asdict(target),
        "preset": target.board.preset,
        "sent_at": challenge.sent_at,
        "expires_at": challenge.expires_at,
        "attempts": [
            _attempt_fields(attempt, names[attempt.player]) | ({"game": attempt.game} if has_played else {})
            for attempt in attempts
            if attempt.player in names
        ],
    }
    if viewer:
        fields["yours"] = viewer == challenge.sender
        fields["attempt"] = own and _attempt_fields(own, names.get(viewer, "")) | {"game": own.game}
    if has_played:
        fields |= {"game": challenge.game, "seat": challenge.seat}
    return fields


def _attempt_fields(attempt: Attempt, name: str) -> Fields:
    return {
        "player": attempt.player,
        "name": name,
        "at": attempt.at,
        "status": attempt.status,
        "time_ms": attempt.time_ms,
        "progress": attempt.progress,
        "outcome": attempt.outcome,
        "answered": attempt.answered,
    }
