"""The daily board: a day's facts and table, and its week's table."""

from datetime import date
from functools import partial

from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.api.players import named_in
from minerace.gateway.http.requests import number, switch
from minerace.gateway.http.responses import Problem, Response, json_response
from minerace.protocol.text import told_apart
from minerace.rules.daily.schedule import parse_date, week_of
from minerace.rules.seeds import commitment
from minerace.runtime.clock import Clock
from minerace.store.archive import Archive
from minerace.store.daily import Daily
from minerace.store.daily.days import FIRST_DAY, Day

_DEFAULT_ROWS = 50
_MOST_ROWS = 200


def routes(archive: Archive, clock: Clock) -> list[Route]:
    return [
        Route("/daily", partial(_day, archive, clock)),
        Route("/daily/week", partial(_week, archive.daily, clock)),
        Route("/daily/players/{id}", partial(_player, archive, clock)),
    ]


async def _day(archive: Archive, clock: Clock, request: Request) -> Response:
    daily, query = archive.daily, _table_query(request)
    now = clock.date_now()
    today = await daily.days.today(now)
    asked = _asked_date(request, today.date)
    day = today if asked == today.date else await daily.days.past(asked)
    opened = day.is_over(now) and await daily.open_if_due(day, clock.now())
    rows = await daily.tables.of_day(day.date, *query)
    names = told_apart([row.player.name for row in rows])
    replays = await archive.games.exists([row.attempt.game or "" for row in rows]) if opened and rows else []
    entries = [
        {
            "rank": rank,
            "player": player.id,
            "name": names[index],
            "status": attempt.status,
            "time_ms": attempt.time_ms,
            "game": attempt.game,
            "replay": opened and replays[index],
        }
        for index, (rank, player, attempt) in enumerate(rows)
    ]
    seal = {"sealed": not opened, "seed": day.seed if opened else None}
    present = {"today": today.date, "next_at": today.ends_at, "now": now}
    return json_response(_public_facts(day) | seal | present | {"entries": entries}).compressed()


async def _week(daily: Daily, clock: Clock, request: Request) -> Response:
    day = _asked_date(request, await daily.days.date_at(clock.date_now()))
    rows = await daily.tables.of_week(day, *_table_query(request))
    entries = [
        {"rank": row.rank, "player": row.player.id, "name": name, "won": row.won, "time_ms": row.time_ms}
        for row, name in zip(rows, told_apart([row.player.name for row in rows]), strict=True)
    ]
    monday, *_, sunday = week_of(day)
    return json_response({"first_day": monday, "last_day": sunday, "entries": entries}).compressed()


async def _player(archive: Archive, clock: Clock, request: Request) -> Response:
    daily, now = archive.daily, clock.date_now()
    day = _asked_date(request, await daily.days.date_at(now))
    player = await named_in(request, archive.players)
    week = week_of(day)
    played = await daily.attempts.played_by(player.id)
    # An attempt that began before midnight may be last week's.
    days = sorted({*week, *(played.days("playing") if played else [])})
    found = await daily.attempts.get_many([(each, player.id) for each in days])
    attempts = [
        {"day": each, **{name: getattr(it, name) for name in ("status", "time_ms", "game", "room", "bots")}}
        for each, it in zip(days, found, strict=True)
        if it
    ]
    own = found[days.index(day)]
    place = await daily.tables.place(day, own) if own else None
    record = await daily.record_of(player.id, now)
    return json_response(record._asdict() | {"place": place, "attempts": attempts})


def _public_facts(day: Day) -> dict[str, object]:
    board = day.board
    return {
        "day": day.date,
        "width": board.width,
        "height": board.height,
        "mines": board.mines,
        "preset": board.preset,
        "time_zone": day.zone,
        "ends_at": day.ends_at,
        "commitment": commitment(day.seed),
    }


def _table_query(request: Request) -> tuple[bool, int]:
    return switch(request, "bots", False), number(request, "limit", _DEFAULT_ROWS, 1, _MOST_ROWS)


def _asked_date(request: Request, today: date) -> date:
    if "day" not in request.query_params:
        return today
    day = parse_date(request.query_params["day"])
    if day is None:
        raise Problem(400, "bad_request", f"`day` must be a date as YYYY-MM-DD, such as {today}.")
    if day > today:
        raise Problem(404, "not_found", f"The board of {day} is still to come. Today is {today} here.")
    if day < FIRST_DAY:
        raise Problem(404, "not_found", f"There is no daily board before {FIRST_DAY}.")
    return day
