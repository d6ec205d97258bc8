"""A player's rows, as `/games` and `games.csv` give them. Names, replays and seals are as they stand now."""

from datetime import UTC, datetime
from itertools import compress
from typing import Any

from minerace.gateway.api.records.statistics import board_name, rounded
from minerace.store.archive import Archive
from minerace.store.players import Player
from minerace.store.records.rows import Row

_MEASURES = ("progress", "bbbv", "solved_bbbv", "clicks", "bbbv_per_s", "efficiency")
CSV_COLUMNS = (
    *("at", "name", "game", "seat", "mode", "board", "no_guess", "kind", "status", "time_ms"),
    *("rank", "racers", "opponent", "ranked", "counted", *_MEASURES, "sealed", "replay"),
)


async def describe(archive: Archive, rows: list[Row]) -> list[dict[str, Any]]:
    games = [row.game for row in rows if row.game]
    uncounted = [row.game for row in rows if row.game and not row.counted]  # As every daily game is.
    sealed = set(compress(uncounted, await archive.daily.sealed(uncounted)))
    replays = set(compress(games, await archive.games.exists(games)))
    opponents = await archive.players.find(map(_opponent, rows))
    return [
        _describe(
            row, opponents.get(_opponent(row) or ""), replay=row.game in replays, sealed=row.game in sealed
        )
        for row in rows
    ]


def csv_row(player: Player, game: dict[str, Any]) -> list[object]:
    cells = game | {
        "at": datetime.fromtimestamp(game["at"] // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "name": player.name,
        "opponent": game["opponent"] and game["opponent"]["name"],
    }
    return [cells[column] for column in CSV_COLUMNS]


def _opponent(row: Row) -> str | None:
    return next(iter(row.rivals), None) if row.racers == 2 else None


def _describe(row: Row, opponent: Player | None, *, replay: bool, sealed: bool) -> dict[str, Any]:
    board = row.board
    return {
        "game": row.game,
        "seat": row.seat,
        "at": row.at,
        "mode": row.mode,
        "board": board_name(board),
        "preset": board.preset,
        "width": row.width,
        "height": row.height,
        "mines": row.mines,
        "no_guess": row.no_guess,
        "kind": row.kind,
        "status": row.status,
        "time_ms": row.time_ms,
        "rank": row.rank,
        "racers": row.racers,
        "teams": row.teams,
        "opponent": {"player": opponent.id, "name": opponent.name}
        if opponent and not opponent.banned
        else None,
        "ranked": None if sealed else row.ranked,
        "counted": row.counted,
        "replay": replay,
        "sealed": sealed,
        **{name: None if sealed else rounded(getattr(row, name)) for name in _MEASURES},
    }
