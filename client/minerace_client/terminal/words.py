"""What the screen says about a room. All of it is `Text`, so no name is ever read as markup."""

from rich.text import Text

from minerace_client import Room, Seat, View
from minerace_client.terminal.bracket.words import match_name, score_text
from minerace_client.terminal.modes import mines_freeze, mode_of
from minerace_client.terminal.palette import ACCENT, BAD, GOOD, QUIET
from minerace_client.terminal.results import result_words, unranked_text
from minerace_client.terminal.teams import team_name
from minerace_client.terminal.text import board_name, delay_text, duration, plain

_CLOSING_MS = 60_000


def title(view: View) -> Text:
    room = view.room
    facts = [
        _match(view),
        board_name(room.preset, room.width, room.height, room.mines),
        "no-guess" if room.no_guess else "",
        "mines freeze" if mines_freeze(room) else "",
        "known board, unranked" if room.known else "",
        f"{room.watchers} watching" if room.watchers else "",
    ]
    return Text.assemble(
        (plain(room.title or (room.match or {}).get("title") or mode_of(room).title), "bold"),
        *(f" · {fact}" for fact in facts if fact),
    )


def _match(view: View) -> str:
    """The score is the player's first."""
    if not (match := view.room.match):
        return ""
    scores = score_text([seat.score for seat in view.seats.values()], view.me.seat if view.me else 0)
    name = match_name(match["round"], match["rounds"])
    return f"{name} {scores}" if match["best_of"] > 1 else name


def clock(room: Room, seat: Seat, now: int) -> str:
    if seat.time_ms is not None:
        return duration(seat.time_ms)
    running = room.phase == "playing" and room.starts_at is not None and seat.status != "waiting"
    return duration(now - (room.starts_at or 0) if running else 0, decimals=0)


def headline(view: View, now: int) -> Text:
    """What is happening, and what the player can do about it."""
    room, me = view.room, view.me
    if me and me.opens_at:
        opens = f"Your board opens in {_seconds(me.opens_at, now)}"
        return Text.assemble(
            (opens, f"bold {ACCENT}"), f", {delay_text(me.round_delay_ms or 0)} after the start."
        )
    if room.phase == "countdown":
        return Text(f"Starting in {_seconds(room.starts_at, now)}", f"bold {ACCENT}")
    if room.phase == "paused":
        return Text("Paused. P goes on." if me else "Paused.", ACCENT)
    if me and mode_of(room).own_clock:
        return _solo_headline(room, me)
    if room.phase in ("waiting", "finished"):
        wait = _break(view, now)
        return Text.assemble(
            _result(view), _own_team(view), *(("\n", wait) if wait else (_next_round(view),))
        )
    cut_off = room.cutoff_ms and any(seat.status == "won" for seat in view.seats.values())
    closing = room.ends_at is not None and (cut_off or room.ends_at - now <= _CLOSING_MS)
    ending = (f" The round ends in {_seconds(room.ends_at, now)} s." if closing else "", ACCENT)
    another = " N finds another duel." if mode_of(room).rated else ""
    mine = {
        "frozen": (f"Mine! Frozen for {_seconds(me.frozen_until if me else 0, now)} s.", BAD),
        "lost": ("Mine! Your opponent plays on." if room.match else f"You are out.{another}", BAD),
        "won": (f"Cleared! The others are still racing.{another}", GOOD),
        "waiting": ("You are sitting out." if me and me.sitting_out else "You are in the next round.", QUIET),
    }
    if room.match and any(seat.stopped == "mine" for seat in view.seats.values()):
        mine["playing"] = ("Your opponent hit a mine. Get further, and keep moving.", ACCENT)
    if me and mode_of(room).shared:
        mine["lost"] = ("Your team is out.", BAD)
        if mode_of(room).teams and not me.sitting_out:
            mine["waiting"] = (f"You’re in {team_name(me.team or 0)} from the next round.", QUIET)
    return Text.assemble(mine.get(me.status, "") if me else "", ending)


def chat(view: View) -> Text:
    return Text("\n").join(
        Text.assemble(("[team] " * it.team, GOOD), (plain(it.name), QUIET), " ", plain(it.text))
        for it in view.chat
    )


def _solo_headline(room: Room, me: Seat) -> Text:
    if me.status == "won":
        cleared = (f"Cleared in {duration(me.time_ms or 0)}! ", GOOD)
        return Text.assemble(cleared, _ranking(room, me), "N plays again.")
    if me.status == "lost":
        return Text.assemble(("That was a mine.", BAD), " N for a new board, U to undo, G to retry.")
    if room.starts_at is None:
        if room.commitment:
            return Text("The first cell is always safe.", QUIET)
        if room.start is None:
            return Text("This layout may have a mine anywhere.", QUIET)
        return Text("Start on the selected cell.", QUIET)
    return Text("")


def _result(view: View) -> Text:
    if view.room.phase != "finished":
        return Text("")
    headline, detail = result_words(view)
    cleared = any(seat.rank == 1 and seat.status == "won" for seat in view.seats.values())
    return Text.assemble(
        f"Game {view.room.round:d}: " if view.room.match else "",
        (f"{headline}. ", f"bold {GOOD}" if cleared else "bold"),
        detail and f"{detail} ",
        _ranking(view.room, view.me) if view.me else "",
    )


def _ranking(room: Room, me: Seat) -> str:
    if me.ranked:
        counted = duration(me.ranked["time_ms"])
        return "Ranked. " if counted == duration(me.time_ms or 0) else f"Ranked as {counted}, with pauses. "
    return f"{why} " if (why := unranked_text(room, me)) else ""


def _own_team(view: View) -> str:
    me = view.me
    if not me or not mode_of(view.room).teams or me.sitting_out or me.team == me.round_team:
        return ""
    return f"You’re in {team_name(me.team or 0)}; M changes that. "


def _break(view: View, now: int) -> Text:
    """The wait for a round that starts by itself."""
    room, host = view.room, view.me and view.me.seat == view.room.host
    if room.next_round_at:
        wait = f"Next round in {_seconds(room.next_round_at, now)} s."
        return Text.assemble((wait, f"bold {ACCENT}"), " N starts it now, X holds it." if host else "")
    if room.held and room.auto_start_ms and room.series and room.series["played"] and not room.series["over"]:
        return Text.assemble(
            ("The next round is on hold.", ACCENT), " N starts it, X resumes." if host else ""
        )
    return Text("")


def _next_round(view: View) -> str:
    room, me = view.room, view.me
    if room.match:
        return ""
    if not me:
        return "Waiting for the round to start." if room.phase == "waiting" else ""
    if mode_of(room).sealed:
        return "The replay opens when the day is over."
    if mode_of(room).rated:
        change = f"Rating {me.rating_change:+.0f}. " if me.rating_change is not None else ""
        return f"{change}N finds another duel." if room.phase == "finished" else "Waiting for your opponent."
    if room.host == me.seat:
        bots = " B adds a computer racer." if mode_of(room).computers else ""
        if room.series and room.series["over"]:
            return "N starts a new series."
        if mode_of(room).one_board:
            return (
                "N starts another board." if room.round else f"N starts. Friends can also join later.{bots}"
            )
        return "N starts the next round." if room.round else f"N starts the race.{bots}"
    if me.sitting_out:
        return "You are sitting out. M brings you back."
    return "Ready. Waiting for the host." if me.ready else "Waiting for the host. Y says you are ready."


def _seconds(until: int | None, now: int) -> int:
    return max(1, -((now - (until or now)) // 1000))
