"""Stopping the clock, in a mode that allows it. Such a mode has one run."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.wire import OK, Reply
from minerace.rooms.play import moves, runs
from minerace.rooms.room import Room

_RUN = 0


def pause(room: Room, on: bool, now: int) -> Reply:
    if not room.facts.may_pause:
        return moves.NO_ASSISTANCE
    phase, run = room.state.phase, room.round.runs[_RUN]
    if phase == "finished":
        return Refusal("wrong_phase", "The game is over.")
    if on and phase == "playing":
        _stop(room, now, by_player=True)
    elif on:
        hold_pause(room)
    elif phase == "paused":
        if moves.out_of_moves(room, run):
            return moves.MOVE_LIMIT
        _resume(room, now)
    return OK


def interrupt(room: Room, at: int) -> None:
    """Pause a game under way whose player has lost the connection."""
    if room.facts.may_pause and room.state.phase == "playing" and room.round.starts_at is not None:
        _stop(room, at, by_player=False)


def hold_pause(room: Room) -> None:
    """The player has seen the game paused, so only they may resume it."""
    if room.state.phase == "paused" and not room.round.paused_by_player:
        room.round.paused_by_player = True
        room.changed()


def carry_on(room: Room, now: int) -> None:
    """Lift an interruption that the player never saw: their socket stayed open while the room moved."""
    if room.state.phase == "paused" and not room.round.paused_by_player:
        _resume(room, now)


def _stop(room: Room, at: int, by_player: bool) -> None:
    run = room.round.runs[_RUN]
    run.time_ms = runs.clock_ms(room, run, at)
    run.note(run.time_ms, "pause", None)
    room.round.paused_by_player = by_player
    room.state.phase = "paused"
    room.changed()


def _resume(room: Room, now: int) -> None:
    run = room.round.runs[_RUN]
    run.note(runs.clock_ms(room, run, now), "resume", None)
    runs.restart_clock(room, run, now)
    room.changed()
