"""Each viewer's stream of snapshots and deltas."""

from minerace.rooms.people import chat, names
from minerace.rooms.room import Room
from minerace.rooms.views import public
from minerace.rooms.views.public import Fields
from minerace.rooms.views.visibility import (
    Access,
    CommonCells,
    Visibility,
    exposes_mines,
    full_cells,
    own_layout,
    visibility_of,
    work_of,
)
from minerace.rules.minefield import Changes, progress


class Feed:
    """The events that one viewer has yet to be sent. Feeds share events, so none is ever changed."""

    __slots__ = (
        "cells",
        "lines",
        "pending",
        "points",
        "room",
        "seats",
        "seq",
        "stale",
        "viewer",
        "visibility",
    )

    def __init__(self, viewer: int, visibility: Visibility) -> None:
        self.viewer = viewer
        self.visibility = visibility
        self.seq = 0
        self.stale = False
        """No delta can say what changed: the viewer needs a snapshot."""
        self.cells: list[Fields] = []
        self.seats: dict[int, Fields] = {}
        self.room: Fields = {}
        self.lines: list[Fields] = []
        self.points: dict[int, Fields] = {}
        self.pending = False

    def restart(self) -> None:
        """A snapshot is about to replace all that is pending."""
        self.cells, self.seats, self.room, self.lines = [], {}, {}, []
        self.points = {}
        self.stale = self.pending = False
        self.seq += 1

    def take_delta(self) -> Fields:
        events, self.cells = self.cells, []
        if self.seats:
            events += self.seats.values()
            self.seats = {}
        if self.room:
            events.append({"e": "room", **self.room})
            self.room = {}
        if self.lines:
            events += self.lines
            self.lines = []
        if self.points:
            events += self.points.values()
            self.points = {}
        self.pending = False
        self.seq += 1
        return {"t": "delta", "seq": self.seq, "events": events}


class Feeds:
    """Turns a room's changes into events for each viewer. Use it only when those changes are stored."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.open: dict[int, Feed] = {}
        self.room_fields: Fields = {}
        self.seat_fields: dict[int, Fields] = {}
        self._outline: object = None
        self._held_names: dict[int, tuple[object, str]] = {}
        """By seat, where they differ: the name that racers are shown, and the one that others are."""
        self._common: CommonCells | None = None
        self._readers: dict[int, list[Feed]] = {}
        """By run: the feeds that get all its cells. Forgotten whenever a feed or its visibility may change."""

    def feed(self, viewer: int) -> Feed:
        if viewer not in self.open:
            self.open[viewer] = Feed(viewer, visibility_of(self._room, viewer))
            self._readers.clear()
        return self.open[viewer]

    def close(self, viewer: int) -> None:
        del self.open[viewer]
        self._readers.clear()

    def catch_up(self) -> bool:
        """Take in what changed. True if it includes a phase or status, which should not wait for a tick."""
        room = self._room
        urgent = False
        if room.view_dirty:
            room.view_dirty = False
            urgent = self._compare_fields()
        for number, changes in room.changed_cells:
            if number not in self._readers:
                self._readers[number] = self._with_access(number, "all")
            _add_cells(self._readers[number], number, changes)
            current, field = room.state.round, room.fields[number]
            assert current is not None
            percent = progress(field.opened, current.opening_cells, field.board)
            if percent != self.seat_fields[number]["progress"]:
                for seat in current.seats_on(number) if current.shared else (number,):
                    self.seat_fields[seat]["progress"] = percent
                    self._add_seat(seat, {"progress": percent})
        if self._common:
            touched = [cell for _, changes in room.changed_cells for cell, _ in changes]
            for number, changes in self._common.update(touched):
                _add_cells(self._with_access(number, "common"), number, changes)
        room.changed_cells.clear()
        if room.working or room.points:
            self._add_teamwork()
        if room.new_lines:
            self._add_lines()
        return urgent

    def snapshot(self, feed: Feed, seated: bool) -> Fields:
        """Events that the feed still holds are already in it. Sending them afterwards does no harm."""
        room = self._room
        state = room.state
        you: Fields | None = None
        if seated:
            you = {"seat": feed.viewer, "n": state.seats[feed.viewer].n, "invite": state.invite}
            if layout := own_layout(room, feed.visibility):
                you["layout"] = layout
        return {
            "t": "snapshot",
            "seq": feed.seq,
            "room": _room_for(feed, self.room_fields),
            "you": you,
            "seats": [self._seat(feed, number) for number in self.seat_fields],
            "chat": [
                public.line_fields(line)
                for line in chat.readable(room, feed.visibility.racer, feed.visibility.team)
            ],
        }

    def _seat(self, feed: Feed, number: int) -> Fields:
        fields = self.seat_fields[number] | {"cells": self._cells(feed, number)}
        fields |= work_of(self._room, number, feed.visibility)
        if number in self._held_names and not feed.visibility.racer:
            fields["name"] = self._held_names[number][1]
        elif number == feed.viewer and fields["player"] is None:
            seat = self._room.state.seats[number]
            fields |= public.identity(seat, seat.name)
        return fields

    def _cells(self, feed: Feed, seat: int) -> bytes | None:
        """The viewer's own board is under their own seat, and any other under the seat that numbers its run."""
        visibility = feed.visibility
        if seat == feed.viewer:
            number, access = visibility.run, visibility.own
        else:
            number, access = seat, "none" if seat == visibility.run else visibility.others
        if number is None or number not in self._room.fields or access == "none":
            return None
        if access == "all":
            return full_cells(self._room, number)
        assert self._common is not None
        return bytes(self._common.boards[number])

    def _compare_fields(self) -> bool:
        room = self._room
        self._check_outline()
        before, self.room_fields = self.room_fields, public.room_fields(room)
        changed = _difference(before, self.room_fields)
        urgent = "phase" in changed
        if changed:
            for feed in self.open.values():
                feed.room |= _room_for(feed, changed)
                feed.pending = True
        seats_before = self.seat_fields
        self.seat_fields = public.all_seat_fields(room)
        self._check_held_names()
        for number, fields in self.seat_fields.items():
            if changed := _difference(seats_before.get(number, {}), fields):
                self._add_seat(number, changed)
                urgent |= "status" in changed
        return urgent

    def _check_outline(self) -> None:
        room = self._room
        state = room.state
        mines_shown = any(exposes_mines(room, number) for number in room.fields)
        seats = list(state.seats), len(state.round.members) if state.round else 0
        outline = state.round_number, state.settings.board, seats, mines_shown, room.redactions
        redraw, self._outline = outline != self._outline, outline
        if state.settings.spectators != "fair" or state.phase not in ("countdown", "playing"):
            self._common = None
        elif redraw or self._common is None:
            self._common = CommonCells(room)
        for feed in self.open.values():
            visibility = visibility_of(room, feed.viewer)
            feed.stale |= redraw or visibility != feed.visibility
            feed.visibility = visibility
        self._readers.clear()

    def _check_held_names(self) -> None:
        held = {}
        if any(seat.next_name for seat in self._room.state.seats.values()):
            for number, name in names.shown(self._room).items():
                if name != self.seat_fields[number]["name"]:
                    held[number] = self.seat_fields[number]["name"], name
        if held != self._held_names:
            self._held_names = held
            for feed in self.open.values():
                feed.stale |= not feed.visibility.racer

    def _with_access(self, run: int, access: Access) -> list[Feed]:
        return [feed for feed in self.open.values() if feed.visibility.access_to(run) == access]

    def _add_seat(self, number: int, changed: Fields) -> None:
        event = {"e": "seat", "seat": number, **changed}
        for feed in self.open.values():
            feed.seats[number] = feed.seats[number] | event if number in feed.seats else event
            feed.pending = True

    def _add_teamwork(self) -> None:
        room = self._room
        for feed in self.open.values():
            for seat in room.working:
                if work := work_of(room, seat, feed.visibility):
                    feed.seats[seat] = feed.seats.get(seat, {"e": "seat", "seat": seat}) | work
                    feed.pending = True
            for seat, cell in room.points.items():
                if room.round.members[seat].team == feed.visibility.team:
                    feed.points[seat] = {"e": "point", "seat": seat, "cell": cell}
                    feed.pending = True
        room.working.clear()
        room.points.clear()

    def _add_lines(self) -> None:
        for line in self._room.new_lines:
            for feed in self.open.values():
                if chat.may_read(self._room, line, feed.visibility.racer, feed.visibility.team):
                    feed.lines.append({"e": "chat", **public.line_fields(line)})
                    feed.pending = True
        self._room.new_lines.clear()


def _add_cells(feeds: list[Feed], run: int, changes: Changes) -> None:
    event: Fields = {"e": "cells", "seat": run, "set": changes}
    for feed in feeds:
        shares_run = feed.viewer != run and feed.visibility.run == run
        feed.cells.append(event | {"seat": feed.viewer} if shares_run else event)
        feed.pending = True


def _room_for(feed: Feed, fields: Fields) -> Fields:
    return fields | {"start": None} if feed.visibility.hides_start and "start" in fields else fields


def _difference(before: Fields, after: Fields) -> Fields:
    return {name: value for name, value in after.items() if name not in before or before[name] != value}
