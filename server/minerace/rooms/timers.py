"""When a room must act without being asked, and what it then does."""

from minerace.protocol.requests import Start
from minerace.rooms import rounds
from minerace.rooms.modes.mode import Step
from minerace.rooms.people import seating
from minerace.rooms.play import pauses, race_clock, runs, standings
from minerace.rooms.room import Room, Work
from minerace.rooms.state import AWAY_MS

_RESULT_SHOWN_MS = 12 * 3_600_000


def next_at(room: Room) -> int | None:
    step = _next_step(room)
    times = [race_clock.next_at(room), _host_lapses_at(room), step and step.at, room.state.next_round_at]
    return min((at for at in times if at is not None), default=None)


def advance(room: Room, now: int) -> Work | None:
    race_clock.tick(room, now)
    if (lapses_at := _host_lapses_at(room)) is not None and lapses_at <= now:
        room.state.host = seating.next_host(room, room.online_players())
        room.changed()
    while (step := _next_step(room)) and step.at <= now:
        if step.action == "forfeit":
            seating.forfeit(room, step.seats, step.why, now)
        elif step.action == "end":
            runs.finish(room, "idle", now)
            room.changed()
        elif step.action == "decide":
            room.mode.decide(room.state, step.seats)
            room.changed()
        elif step.action == "call_off":
            room.closed = "no_show"
        elif isinstance(work := rounds.start(room, Start(0), now), Work):
            return work
        else:
            room.closed = "no_board"
    return rounds.start_unasked(room, now) if break_is_over(room, now) else None


def break_is_over(room: Room, now: int) -> bool:
    due = room.state.next_round_at
    return due is not None and due <= now and not room.unsettled


def recover(room: Room, alive_at: int, now: int) -> None:
    """Bring a restored room up to date. `alive_at` is when it last had a working owner."""
    stopped_at = max(alive_at, room.state.at)
    pauses.interrupt(room, stopped_at)
    # Time out of memory is no outage, and nor is any without players: nobody was kept from playing.
    if room.away_since and not room.state.away_when_unloaded:
        race_clock.make_up_for_outage(room, now - stopped_at)
    state = room.state
    state.at = max(now, stopped_at)
    room.mode.recover(state, now)
    if _is_another_night(room, now):
        seating.clear_round(room)
        for seat in state.seats.values():
            seat.ready = False
        room.changed()
    if state.settings.series and state.series_id is None:  # A node of format 1 has had the room.
        standings.name_series(state, state.round_number + (not room.racing and not state.series_played))
        room.changed()


def wake_at(room: Room) -> int | None:
    """When a room that is out of memory must be restored though nobody asks, so that its round is archived."""
    step = _next_step(room)
    times = [room.round.ends_at if room.racing else None, step and step.at, room.state.next_round_at]
    return min((at for at in times if at is not None), default=None)


def prepare_to_unload(room: Room) -> None:
    if room.state.away_when_unloaded != room.away_since:
        room.state.away_when_unloaded = dict(room.away_since)
        room.changed()


def _is_another_night(room: Room, now: int) -> bool:
    """A weekly game opens on its lobby, not on last week's boards, whose replay it may outlive."""
    state = room.state
    if not state.settings.title or state.phase != "finished" or room.unsettled:
        return False
    return now - (room.round.finished_at or now) >= _RESULT_SHOWN_MS


def _host_lapses_at(room: Room) -> int | None:
    host = room.state.host
    if host is None or host not in room.away_since or not room.online_players():
        return None
    return room.away_since[host] + AWAY_MS


def _next_step(room: Room) -> Step | None:
    return None if room.closed else room.mode.next_step(room.state, room.away_since)
