"""Pointing at a cell for one's team, and who may address a team at all."""

from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import Point
from minerace.protocol.wire import OK, Reply
from minerace.rooms.play import moves
from minerace.rooms.room import Room
from minerace.rooms.state import Seat

_NO_TEAM = Refusal("not_allowed", "You have no team here.")
_NOT_IN_PLAY = Refusal("wrong_phase", "You can only reach your team while its board is in play.")


def why_not_to_team(room: Room, seat: Seat | None) -> Refusal | None:
    """Anyone whose board is not in play may have seen the others."""
    if seat is None or seat.team is None:
        return _NO_TEAM
    return None if room.can_move(seat.number) else _NOT_IN_PLAY


def point(room: Room, seat: Seat, request: Point) -> Reply:
    if refusal := why_not_to_team(room, seat):
        return refusal
    if request.round not in (None, room.state.round_number):
        return moves.WRONG_ROUND
    if request.cell >= room.state.settings.board.cells:
        return moves.off_the_board(room, request.cell)
    room.points[seat.number] = request.cell
    return OK
