"""Room chat, and keeping it from those who are still racing."""

from minerace.rooms.log_records import Said
from minerace.rooms.people import names
from minerace.rooms.room import Room
from minerace.rooms.state import Line, Person

LINES_SHOWN = 30


def say(room: Room, person: Person, seat: int | None, text: str, now: int, *, to_team: bool = False) -> None:
    state = room.state
    aside = state.round_number if room.racing and not room.can_move(seat) else None
    number = state.chat[-1].id + 1 if state.chat else 1
    name = person.name if seat is None else names.shown(room, to_racers=aside is None)[seat]
    member = room.member(seat) if to_team else None
    line = Line(number, seat, person.player, name, text, now, aside, member.team if member else None)
    room.records.append(Said(line))
    apply(room, line)


def apply(room: Room, line: Line) -> None:
    state = room.state
    state.chat.append(line)
    # A line must not push out what those who may not read it still have on their screens.
    kept = {each.id for racer in (True, False) for each in readable(room, racer, None)}
    for team in {each.team for each in state.chat} - {None}:
        kept.update([each.id for each in state.chat if each.team == team][-LINES_SHOWN:])
    state.chat = [each for each in state.chat if each.id in kept]
    room.new_lines.append(line)


def may_read(room: Room, line: Line, racer: bool, team: int | None) -> bool:
    if line.team is not None:
        return line.team == team
    return not racer or line.aside_in_round != room.state.round_number


def readable(room: Room, racer: bool, team: int | None) -> list[Line]:
    return [line for line in room.state.chat if may_read(room, line, racer, team)][-LINES_SHOWN:]
