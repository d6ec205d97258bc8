"""Room chat, and keeping it from those who are still racing."""

from minerace.rooms.people import names
from minerace.rooms.room import Room, Said
from minerace.rooms.state import Line, Person

LINES_SHOWN = 30


def say(room: Room, person: Person, seat: int | None, text: str, now: int) -> None:
    state = room.state
    aside = state.round_number if room.racing and not room.can_move(seat) else None
    number = state.chat[-1].id + 1 if state.chat else 1
    name = person.name if seat is None else names.shown(room, to_racers=aside is None)[seat]
    line = Line(number, seat, person.player, name, text, now, aside)
    room.records.append(Said(line))
    apply(room, line)


def apply(room: Room, line: Line) -> None:
    state = room.state
    state.chat.append(line)
    # Asides must not push out what the racers still have on their screens.
    kept = {each.id for racer in (True, False) for each in readable(room, racer)}
    state.chat = [each for each in state.chat if each.id in kept]
    room.new_lines.append(line)


def may_read(room: Room, line: Line, racer: bool) -> bool:
    return not racer or line.aside_in_round != room.state.round_number


def readable(room: Room, racer: bool) -> list[Line]:
    return [line for line in room.state.chat if may_read(room, line, racer)][-LINES_SHOWN:]
