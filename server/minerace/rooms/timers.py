"""When a room must act without being asked, and what it then does."""

from minerace.protocol.requests import Start
from minerace.rooms import rounds, seating
from minerace.rooms.play import race_clock, solo
from minerace.rooms.play.runs import LAST_CALL_MS
from minerace.rooms.room import Room, Work
from minerace.rooms.rounds import AWAY_MS

NO_SHOW_MS = 10_000


def next_at(room: Room) -> int | None:
    times = [race_clock.next_at(room), _host_lapses_at(room), _duel_acts_at(room)]
    return min((at for at in times if at is not None), default=None)


def advance(room: Room, now: int) -> Work | None:
    state = room.state
    race_clock.tick(room, now)
    if _due(_host_lapses_at(room), now):
        state.host = seating.next_host(room, room.online_players())
        room.changed()
    if not _due(_duel_acts_at(room), now):
        return None
    if room.racing:
        for number, since in sorted(room.away_since.items(), key=lambda item: item[1]):
            if since + AWAY_MS <= now:
                seating.forfeit(room, number, now)
    elif len(room.online_players()) == 2:
        work = rounds.start(room, Start(0), now)
        assert isinstance(work, Work)
        return work
    else:
        room.closed = "no_show"
    return None


def recover(room: Room, alive_at: int, now: int) -> None:
    """Bring a restored room up to date. `alive_at` is when it last had a working owner."""
    stopped_at = max(alive_at, room.state.at)
    solo.interrupt(room, stopped_at)
    if not room.state.away_when_unloaded:  # Time out of memory is no outage: nobody was kept from playing.
        race_clock.make_up_for_outage(room, now - stopped_at)
    room.state.at = max(now, stopped_at)


def can_unload(room: Room, deserted_at: int) -> bool:
    """Whether a room that nobody is in may leave memory, to catch up with the clock if someone returns.

    Not while a rating or a winner's time depends on its round ending.
    """
    if room.state.rated:
        return room.state.phase == "finished"
    return not room.racing or (room.round.ends_at or 0) > deserted_at + LAST_CALL_MS


def prepare_to_unload(room: Room) -> None:
    if room.state.away_when_unloaded != room.away_since:
        room.state.away_when_unloaded = dict(room.away_since)
        room.changed()


def _due(at: int | None, now: int) -> bool:
    return at is not None and at <= now


def _host_lapses_at(room: Room) -> int | None:
    host = room.state.host
    if host is None or host not in room.away_since or not room.online_players():
        return None
    return room.away_since[host] + AWAY_MS


def _duel_acts_at(room: Room) -> int | None:
    """A rated duel starts when both have come, is called off if one does not, and is lost by staying away."""
    state = room.state
    if not state.rated or state.phase == "finished" or room.closed:
        return None
    if room.racing:
        return min(
            (since + AWAY_MS for seat, since in room.away_since.items() if room.can_move(seat)), default=None
        )
    if len(state.seats) == 2 and room.away_since:
        return min(room.away_since.values()) + NO_SHOW_MS
    return state.at
