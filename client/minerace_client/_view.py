"""What a client knows of a room: a snapshot with the deltas folded in.

The fields are those of protocol.md. Ones that a newer server adds are dropped.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

# 0 to 8 are open cells.
COVERED = 9
FLAG = 10
SHOWN_MINE = 11
HIT_MINE = 12
WRONG_FLAG = 13

_CHAT_LINES = 30

Message = dict[str, Any]


@dataclass(slots=True, kw_only=True)
class Room:
    id: str = ""
    mode: str = "race"
    phase: str = "waiting"
    round: int = 0
    width: int = 0
    height: int = 0
    mines: int = 0
    preset: str | None = None
    no_guess: bool = False
    listed: bool = True
    spectators: str = "live"
    on_mine: str = "out"
    countdown_ms: int | None = None
    time_limit_ms: int | None = None
    locked: bool = False
    series: dict[str, Any] | None = None
    host: int | None = None
    watchers: int = 0
    rated: bool = False
    challenge: dict[str, Any] | None = None
    day: str | None = None
    tournament: str | None = None
    match: dict[str, Any] | None = None
    known: bool = False
    next_known: bool = False
    start: int | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    commitment: str | None = None
    seed: str | None = None
    game: str | None = None
    ended: str | None = None
    capacity: int | None = None
    instant: bool = False
    next_instant: bool = False
    chosen: bool = False
    retry: bool = False
    title: str | None = None
    cutoff_ms: int = 60_000
    auto_start_ms: int = 0
    handicaps: str = "off"
    next_round_at: int | None = None
    held: bool = False
    organiser: int | None = None
    teams: int = 0
    team_scores: list[int] | None = None

    def neighbours(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.width)
        return [
            y * self.width + x
            for y in range(max(row - 1, 0), min(row + 2, self.height))
            for x in range(max(column - 1, 0), min(column + 2, self.width))
            if (x, y) != (column, row)
        ]


@dataclass(slots=True, kw_only=True)
class Seat:
    seat: int = 0
    player: str | None = None
    name: str = ""
    online: bool = False
    status: str = "waiting"
    progress: int = 0
    frozen_until: int | None = None
    time_ms: int | None = None
    rank: int | None = None
    assisted: bool = False
    bot: bool = False
    level: int | None = None
    ghost: bool = False
    left: bool = False
    ready: bool = False
    score: int = 0
    rating: float | None = None
    rating_change: float | None = None
    cells: bytearray | None = None
    stopped: str | None = None
    ranked: dict[str, Any] | None = None
    unranked: str | None = None
    sitting_out: bool = False
    delay_ms: int = 0
    round_delay_ms: int | None = None
    opens_at: int | None = None
    team: int | None = None
    round_team: int | None = None
    opened: int | None = None
    last_cell: int | None = None


@dataclass(slots=True, kw_only=True)
class ChatLine:
    id: int = 0
    seat: int | None = None
    name: str = ""
    text: str = ""
    at: int = 0
    team: bool = False


@dataclass(slots=True, kw_only=True)
class View:
    """A room as this connection may see it. Deltas change it in place; a snapshot makes a new one."""

    room: Room
    seats: dict[int, Seat]
    """By seat number."""
    chat: list[ChatLine]
    me: Seat | None
    """Your own of `seats`, or None for a watcher."""
    invite: str | None
    layout: list[int] | None = None
    """The cells of your mines, in an instant game."""

    def on_board_with(self, seat: Seat) -> list[Seat]:
        """All who play that seat's board in the round on show, itself included."""
        if seat.round_team is None:
            return [seat]
        return [other for other in self.seats.values() if other.round_team == seat.round_team]

    def cells_of(self, seat: Seat) -> bytearray | None:
        """The board that a seat plays. A shared one comes under only one of its seats."""
        return next((other.cells for other in self.on_board_with(seat) if other.cells is not None), None)


def view_of(snapshot: Message) -> View:
    seats = {fields["seat"]: filled(Seat(), fields) for fields in snapshot["seats"]}
    for seat in seats.values():
        seat.cells = None if seat.cells is None else bytearray(seat.cells)
    you = snapshot.get("you") or {}
    chat = [filled(ChatLine(), line) for line in snapshot.get("chat") or ()]
    room = filled(Room(), snapshot["room"])
    return View(
        room=room,
        seats=seats,
        chat=chat,
        me=seats.get(you.get("seat")),
        invite=you.get("invite"),
        layout=you.get("layout"),
    )


def fold(view: View, event: Message) -> None:
    kind = event.get("e")
    seat = view.seats.get(event["seat"]) if kind in ("cells", "seat") else None
    if kind == "cells" and seat and seat.cells is not None:
        for cell, value in event["set"]:
            seat.cells[cell] = value
    elif kind == "seat" and seat:
        filled(seat, event)
    elif kind == "room":
        filled(view.room, event)
    elif kind == "chat" and all(line.id != event["id"] for line in view.chat):
        view.chat.append(filled(ChatLine(), event))
        del view.chat[:-_CHAT_LINES]


_Part = TypeVar("_Part", bound="DataclassInstance")


def filled(part: _Part, fields: Message) -> _Part:
    for name in fields.keys() & part.__dataclass_fields__.keys():
        setattr(part, name, fields[name])
    return part
