"""`minerace play`, `watch` and `leaderboard`."""

import asyncio
import json
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO, cast

import click

from minerace.cli.boards import layout_in
from minerace.cli.remote import locate, password_option, plain_errors, server_option
from minerace.rules.board import PRESETS, BadBoard, parse_board
from minerace.rules.formats.text import format_layout
from minerace_client import Address, Api, Settings
from minerace_client.terminal.plan import Aim, Plan, size_of
from minerace_client.terminal.text import board_name, duration, plain

# The options of `play` that each way of playing has no use for.
_BOARD_OPTIONS = ("board", "layout", "seed", "no_guess")
_ROOM_OPTIONS = ("on_mine", "spectators", "listed")
_UNUSABLE: dict[Aim, tuple[str, tuple[str, ...]]] = {
    "join": ("when joining a room", (*_BOARD_OPTIONS, *_ROOM_OPTIONS, "race", "match")),
    "challenge": ("in a challenge", (*_BOARD_OPTIONS, "on_mine", "match")),
    "match": ("in a quick match", ("layout", "seed", "no_guess", *_ROOM_OPTIONS, "race")),
    "solo": ("in solo: add --race", ("on_mine",)),
    "host": ("", ()),
}


def _player_options(command: Callable[..., None]) -> Callable[..., None]:
    name = click.option(
        "--name", envvar="MINERACE_NAME", show_envvar=True, help="Your name. It is remembered."
    )
    transfer = click.option(
        "--transfer", metavar="CODE", help="Become the player who made this one-time code."
    )
    file = click.option(
        "--player-file",
        envvar="MINERACE_PLAYER_FILE",
        show_envvar=True,
        type=click.Path(dir_okay=False, path_type=Path),
        help="Where to remember who you are, if not in your user data folder.",
    )
    return server_option(password_option(name(transfer(file(command)))))


@click.command()
@click.argument("target", metavar="[LINK or CODE]", nargs=-1)
@click.option("--race", is_flag=True, default=None, help="Host a race, and show its invite.")
@click.option("--match", is_flag=True, default=None, help="Find an opponent for a rated duel.")
@click.option("--board", help=f"{', '.join(PRESETS)}, or a size such as 30x16/99.  [default: your last]")
@click.option("--seed", help="Play the board that this text gives. Unranked.")
@click.option("--layout", type=click.File("rb"), metavar="FILE", help="Play a text or MBF layout. Unranked.")
@click.option("--no-guess/--guess", default=None, help="Whether the board can be cleared by deduction alone.")
@click.option(
    "--on-mine",
    type=click.Choice(["out", "freeze"], case_sensitive=False),
    help="What a mine does to a racer.",
)
@click.option(
    "--spectators",
    type=click.Choice(["live", "fair", "off"], case_sensitive=False),
    help="What watchers see.",
)
@click.option("--listed/--unlisted", default=None, help="Whether the room shows among the live games.")
@_player_options
def play(target: tuple[str, ...], server: str, **options: Any) -> None:
    """Play in the terminal: solo, or in the room of an invite or challenge."""
    address = locate(server, " ".join(target))
    player = {name: options.pop(name) for name in ("name", "password", "transfer", "player_file")}
    given = {name: value for name, value in options.items() if value is not None}
    aims: dict[Aim, object] = {
        "join": address.room,
        "challenge": address.game,
        "match": given.get("match"),
        "host": given.get("race"),
        "solo": True,
    }
    aim = next(aim for aim, wanted in aims.items() if wanted)
    _refuse(given, *_UNUSABLE[aim])
    if "layout" in given:
        _refuse(
            {**given, "no_guess": given.get("no_guess") or None},
            "with --layout",
            ("board", "seed", "no_guess"),
        )
        given["layout"] = format_layout(layout_in(cast(BinaryIO, given["layout"])))
    if "board" in given:
        given["board"] = _preset(given["board"]) if aim == "match" else _size(given["board"])
    settings = cast(Settings, {name: value for name, value in given.items() if name not in ("race", "match")})
    _launch(Plan(aim, address, settings, **player))


@click.command()
@click.argument("target", metavar="[LINK or CODE]", nargs=-1)
@_player_options
def watch(target: tuple[str, ...], server: str, **player: Any) -> None:
    """Watch a room in the terminal, or follow the most interesting live games."""
    address = locate(server, " ".join(target))
    if address.game:
        raise click.UsageError("that is a finished game: open it in a browser, or try `minerace verify`")
    _launch(Plan("watch" if address.room else "follow", address, **player))


@click.command()
@click.option("--board", default="large", show_default=True, help=", ".join(PRESETS) + ".")
@click.option("--no-guess/--guess", default=True, show_default=True, help="No-guess boards, or random ones.")
@click.option("--bots", is_flag=True, help="Programs instead of people.")
@click.option(
    "--period", type=click.Choice(["all", "week"], case_sensitive=False), default="all", show_default=True
)
@click.option("--limit", type=click.IntRange(1, 200), default=50, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, as /api/leaderboard gives it.")
@server_option
@password_option
def leaderboard(board: str, as_json: bool, server: str, password: str | None, **query: Any) -> None:
    """Show the best times on a board."""
    address, preset = locate(server), _preset(board)
    with plain_errors():
        entries = asyncio.run(Api(address.url, password=password).leaderboard(preset, **query))
    if as_json:
        click.echo(json.dumps({"entries": entries}))
        return
    size = PRESETS[preset]
    facts = [
        board_name(preset, size.width, size.height, size.mines),
        "no-guess" if query["no_guess"] else "random boards",
        "bots" if query["bots"] else "people",
        "this week" if query["period"] == "week" else "all time",
    ]
    click.secho(" · ".join(facts), bold=True)
    for entry in entries:
        click.echo(_row(entry, address))
    if not entries:
        click.echo(
            f"No times yet. `--{'guess' if query['no_guess'] else 'no-guess'}` shows the other kind of board."
        )


def _row(entry: dict[str, Any], address: Address) -> str:
    day = datetime.fromtimestamp(entry["at"] / 1000, UTC).astimezone().date()
    # The name comes last: some are twice as wide as they are long, and would push any column after them.
    facts = f"{entry['rank']:>3}  {duration(entry['time_ms'], 3):>9}  {entry['mode']:4}  {day}"
    return plain(f"{facts}  {address.game_link(entry['game'])}  {entry['name']}")


def _refuse(given: dict[str, Any], where: str, names: tuple[str, ...]) -> None:
    if name := next((name for name in names if given.get(name) is not None), None):
        raise click.UsageError(f"--{name.replace('_', '-')} has no meaning {where}")


def _size(text: str) -> str:
    try:
        board = parse_board(text)
    except BadBoard as error:
        raise click.BadParameter(str(error), param_hint="--board") from None
    return size_of(board.width, board.height, board.mines)


def _preset(text: str) -> str:
    if preset := parse_board(_size(text)).preset:
        return preset
    raise click.BadParameter(f"only these boards are ranked: {', '.join(PRESETS)}", param_hint="--board")


def _launch(plan: Plan) -> None:
    if not find_spec("textual"):
        raise click.ClickException("The terminal client needs Textual: pip install 'textual>=8'")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("This command needs a terminal, but its input or output is redirected.")
    from minerace_client.terminal.launch import run

    with plain_errors():
        if farewell := run(plan):
            click.echo(plain(farewell))
