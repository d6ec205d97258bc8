"""What is said of a finished round. The browser says the same, in web/parts/results/result-words.js."""

from collections.abc import Mapping
from dataclasses import replace

from minerace_client import Room, Seat, View
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.teams import Team, by_team, shares
from minerace_client.terminal.text import counted, ordinal, plain, sentences

_MOST_NAMED = 3
_PRACTICE = "This was practice, so it does not count for the series."
_ENDINGS = {
    "host": "The host ended the round.",
    "time_limit": "Time ran out.",
    "idle": "Nobody was moving, so the game ended.",
}
_DEPARTURES: dict[str | None, str] = {
    "left": "left",
    "removed": "got removed",
    "away": "stayed away too long",
    "withdrawn": "dropped out of the tournament",
}
_UNRANKED = {
    "known": "the board could be known beforehand",
    "instant": "instant practice sends the mines to the player",
    "custom_board": "only the preset sizes have leaderboards",
    "easy_board": "the board took fewer than 5 clicks to clear",
    "computer_racers": "a computer racer took part",
    "head_start": "the round had head starts",
    "shared_board": "the board was shared, so the time is nobody’s own",
    "assisted": "an undo or a hint was used",
    "hit_mine": "a mine was hit on the way",
    "not_first": "watchers could see the winner’s board, so only the first clear counts",
}


def result_words(view: View) -> tuple[str, str]:
    """A headline, and the sentences that explain it."""
    mode = mode_of(view.room)
    if not mode.shared:
        return _race_words(view)
    players = {number: seat for number, seat in view.seats.items() if seat.rank}
    if not mode.teams and len(players) < 2:
        return _race_words(replace(view, seats=players))
    me = view.me if view.me and view.me.rank else None
    raced = by_team(replace(view, me=me))
    headline, detail = _race_words(raced) if mode.teams else _together_words(raced)
    return headline, sentences(detail, _share_words(view.on_board_with(me), me) if me else "")


def _together_words(raced: View) -> tuple[str, str]:
    board, ending = raced.seats[0], _ENDINGS.get(raced.room.ended or "", "")
    if board.status == "won":
        return f"Cleared together in {_time(board)}", ending
    gone = "Nobody stayed to the end." if board.stopped in _DEPARTURES else ""
    why = "A mine ended it." if board.stopped == "mine" else gone
    return f"Together {'you' if raced.me else 'they'} got to {plain(board.progress)}%", sentences(ending, why)


def _share_words(members: list[Seat], me: Seat) -> str:
    if len(members) < 2 or me.opened is None or not any(it.opened for it in members):
        return ""
    return f"Your share: {counted(me.opened, 'cell')}, {shares(members)[me.seat]}%."


def _race_words(view: View) -> tuple[str, str]:
    room, me, seats = view.room, view.me, list(view.seats.values())
    racers = sorted((seat for seat in seats if seat.rank), key=lambda seat: seat.rank or 0)
    if not racers:
        return "The round is over", ""
    headline, how = _round_words(racers, me)
    ending = _ENDINGS.get(room.ended or "", "")
    if not room.series or not room.series["over"] or room.retry:
        place = _place_words({it.seat: it.rank for it in racers}, me)
        return headline, sentences(ending, how, place, _PRACTICE if room.series and room.retry else "")
    seats = [it for it in seats if takes_part(it)]
    places = {it.seat: 1 + sum(other.score > it.score for other in seats) for it in seats}
    champions = [it for it in seats if places[it.seat] == 1]
    champions.sort(key=lambda it: (not it.rank, it.rank, it.name))
    last = [how] if racers[0].status == "won" and how else [f"{headline}.", ending, how]
    detail = sentences(_place_words(places, me), "Last round:", *last)
    if len(champions) == 1:
        return f"{_wins(champions[0], me)} the series", detail
    best = champions[0].score
    score = f"{plain(best)} {'win' if room.series['kind'] == 'wins' else 'point'}{'s' * (best != 1)}"
    return "The series is tied", f"{_listed(champions, me)} have {score} each. {detail}"


def takes_part(seat: Seat) -> bool:
    """Whoever only sits out has no place in a series."""
    return bool(not seat.sitting_out or seat.score or seat.rank)


def unranked_text(room: Room, seat: Seat) -> str:
    """Why a time is not ranked, or "" if nothing says that it is not."""
    if seat.status != "won" or seat.ranked:
        return ""
    # An older server gives no reason, but these two can be seen.
    reason = seat.unranked or ("known" if room.known else "assisted" if seat.assisted else None)
    if not reason:
        return ""
    return f"Unranked: {_UNRANKED[reason]}." if reason in _UNRANKED else "Unranked."


def _round_words(racers: list[Seat], me: Seat | None) -> tuple[str, str]:
    first, *others = racers
    who, reached = _named(first, me), f"{plain(first.progress)}%"
    if first.status == "won":
        cleared = f"{who} cleared it in {_time(first)}"
        return (_wins(first, me), f"{cleared}.") if others else (cleared, "")
    if not others:
        return f"{who} got to {reached}", ""
    # Only by going does a racer rank below someone who did worse, whether or not the server says so.
    gone = [it for it in others if it.stopped in _DEPARTURES or it.progress > first.progress]
    stayed = [it for it in others if it not in gone]
    nobody = f"Nobody{' who stayed' * any(it.status == 'won' for it in others)} cleared the board."
    if first.stopped in _DEPARTURES:
        return "Nobody stayed to the end", ""
    if not stayed:
        went = f"{_named(gone[0], me)} {_DEPARTURES.get(gone[0].stopped, 'did not stay')}."
        return _wins(first, me), went if len(gone) == 1 else "Nobody else stayed to the end."
    if len(level := [it for it in racers if it.rank == first.rank]) > 1:
        return "It’s a tie", f"{nobody} {_listed(level, me)} are level at {reached}."
    if stayed[0].progress == first.progress:
        return f"{who} came first", f"{nobody} A tie-break decided, at {reached} each."
    if any(it.progress >= first.progress for it in gone):
        return f"{who} came first", f"{nobody} {reached} was the best of those who stayed."
    return f"{who} got furthest", f"{nobody} The best was {reached}."


def _place_words(places: Mapping[int, int | None], me: Seat | None) -> str:
    own = places.get(me.seat) if me else None
    if not own or own == 1:
        return ""
    shared = list(places.values()).count(own) > 1
    return f"{_you(me)} shared {ordinal(own)} place." if shared else f"{_you(me)} came {ordinal(own)}."


def _time(seat: Seat) -> str:
    return f"{(seat.time_ms or 0) // 10 / 100:.2f} s"


def _you(me: Seat | None) -> str:
    return "Your team" if isinstance(me, Team) else "You"


def _named(seat: Seat, me: Seat | None) -> str:
    return _you(me) if seat is me else plain(seat.name)


def _wins(seat: Seat, me: Seat | None) -> str:
    return "You win" if seat is me and not isinstance(me, Team) else f"{_named(seat, me)} wins"


def _listed(seats: list[Seat], me: Seat | None) -> str:
    if len(seats) > _MOST_NAMED:
        everyone = f"{len(seats)} {'teams' if isinstance(seats[0], Team) else 'racers'}"
        return f"{_you(me)} and {len(seats) - 1} others" if me in seats else everyone
    *names, last = (_named(it, me) for it in sorted(seats, key=lambda it: it is not me))
    return f"{', '.join(names)} and {last}"
