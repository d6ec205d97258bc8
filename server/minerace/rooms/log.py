"""A room as its stored log: a checkpoint, then batches of records.

Restoring applies each record through the function that applied it in play.
"""

from collections.abc import Callable
from typing import Final

import msgspec

from minerace.protocol.unknown import Unknown
from minerace.rooms.log_records import Moved, Overtaken, Record, Said, Ticked
from minerace.rooms.people import chat
from minerace.rooms.play import moves, race_clock
from minerace.rooms.room import Room
from minerace.rooms.state import State
from minerace.rooms.steps import Steps, at_once

# Moves are bounded per round, but chat is not.
_RECORDS_PER_CHECKPOINT: Final = 5000

_encode: Final = msgspec.msgpack.Encoder().encode
_decode_state = msgspec.msgpack.Decoder(State).decode
_decode_records = msgspec.msgpack.Decoder(list[Record]).decode


def checkpoint(room: Room) -> bytes:
    data = _encode(room.state)
    return room.unknown.added_to(data) if room.unknown else data


def take_entry(room: Room) -> tuple[bytes, bool] | None:
    """What must be stored before the latest changes are shown, and whether it replaces the whole log."""
    records = room.records
    room.records_since_checkpoint += len(records)
    if room.needs_checkpoint or room.records_since_checkpoint > _RECORDS_PER_CHECKPOINT:
        room.needs_checkpoint = False
        room.records_since_checkpoint = 0
        entry = checkpoint(room), True
    elif records:
        entry = _encode(records), False
    else:
        return None
    records.clear()
    return entry


def restore(entries: list[bytes], now: int, secret: Callable[[], str], move_limit: int | None = None) -> Room:
    return at_once(restoring(entries, now, secret, move_limit))


def restoring(
    entries: list[bytes], now: int, secret: Callable[[], str], move_limit: int | None
) -> Steps[Room]:
    room = Room(_decode_state(entries[0]), now, secret, move_limit)
    yield
    room.unknown = Unknown.between(entries[0], _encode(room.state))
    yield from room.laying_out()
    for entry in entries[1:]:
        for record in _decode_records(entry):
            room.records_since_checkpoint += 1
            match record:
                case Moved():
                    yield from moves.prepare(room, record.seat, record.kind, record.cell)
                    moves.apply(room, record)
                case Overtaken():
                    room.state.seats[record.seat].n = record.n
                case Ticked():
                    race_clock.run_until(room, record.at)
                case Said():
                    chat.apply(room, record.line)
            room.changed_cells.clear()
            yield
    room.new_lines.clear()
    return room
