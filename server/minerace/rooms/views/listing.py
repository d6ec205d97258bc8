"""A room's entry among the live games, and how worth watching it is."""

from minerace.rooms.room import Room
from minerace.rooms.views.public import Fields

_LISTED_ROOM_FIELDS = (
    *("id", "mode", "phase", "round", "width", "height", "mines", "preset"),
    *("no_guess", "spectators", "rated", "title", "watchers", "teams", "tournament"),
)


def listing(room: Room, fields: Fields, seats: list[Fields]) -> Fields | None:
    """From fields that were already shown. None if the room is not listed."""
    if not fields["listed"] or not any(seat["player"] and seat["online"] for seat in seats):
        return None
    entry = {name: fields[name] for name in _LISTED_ROOM_FIELDS}
    entry["interest"] = _interest(room)
    entry["seats"] = [
        {name: seat[name] for name in ("name", "status", "progress", "level")}
        | {"team": seat["team" if seat["round_team"] is None else "round_team"]}
        for seat in seats
        if not seat["left"] and not (seat["sitting_out"] and seat["status"] == "waiting")
    ]
    return entry


def _interest(room: Room) -> int:
    """Running beats idle, a race beats solo, and a close race near its end beats the rest."""
    state = room.state
    if state.settings.spectators == "off":
        return 0
    if state.phase not in ("countdown", "playing") or room.round.starts_at is None:
        return 1
    leaders = sorted((room.progress(number) for number in room.fields if room.can_move(number)), reverse=True)
    score = 100 + leaders[0] // 2 if leaders else 100
    if len(leaders) > 1:
        score += 200 + 100 - (leaders[0] - leaders[1]) + 5 * min(len(leaders), 10)
    people = sum(not seat.bot for seat in room.online_players())
    return score + 50 * min(people, 4) + 50 * room.facts.rated + 5 * min(room.watchers, 20)
