"""Attempts at the daily board, by hand and on a real server."""

import time
from datetime import date

from msgspec.structs import replace

from minerace.protocol.requests import Start
from minerace.rooms import creation, rounds
from minerace.rooms.modes import daily
from minerace.rules.board import PRESETS
from minerace.store.archive import Archive
from minerace.store.lifetimes import Lifetimes
from tests.support.tables import EPOCH, Table, origin, person

DAY = date(2027, 1, 15)
"""That of `EPOCH`, in UTC."""


def attempt(who=None, day=DAY, seed="seed", board=PRESETS["small"], layout=None):
    """A table that counts down. `layout` takes the place of the seed's."""
    who = who or person(0)
    state = daily.new_state(day, board, seed, who.player, EPOCH)
    room = creation.arrange(origin(f"{day}/{who.player}"), state, [who])
    work = rounds.start(room, Start(0), EPOCH)
    work.finish((layout, {}) if layout else work.function(*work.args), EPOCH)
    return Table(room)


def midday_options():
    """A small board in a zone where it is now about noon, so that no test meets a real midnight."""
    return "--time-zone", f"Etc/GMT{time.gmtime().tm_hour - 12:+d}", "--daily-board", "small"


async def strike_midnight(server):
    """End today in the server's store."""
    async with server.store() as store:
        stored = Archive(store, Lifetimes()).daily
        day = await stored.days.get(date.fromisoformat(server.json("/api/daily")["day"]))
        await stored.days.close(day.date)
        await stored.hold_sealed(replace(day, ends_at=0), "nobody", deadline=0)
