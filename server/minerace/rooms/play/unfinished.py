"""A board that was begun, and that its player may never finish. A race has none: its clock ends it."""

import hashlib
from typing import NamedTuple

from minerace.rooms.room import Room
from minerace.rules.board import Board


class Attempt(NamedTuple):
    """One go at one board. After an undone loss it ends in a second game."""

    key: bytes
    began_at: int


class Unfinished(NamedTuple):
    player: str
    seat: int
    attempt: Attempt
    mode: str
    board: Board
    no_guess: bool
    known: bool
    instant: bool
    assisted: bool
    time_ms: int
    """When the last safe cell was opened."""
    progress: int


def attempt_of(room: Room) -> Attempt | None:
    """None where a countdown began the round, which then can end only once."""
    current = room.state.round
    if room.facts.counts_down or current is None or current.first_reveal_at is None:
        return None
    return Attempt(hashlib.sha256(current.nonce.encode()).digest()[:8], current.first_reveal_at)


def board_in(room: Room) -> Unfinished | None:
    if room.state.phase == "finished" or (attempt := attempt_of(room)) is None:
        return None
    state, current = room.state, room.round
    number, run = next(iter(current.runs.items()))
    if (player := state.seats[number].player) is None:
        return None
    return Unfinished(
        player=player,
        seat=number,
        attempt=attempt,
        mode=state.mode,
        board=state.settings.board,
        no_guess=state.settings.no_guess and current.seed is not None,
        known=current.known,
        instant=current.instant,
        assisted=run.assisted,
        time_ms=run.reached_ms,
        progress=room.progress(number),
    )
