"""What anyone who may enter a room may know about it. No cell and no secret is read here."""

from msgspec.structs import asdict

from minerace.rooms.event import delays
from minerace.rooms.people import names
from minerace.rooms.room import Room
from minerace.rooms.state import Line, Seat
from minerace.rules.seeds import commitment

Fields = dict[str, object]

_HIDDEN: Fields = {"player": None, "name": "Opponent", "rating": None}


def room_fields(room: Room) -> Fields:
    state = room.state
    rules, current = state.settings, state.round
    next_known = room.mode.next_is_known(state)
    given = current.seed is None if current else state.next_placement is not None
    series = rules.series and {
        "id": state.series_id,
        "kind": rules.series.kind,
        "target": rules.series.target,
        "played": state.series_played,
        "over": state.series_over,
    }
    organiser = room.seat_of(state.organiser) if state.organiser else None
    # A solo player's first reveal is one of their cells, and those are not for every watcher.
    shows_start = current and state.phase != "countdown" and (given or room.facts.counts_down)
    return {
        "id": state.id,
        "mode": state.mode,
        "phase": state.phase,
        "round": state.round_number,
        "width": rules.board.width,
        "height": rules.board.height,
        "mines": rules.board.mines,
        "preset": rules.board.preset,
        "no_guess": rules.no_guess and not given,
        "listed": rules.listed,
        "spectators": rules.spectators,
        "on_mine": rules.on_mine,
        "countdown_ms": rules.countdown_ms,
        "time_limit_ms": rules.time_limit_ms,
        "locked": rules.locked,
        "title": rules.title,
        "cutoff_ms": rules.cutoff_ms,
        "auto_start_ms": rules.auto_start_ms,
        "handicaps": rules.handicaps,
        "series": series,
        "next_round_at": state.next_round_at,
        "held": state.held,
        "organiser": organiser.number if organiser else None,
        "teams": rules.teams,
        "team_scores": [state.team_scores.get(it, 0) for it in range(rules.teams)]
        if series and rules.teams
        else None,
        "host": state.host,
        "watchers": room.watchers,
        "rated": False,
        "challenge": None,
        "day": None,
        "tournament": None,
        "match": None,
        "known": current.known if current else next_known,
        "next_known": next_known,
        "start": room.layouts[0].start if shows_start else None,
        "starts_at": current and current.starts_at,
        "ends_at": current and current.ends_at,
        "commitment": commitment(current.seed) if current and current.seed else None,
        "seed": current.seed if current and room.mode.shows_secrets(state) else None,
        "game": current and current.game,
        "ended": current and current.ended,
        "retry": current is not None and current.retry,
        "capacity": room.capacity(),
        **room.mode.room_fields(state),
    }


def identity(seat: Seat, name: str) -> Fields:
    return {"player": seat.player, "name": name, "rating": seat.rating}


def all_seat_fields(room: Room) -> dict[int, Fields]:
    """With the names that racers may see."""
    shown = names.shown(room, to_racers=True) if room.mode.shows_players(room.state) else None
    delays_ms = delays.shown(room)
    return {
        number: _seat_fields(
            room, seat, identity(seat, shown[number]) if shown else _HIDDEN, delays_ms.get(number, 0)
        )
        for number, seat in room.state.seats.items()
    }


def _seat_fields(room: Room, seat: Seat, who: Fields, delay_ms: int) -> Fields:
    run, member = room.run_of(seat.number), room.member(seat.number)
    frozen_until = member.frozen_until if member else run and run.frozen_until
    closed = run is not None and run.status == "delayed"
    return {
        "seat": seat.number,
        **who,
        "online": seat.number not in room.away_since,
        "status": "frozen" if frozen_until else "playing" if closed else run.status if run else "waiting",
        "progress": room.progress(seat.number),
        "frozen_until": frozen_until,
        "time_ms": run and run.time_ms,
        "rank": run and run.rank,
        "assisted": run is not None and run.assisted,
        "bot": seat.bot,
        "level": seat.level,
        "ghost": seat.ghost,
        "left": seat.left,
        "ready": seat.ready,
        "sitting_out": seat.sitting_out,
        "delay_ms": delay_ms,
        "round_delay_ms": run and room.round.delays.get(seat.number, 0),
        "opens_at": room.round.opens_at(seat.number) if closed else None,
        "score": seat.score,
        "rating_change": seat.rating_change,
        "stopped": run and run.stopped,
        "ranked": asdict(run.ranked) if run and run.ranked else None,
        "unranked": run and run.unranked,
        "team": seat.team,
        "round_team": member.team if member else None,
        # In a round these two tell of the board, so `visibility` decides who gets them.
        "opened": None if member or seat.team is None else 0,
        "last_cell": None,
    }


def line_fields(line: Line) -> Fields:
    fields: Fields = {"id": line.id, "seat": line.seat, "name": line.name, "text": line.text, "at": line.at}
    return fields if line.team is None else fields | {"team": True}
