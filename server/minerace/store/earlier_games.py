"""Starting the records from what format 1 holds: the games that have not expired, and each player's last hundred."""

import asyncio
from collections import defaultdict

from minerace.rooms.results import Result
from minerace.rules.board import Board
from minerace.rules.game import Game, play_back
from minerace.rules.modes import UnknownMode
from minerace.store.archive import Archive
from minerace.store.careers import Played
from minerace.store.records.rows import FRESH, Row, rows_of_game, without

_PLAYERS_AT_ONCE = 100
_ROWS_AT_ONCE = 200


async def count_earlier_games(archive: Archive) -> None:
    """A `Migration`: a game that is in a record already is left as it is."""
    best_ms = {
        player.id: {best.game: best.time_ms for best in player.bests.values()}
        async for player in archive.players.collection.scan()
        if player.has_played
    }
    players = list(best_ms)
    rows: dict[str, list[Row]] = {player: [] for player in players}
    listed = await _in_careers(archive, players)
    async for game in archive.games.scan():
        in_careers = listed.pop(game.id, {})
        for player, row in (await _rows_of(game)).items():
            if player in rows:
                # A game of format 1 does not say how it was ranked, but its players' documents may.
                row.ranked |= game.id in best_ms[player] or (
                    player in in_careers and in_careers[player].ranked
                )
                row.timed_ms = best_ms[player].get(game.id, row.timed_ms)
                rows[player].append(row)
    for by_player in listed.values():
        ranks = {player: played.rank for player, played in by_player.items()}
        for player, played in by_player.items():
            rows[player].append(_row_of_expired(played, without(ranks, player)))
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        await _add(
            archive, {player: rows.pop(player) for player in players[start : start + _PLAYERS_AT_ONCE]}
        )


async def _in_careers(archive: Archive, players: list[str]) -> dict[str, dict[str, Played]]:
    """By game, then by player."""
    listed: dict[str, dict[str, Played]] = defaultdict(dict)
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        some = players[start : start + _PLAYERS_AT_ONCE]
        for player, career in zip(some, await archive.careers.collection.get_many(some), strict=True):
            for played in career.games if career else []:
                listed[played.game][player] = played
    return listed


async def _rows_of(game: Game) -> dict[str, Row]:
    try:
        rows = rows_of_game(Result(game))
    except UnknownMode:
        return {}
    for row in rows.values():
        if row.kind == "assisted" and await asyncio.to_thread(_ended_before, game):
            row.counted = False
    return rows


def _ended_before(game: Game) -> bool:
    """Whether it went on from an undone loss, which is a game of its own."""
    field = game.new_minefield()
    return any(field.hits for _ in play_back(field, game.seats[0].moves[:-1]))


def _row_of_expired(played: Played, rivals: dict[str, int]) -> Row:
    """Only a rank on a leaderboard shows that a win had no help, so no other time is taken."""
    unranked_alone = played.status == "won" and not played.ranked and played.racers == 1
    on_preset = Board(played.width, played.height, played.mines).preset is not None
    return Row(
        at=played.at,
        ended_at=played.at,
        game=played.game,
        seat=played.seat,
        mode=played.mode,
        width=played.width,
        height=played.height,
        mines=played.mines,
        no_guess=played.no_guess,
        kind="assisted" if unranked_alone and on_preset else FRESH,
        status=played.status,
        time_ms=played.time_ms,
        rank=played.rank,
        racers=played.racers,
        ranked=played.ranked,
        timed_ms=played.time_ms if played.ranked else None,
        rivals=rivals,
    )


async def _add(archive: Archive, rows: dict[str, list[Row]]) -> None:
    for own in rows.values():
        own.sort(key=lambda row: row.at)
    while rows := {player: own for player, own in rows.items() if own}:
        batch = {player: own[:_ROWS_AT_ONCE] for player, own in rows.items()}
        await archive.records.writer.add(batch, now=0)
        rows = {player: own[_ROWS_AT_ONCE:] for player, own in rows.items()}
