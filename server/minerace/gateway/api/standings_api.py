"""The routes for leaderboards, ratings and players."""

from msgspec.structs import asdict

from minerace.gateway.web import Problem, Request, not_found
from minerace.protocol.text import clean_code
from minerace.rules.board import PRESETS, BadBoard, Board, parse_board
from minerace.store.archive import Archive
from minerace.store.leaderboards import Table, week_of

_DEFAULT_ROWS = 50
_MOST_ROWS = 200


async def leaderboard(archive: Archive, request: Request, now: int) -> object:
    try:
        preset = parse_board(request.query.get("board", "large")).preset
    except BadBoard:
        preset = None
    if preset is None:
        raise Problem(400, "bad_request", f"`board` must be one of: {', '.join(PRESETS)}.")
    week = week_of(now) if request.choice("period", "all", "week") == "week" else None
    table = Table(preset, request.switch("no_guess", True), request.switch("bots", False), week)
    rows = await archive.leaderboards.top(table, request.number("limit", _DEFAULT_ROWS, 1, _MOST_ROWS))
    entries = [
        {"rank": rank, "player": player.id, "name": player.name, **asdict(best)}
        for rank, (player, best) in enumerate(rows, 1)
    ]
    return {"entries": entries}


async def ratings(archive: Archive, request: Request) -> object:
    count = request.number("limit", _DEFAULT_ROWS, 1, _MOST_ROWS)
    rows = await archive.careers.top(request.switch("bots", False), count)
    players = await archive.players.collection.get_many([player for player, _, _ in rows])
    found = [
        (player, rating, games) for player, (_, rating, games) in zip(players, rows, strict=True) if player
    ]
    entries = [
        {"rank": rank, "player": player.id, "name": player.name, "rating": rating, "games": games}
        for rank, (player, rating, games) in enumerate(found, 1)
    ]
    return {"entries": entries}


async def profile(archive: Archive, player_id: str) -> object:
    player = await archive.players.collection.get(clean_code(player_id))
    if player is None or player.banned:
        raise not_found("player")
    career = await archive.careers.of(player.id)
    bests = [(Table.parse(name), best) for name, best in player.bests.items()]
    records = [
        {"board": table.preset, "no_guess": table.no_guess, "bots": table.bots, **asdict(best)}
        for table, best in sorted(bests, key=lambda row: list(PRESETS).index(row[0].preset))
        if table.week is None
    ]
    return {
        "player": player.id,
        "name": player.name,
        "bot": player.bot,
        "rating": career.skill.rating if career.rated_games else None,
        "rated_games": career.rated_games,
        "records": records,
        "games": [
            asdict(it) | {"preset": Board(it.width, it.height, it.mines).preset} for it in career.games
        ],
    }
