"""Beginning and ending rounds."""

from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Start
from minerace.protocol.wire import OK, Reply
from minerace.rooms import seating, settings
from minerace.rooms.play import boards, race_clock, runs, solo, standings
from minerace.rooms.room import Room, Work
from minerace.rooms.state import Placement, Round, Run, Settings
from minerace.rules.layout import Layout

AWAY_MS = 30_000
"""Longer than a reload or a tunnel. Past it a seat sits rounds out, stops being host, and forfeits a duel."""

_QUICK_PLANS = 4


def start(room: Room, request: Start, now: int) -> Reply | Work:
    if room.racing:
        return Refusal("wrong_phase", "A round is already running.")
    chosen = _chosen(room, request)
    if isinstance(chosen, Refusal):
        return chosen
    rules = room.state.settings
    if isinstance(chosen, Layout):
        rules = replace(rules, board=chosen.board)
    elif not rules.board.has_safe_start:
        return Refusal("no_board", f"A board of {rules.board} leaves no room for a safe start.")
    if refusal := settings.check_fits(room, rules.board):
        return refusal
    source = chosen or room.secret()
    new = Round(room.secret(), source if isinstance(source, str) else None, chosen is not None, [], {})
    if not room.solo:
        return _prepare_race(room, rules, source, new, now)
    new.placements = [Placement.of(source)] if isinstance(source, Layout) else []
    new.runs = {solo.SEAT: Run()}
    _begin(room, rules, new)
    return OK


def end(room: Room, now: int) -> Reply:
    if not room.racing:
        return Refusal("wrong_phase", "No round is running.")
    if room.state.phase == "countdown":
        race_clock.open_boards(room, now)
    if room.racing:
        runs.finish(room, now)
    room.changed()
    return OK


def _chosen(room: Room, request: Start) -> str | Layout | Refusal | None:
    """The seed or layout that someone chose for this round, if any."""
    state = room.state
    given = settings.read_layout(request) or request.seed or None
    if state.challenge:
        if given is not None:
            return Refusal("not_allowed", "The board of a challenge cannot change.")
        return state.challenge.placement.on(state.settings.board)
    if request.retry:
        if given is not None:
            return Refusal("bad_request", "`retry` cannot go with `seed` or `layout`.")
        if state.phase != "finished":
            return Refusal("wrong_phase", "Only a finished board can be played again.")
        return room.round.placements[-1].on(state.settings.board)
    if given is None and state.next_placement:
        return state.next_placement.on(state.settings.board)
    return given or state.next_seed


def _prepare_race(room: Room, rules: Settings, source: str | Layout, new: Round, now: int) -> Work:
    state = room.state
    racers = [seat for seat in room.present_seats() if now - room.away_since.get(seat.number, now) < AWAY_MS]
    levels = {seat.number: seat.level for seat in racers if seat.level}

    def count_down(prepared: boards.RaceBoard | None, now: int) -> Reply:
        if prepared is None:
            return boards.no_board(rules)
        layout, plans = prepared
        for seat in racers:
            plan = state.challenge.moves if state.challenge and seat.ghost else plans.get(seat.number, [])
            new.runs[seat.number] = Run(plan=plan[::-1])
        new.placements = [Placement.of(layout)]
        new.starts_at = now + rules.countdown_ms
        new.ends_at = new.starts_at + rules.time_limit_ms
        _begin(room, rules, new)
        race_clock.tick(room, now)
        return OK

    quick = rules.board.preset is not None and len(levels) <= _QUICK_PLANS
    return Work(boards.prepare_race, (rules, source, levels, new.nonce), count_down, quick)


def _begin(room: Room, rules: Settings, new: Round) -> None:
    state = room.state
    seating.clear_round(room)
    if state.series_over:
        standings.reset_series(room)
    for seat in state.seats.values():
        seat.ready = False
    state.settings, state.round = rules, new
    state.round_number += 1
    state.next_seed = state.next_placement = None
    state.phase = "playing" if room.solo else "countdown"
    room.lay_out()
    room.changed()
