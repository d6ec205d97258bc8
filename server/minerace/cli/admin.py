"""`minerace admin`: moderation, straight on the store."""

import functools
import json
import unicodedata
from collections.abc import Callable, Coroutine
from typing import Any

import click

from minerace.cli.boards import period_option, preset_in
from minerace.cli.storage import Location, lifetime_options, read_lifetimes, run, store_options
from minerace.protocol.text import NAME_LENGTH, clean_code, visible_text
from minerace.rules.board import presets_text
from minerace.store.contract import Unreadable
from minerace.store.leaderboards import Table, rows_of, week_of
from minerace.store.operator.moderator import Moderator
from minerace.store.operator.offline import read_room, skim_room
from minerace.store.players import Player
from minerace.store.tournaments import is_tournament, read_tournament

_as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_player = click.argument("player")


@click.group()
def admin() -> None:
    """Moderate rooms, tournaments, players and leaderboards.

    Give each command the server's --redis or --data-dir. The server may be running. A PLAYER is an id, a
    link to the player's page, or a name that only one player has.
    """


def _command(work: Callable[..., Coroutine[Any, Any, None]]) -> click.Command:
    """Make a command of a coroutine that takes a `Moderator` first."""

    @functools.wraps(work)
    def command(**options: Any) -> None:
        location = Location(options.pop("redis"), options.pop("data_dir"))
        own = {name: value for name, value in options.items() if not name.startswith("keep_")}

        async def on_store() -> None:
            async with location.open(must_exist=True) as store:
                await work(Moderator(store, read_lifetimes(options)), **own)

        run(on_store())

    return admin.command()(store_options(lifetime_options(command)))


@_command
@_as_json
async def rooms(moderator: Moderator, as_json: bool) -> None:
    """List all rooms, unlisted and idle ones too."""
    rows = []
    async for stored in moderator.rooms.logs.scan():
        if is_tournament(stored.entries):
            continue
        try:
            state = skim_room(stored)
            if state.phase in ("countdown", "finished") and stored.entries[1:]:
                state = read_room(stored).state  # The clock, or an undo, may have changed the phase since.
        except Unreadable as error:
            click.echo(f"Left out: {error}. `minerace admin close {stored.room}` deletes it.", err=True)
            continue
        players = [
            {"player": seat.player, "name": seat.name} for seat in state.seats.values() if not seat.left
        ]
        about = {"id": state.id, "mode": state.mode, "phase": state.phase, "board": str(state.settings.board)}
        about |= {"title": state.settings.title or ""}
        rows.append(about | {"idle": stored.ttl_ms is not None, "seats": players})
    _print(sorted(rows, key=lambda row: (row["idle"], row["id"])), as_json, "There are no rooms.")


@_command
@_as_json
async def tournaments(moderator: Moderator, as_json: bool) -> None:
    """List all tournaments, the newest first."""
    found = []
    async for stored in moderator.rooms.logs.scan():
        try:
            found += (
                [read_tournament(stored.room, stored.entries[0])] if is_tournament(stored.entries) else []
            )
        except Unreadable as error:
            click.echo(f"Left out: {error}. `minerace admin close {stored.room}` deletes it.", err=True)
    rows = [
        {
            "id": it.id,
            "phase": it.phase,
            "entrants": len(it.entrants),
            "organiser": it.organiser,
            "title": it.terms.title,
        }
        for it in sorted(found, key=lambda it: -it.created_at)
    ]
    _print(rows, as_json, "There are no tournaments.")


@_command
@click.argument("room")
async def close(moderator: Moderator, room: str) -> None:
    """Close and delete a ROOM, a tournament or a series' results, given by id, invite or link."""
    if (closed := await moderator.close(clean_code(room))) is None:
        raise click.ClickException(
            f"There is no room {room!r}, nor such a series or tournament. `minerace admin rooms` lists the rooms."
        )
    done = "Deleted the results of" if closed.kind == "series" else "Closed"
    click.echo(f"{done} {closed.kind} {closed.id}.")


@_command
@click.argument("name", default="")
@_as_json
async def players(moderator: Moderator, name: str, as_json: bool) -> None:
    """List the players whose name contains NAME."""
    found = [
        it async for it in moderator.archive.players.collection.scan() if _folded(name) in _folded(it.name)
    ]
    rows = [{"id": it.id, "bot": it.bot, "banned": it.banned, "name": it.name} for it in found]
    _print(sorted(rows, key=lambda row: str(row["name"])), as_json, "No player has such a name.")


@_command
@_player
@click.argument("name")
async def rename(moderator: Moderator, player: str, name: str) -> None:
    """Give PLAYER a new NAME, in past games too."""
    try:
        name = visible_text(name, "NAME", NAME_LENGTH)
    except ValueError as error:
        raise click.ClickException(f"{error}.") from None
    found = await _find(moderator, player)
    await moderator.rename(found, name)
    click.echo(f"{found.name} ({found.id}) is now {name}.")


@_command
@_player
async def recovery(moderator: Moderator, player: str) -> None:
    """Print a new recovery key for PLAYER. Their earlier keys stop working."""
    found = await _find(moderator, player)
    key = await moderator.issue_key(found)
    click.echo(f"Whoever enters this key becomes {found.name} ({found.id}). It is not shown again.", err=True)
    click.echo(key)


@_command
@_player
async def ban(moderator: Moderator, player: str) -> None:
    """Disconnect PLAYER, refuse their token, and hide their rows."""
    found = await _find(moderator, player)
    await moderator.ban(found, True)
    click.echo(f"Banned {found.name} ({found.id}).")


@_command
@_player
async def unban(moderator: Moderator, player: str) -> None:
    """Lift a ban, and show PLAYER's rows again."""
    found = await _find(moderator, player)
    await moderator.ban(found, False)
    click.echo(f"{found.name} ({found.id}) may play again.")


@_command
@_player
@click.option("--board", required=True, help=f"{presets_text()}.")
@click.option("--no-guess/--guess", default=True, show_default=True, help="Which kind of board.")
@click.option("--bots", is_flag=True, help="The bots' leaderboard.")
@period_option
async def remove_entry(
    moderator: Moderator, player: str, board: str, no_guess: bool, bots: bool, period: str
) -> None:
    """Remove PLAYER's row from one leaderboard, and any other row for the same game."""
    found = await _find(moderator, player)
    table = Table(
        preset_in(board), no_guess, bots, week_of(await moderator.now_ms()) if period == "week" else None
    )
    if not await moderator.remove_entry(found, table):
        held = ", ".join(map(_flags, rows_of(found))) or "none"
        raise click.ClickException(f"{found.name} has no such row. Their rows: {held}.")
    click.echo(f"Removed the row of {found.name} ({found.id}).")


@_command
@_player
@click.option("--yes", is_flag=True, help="Do not ask.")
async def delete(moderator: Moderator, player: str, yes: bool) -> None:
    """Delete PLAYER and their data. Games that others played in are kept, without the name."""
    found = await _find(moderator, player)
    if not yes:
        click.confirm(f"Delete {found.name} ({found.id}) for good?", abort=True)
    await moderator.delete(found)
    click.echo(f"Deleted {found.name} ({found.id}).")


@_command
@click.argument("game")
async def delete_import(moderator: Moderator, game: str) -> None:
    """Delete a GAME that was imported from a replay file, given by id or link."""
    game_id = clean_code(game)
    if not await moderator.delete_import(game_id):
        raise click.ClickException(
            f"There is no imported game {game!r}. A game that was played here is deleted with its players."
        )
    click.echo(f"Deleted imported game {game_id}.")


async def _find(moderator: Moderator, text: str) -> Player:
    collection = moderator.archive.players.collection
    if player := await collection.get(clean_code(text)):
        return player
    named = [player async for player in collection.scan() if _folded(player.name) == _folded(text)]
    if len(named) == 1:
        return named[0]
    if named:
        raise click.ClickException(
            f"Several players have that name. Give an id: {', '.join(p.id for p in named)}."
        )
    raise click.ClickException(f"There is no player {text!r}. `minerace admin players` lists them.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).casefold()


def _flags(table: Table) -> str:
    given = {"--guess": not table.no_guess, "--bots": table.bots, "--period week": table.week is not None}
    return " ".join([f"--board {table.preset}", *(flag for flag, on in given.items() if on)])


def _print(rows: list[dict[str, Any]], as_json: bool, if_none: str) -> None:
    if as_json or not rows:
        click.echo(json.dumps(rows, indent=2) if as_json else if_none)
        return
    table = [[name.upper() for name in rows[0]], *([_text(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(f"{seat['name']} ({seat['player'] or 'computer'})" for seat in value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
