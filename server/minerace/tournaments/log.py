"""A tournament as its stored log, which is always one checkpoint. So it can be read without its lease."""

from msgspec import msgpack

from minerace.protocol.unknown import Unknown
from minerace.tournaments.formats import FORMATS
from minerace.tournaments.state import Tournament

_decode = msgpack.Decoder(Tournament).decode


def read(checkpoint: bytes) -> Tournament:
    """Raises `ValueError` for one that is damaged, or from a later release."""
    tournament = _decode(checkpoint)
    if tournament.terms.format not in FORMATS:
        raise ValueError(f"this release has no format {tournament.terms.format[:40]!r}")
    return tournament


def unknown_in(checkpoint: bytes) -> Unknown | None:
    return Unknown.between(checkpoint, write(read(checkpoint), None))


def write(tournament: Tournament, unknown: Unknown | None) -> bytes:
    data = msgpack.encode(tournament)
    return unknown.added_to(data) if unknown else data
