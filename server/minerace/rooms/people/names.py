"""The names that seats go by. A name could pass a hint, so racers are shown none that was typed by a non-racer."""

from collections.abc import Mapping

from minerace.protocol.text import told_apart
from minerace.rooms.room import Room
from minerace.rooms.state import Seat
from minerace.rules.game import Game, GameSeat

NEWCOMER = "Newcomer"


def rename(room: Room, seat: Seat, name: str) -> None:
    if name == (seat.next_name or seat.name):
        return
    if room.racing and (seat.ghost or not room.can_move(seat.number)):
        seat.next_name = name
    else:
        seat.name, seat.next_name = name, None
    room.changed()


def shown(room: Room, *, to_racers: bool = False) -> dict[int, str]:
    """By seat. A ghost is marked as one, so it may bear the name of the player beside it."""
    seats = room.state.seats.values()
    names = {seat.number: seat.name if to_racers else seat.next_name or seat.name for seat in seats}
    living = [seat.number for seat in seats if not seat.ghost]
    return names | dict(zip(living, told_apart([names[number] for number in living]), strict=True))


def owner(seat: Seat | GameSeat) -> str | None:
    """The player whose name a seat bears. A computer racer has none."""
    return seat.player or seat.ghost_of


def update_game(game: Game, names: Mapping[str, str]) -> None:
    """Give a finished game's seats the names that their players have now."""
    for seat in game.seats:
        seat.name = names.get(owner(seat) or "", seat.name)
    living = [seat for seat in game.seats if not seat.ghost]
    for seat, name in zip(living, told_apart([seat.name for seat in living]), strict=True):
        seat.name = name
