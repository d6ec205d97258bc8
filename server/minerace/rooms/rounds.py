"""Beginning and ending rounds."""

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Start
from minerace.protocol.wire import OK, Reply
from minerace.rooms import configuring
from minerace.rooms.event import delays
from minerace.rooms.people import seating
from minerace.rooms.play import boards, breaks, race_clock, runs, sharing, standings
from minerace.rooms.room import Room, Work
from minerace.rooms.state import Placement, Round, Run, Settings
from minerace.rules.layout import Layout

_QUICK_PLANS = 4


def start(room: Room, request: Start, now: int) -> Reply | Work:
    if room.racing:
        return Refusal("wrong_phase", "A round is already running.")
    if room.facts.hosts_events and not room.racers(now):
        return Refusal("wrong_phase", "Nobody would race: everyone is sitting out or away.")
    chosen = room.mode.next_board(room.state, request)
    if isinstance(chosen, Refusal):
        return chosen
    rules = room.state.settings
    if isinstance(chosen, Layout):
        rules = replace(rules, board=chosen.board)
    elif not rules.board.has_safe_start:
        return Refusal("no_board", f"A board of {rules.board} leaves no room for a safe start.")
    if refusal := configuring.check_fits(room, rules):
        return refusal
    source = chosen or room.mode.secret_seed(room.state) or room.secret()
    new = Round(room.secret(), source if isinstance(source, str) else None, chosen is not None, [], {})
    new.retry = bool(request.retry)
    room.mode.prepare_round(room.state, new)
    if room.facts.counts_down:
        return _prepare_race(room, rules, source, new, now)
    new.placements = [Placement.of(source)] if isinstance(source, Layout) else []
    new.runs = {number: Run() for number in room.state.seats}
    _begin(room, rules, new)
    return OK


def start_unasked(room: Room, now: int) -> Work | None:
    """The break is over. Whatever is in the way leaves the next round to the host."""

    def hold_if_refused(reply: Reply) -> Reply:
        if isinstance(reply, Refusal):
            hold(room)
        return OK

    expected = any(seat.player and not room.long_away(seat, now) for seat in room.present_seats())
    if not expected or not isinstance(work := start(room, Start(0), now), Work):
        hold(room)
        return None
    return Work(work.function, work.args, lambda made, at: hold_if_refused(work.finish(made, at)), work.quick)


def hold(room: Room) -> None:
    breaks.hold(room.state)
    room.changed()


def end(room: Room, now: int) -> Reply:
    if not room.racing:
        return Refusal("wrong_phase", "No round is running.")
    if room.state.phase == "countdown":
        race_clock.open_boards(room, now)
    if room.racing:
        runs.finish(room, "host", now)
    room.changed()
    return OK


def _prepare_race(room: Room, rules: Settings, source: str | Layout, new: Round, now: int) -> Work:
    state = room.state
    racers = room.racers(now)
    levels = {seat.number: seat.level for seat in racers if seat.level}
    shared = room.mode.teams(rules) > 0

    def count_down(prepared: boards.RaceBoard | None, now: int) -> Reply:
        if prepared is None:
            return boards.no_board(rules)
        layout, plans = prepared
        if shared:
            sharing.form_teams(new, racers, plans)
        else:
            for seat in racers:
                plan = plans.get(seat.number) or room.mode.recorded_moves(state, seat)
                new.runs[seat.number] = Run(plan=plan[::-1])
        delays.impose(room, rules, racers, new)
        new.placements = [Placement.of(layout)]
        new.starts_at = now + rules.countdown_ms
        new.ends_at = new.starts_at + rules.time_limit_ms
        _begin(room, rules, new)
        race_clock.tick(room, now)
        return OK

    quick = rules.board.preset is not None and len(levels) <= _QUICK_PLANS
    return Work(boards.prepare_race, (rules, source, levels, new.nonce, shared), count_down, quick)


def _begin(room: Room, rules: Settings, new: Round) -> None:
    state = room.state
    if state.series_over and not new.retry:
        standings.reset_series(room)
    breaks.end(state)
    seating.clear_round(room)
    for seat in state.seats.values():
        seat.ready = False
    state.settings, state.round = rules, new
    state.round_number += 1
    state.next_seed = state.next_placement = state.next_position = None
    state.phase = "countdown" if room.facts.counts_down else "playing"
    room.lay_out()
    room.changed()
