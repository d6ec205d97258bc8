"""Putting seats on the boards that their teams share."""

from minerace.rooms.room import Room
from minerace.rooms.state import Member, Round, Run, Seat
from minerace.rules.minefield import Move

_MOST_MEMBERS = 48
"""Those who left stay in a round's standings, so coming and going needs a bound."""


def form_teams(new: Round, racers: list[Seat], plans: dict[int, list[Move]]) -> None:
    """`racers` are in the order of their seats. An empty team gets no board."""
    numbers: dict[int, int] = {}
    for seat in racers:
        assert seat.team is not None
        number = new.shared[seat.number] = numbers.setdefault(seat.team, seat.number)
        new.runs.setdefault(number, Run())
        plan = plans.get(seat.number, [])
        new.members[seat.number] = Member(seat.team, plan=plan[::-1], due_ms=plan[0].ms if plan else 0)


def join_running(room: Room, seat: Seat) -> None:
    """Where the mode allows it. Such a mode has one board, so a latecomer has seen no other."""
    if not (room.facts.joins_running and room.racing) or seat.sitting_out:
        return
    current = room.round
    if seat.number in current.members or len(current.members) >= _MOST_MEMBERS:
        return
    (old,) = current.runs
    number = min(old, seat.number)
    current.members[seat.number] = Member(current.members[old].team)
    current.shared = dict.fromkeys(sorted(current.members), number)
    current.runs, room.fields = {number: current.runs[old]}, {number: room.fields[old]}
    room.changed_cells = [(number, changes) for _, changes in room.changed_cells]
    room.changed()
