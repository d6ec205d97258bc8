"""`minerace play` and `minerace watch`."""

import re
import sys
from collections.abc import Callable
from datetime import datetime, time, timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO, cast

import click

from minerace.cli.boards import board_in, layout_in, preset_in
from minerace.cli.remote import locate, password_option, plain_errors, server_option
from minerace.rules.board import presets_text
from minerace.rules.formats.text import format_layout
from minerace_client import Settings, TournamentSettings
from minerace_client.terminal.plan import Aim, Plan, size_of
from minerace_client.terminal.text import plain

# The options of `play` that each way of playing has no use for.
_BOARD_OPTIONS = ("board", "layout", "seed", "no_guess")
_ROOM_OPTIONS = ("on_mine", "spectators", "listed")
_TOURNAMENT_OPTIONS = ("title", "best_of", "starts_at")
_UNUSABLE: dict[Aim, tuple[str, tuple[str, ...]]] = {
    "daily": ("on the daily board", (*_BOARD_OPTIONS, *_ROOM_OPTIONS, "race", "match")),
    "join": (
        "when joining a room or a tournament",
        (*_BOARD_OPTIONS, *_ROOM_OPTIONS, "race", "match", "daily", "tournament"),
    ),
    "challenge": ("in a challenge", (*_BOARD_OPTIONS, "on_mine", "match", "daily", "tournament")),
    "match": ("in a quick match", ("layout", "seed", "no_guess", *_ROOM_OPTIONS, "race")),
    "solo": ("in solo: add --race", ("on_mine",)),
    "host": ("", ()),
    "coop": ("in co-op", ("race", "teams")),
    "organise": ("in a tournament", ("layout", "seed", "no_guess", "spectators", "race", "match", "daily")),
}


def _player_options(command: Callable[..., None]) -> Callable[..., None]:
    name = click.option(
        "--name", envvar="MINERACE_NAME", show_envvar=True, help="Your name. It is remembered."
    )
    transfer = click.option(
        "--transfer", metavar="CODE", help="Become the player who made this one-time code."
    )
    recovery = click.option(
        "--recovery",
        metavar="[KEY]",
        prompt="Recovery key",
        prompt_required=False,
        hide_input=True,
        help="Become the player with this recovery key. Leave KEY out to be asked, and keep it from the shell.",
    )
    file = click.option(
        "--player-file",
        envvar="MINERACE_PLAYER_FILE",
        show_envvar=True,
        type=click.Path(dir_okay=False, path_type=Path),
        help="Where to remember who you are, if not in your user data folder.",
    )
    return server_option(password_option(name(transfer(recovery(file(command))))))


def _start_in(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    """A time without a day is its next occurrence."""
    if text is None:
        return None
    now, text = datetime.now().astimezone(), " ".join(text.split())
    try:
        if re.fullmatch(r"\d{1,2}:\d\d", text):
            today = datetime.combine(now.date(), time.fromisoformat(text.zfill(5)))
            start = (today if today.astimezone() > now else today + timedelta(days=1)).astimezone()
        else:
            start = datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter("give a local time such as 20:30, or 2030-01-31 20:30") from None
    if start <= now:
        raise click.BadParameter("that time has passed")
    return round(start.timestamp() * 1000)


@click.command(short_help="Play in the terminal: solo, a race, a tournament or the daily board.")
@click.argument("target", metavar="[LINK or CODE]", nargs=-1)
@click.option("--race", is_flag=True, default=None, help="Host a race, and show its invite.")
@click.option(
    "--teams", type=click.IntRange(2, 8), metavar="N", help="Host a race of N teams, each on a shared board."
)
@click.option("--coop", is_flag=True, default=None, help="Host one board for all, and show its invite.")
@click.option("--match", is_flag=True, default=None, help="Find an opponent for a rated duel.")
@click.option(
    "--daily", is_flag=True, default=None, help="Begin your one attempt at today's board, or return to it."
)
@click.option("--tournament", is_flag=True, default=None, help="Make a knockout tournament, and enter it.")
@click.option("--title", help="The tournament's title.")
@click.option("--best-of", type=int, metavar="N", help="Games in a match of the tournament.  [default: 1]")
@click.option(
    "--starts-at",
    metavar="TIME",
    callback=_start_in,
    help="When the tournament starts by itself, in local time.",
)
@click.option("--board", help=f"{presets_text()}, or a size such as 30x16/99.  [default: your last]")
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
    """Play in the terminal: solo, or in the room or tournament of an invite or challenge."""
    address = locate(server, " ".join(target))
    player = {name: options.pop(name) for name in ("name", "password", "transfer", "recovery", "player_file")}
    given = {name: value for name, value in options.items() if value is not None}
    aims: dict[Aim, object] = {
        "join": address.room or address.tournament,
        "challenge": address.game or address.challenge,
        "organise": given.get("tournament"),
        "daily": given.get("daily"),
        "match": given.get("match"),
        "coop": given.get("coop"),
        "host": given.get("race") or given.get("teams"),
        "solo": True,
    }
    aim = next(aim for aim, wanted in aims.items() if wanted)
    _refuse(given, *_UNUSABLE[aim])
    if aim not in ("host", "coop"):
        _refuse(given, _UNUSABLE[aim][0], ("teams", "coop"))
    if aim != "organise":
        _refuse(given, "without --tournament", _TOURNAMENT_OPTIONS)
    if "layout" in given:
        clashing = ("board", "seed", "no_guess") if given.get("no_guess") else ("board", "seed")
        _refuse(given, "with --layout", clashing)
        given["layout"] = format_layout(layout_in(cast(BinaryIO, given["layout"])))
    if "board" in given and aim == "match":
        given["board"] = preset_in(given["board"])
    elif "board" in given:
        board = board_in(given["board"])
        given["board"] = size_of(board.width, board.height, board.mines)
    own = (*_TOURNAMENT_OPTIONS, "on_mine", "listed") if aim == "organise" else ()
    tournament = cast(TournamentSettings, {name: given.pop(name) for name in own if name in given})
    settings = cast(
        Settings,
        {
            name: value
            for name, value in given.items()
            if name not in ("race", "coop", "match", "daily", "tournament")
        },
    )
    _launch(Plan(aim, address, settings, tournament=tournament, **player))


@click.command(short_help="Watch live games in the terminal.")
@click.argument("target", metavar="[LINK or CODE]", nargs=-1)
@_player_options
def watch(target: tuple[str, ...], server: str, **player: Any) -> None:
    """Watch a room or a tournament in the terminal, or follow the most interesting live games."""
    address = locate(server, " ".join(target))
    if address.challenge:
        raise click.UsageError("a challenge cannot be watched: take it with `minerace play LINK`")
    if address.game:
        raise click.UsageError("that is a finished game: open it in a browser, or try `minerace verify`")
    _launch(Plan("watch" if address.room or address.tournament else "follow", address, **player))


def _refuse(given: dict[str, Any], where: str, names: tuple[str, ...]) -> None:
    if name := next((name for name in names if name in given), None):
        raise click.UsageError(f"--{name.replace('_', '-')} has no meaning {where}")


def _launch(plan: Plan) -> None:
    if plan.transfer and plan.recovery:
        raise click.UsageError("give --transfer or --recovery, not both")
    if not find_spec("textual"):
        raise click.ClickException("The terminal client needs Textual: pip install 'textual>=8'")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("This command needs a terminal, but its input or output is redirected.")
    from minerace_client.terminal.launch import run

    with plain_errors():
        if farewell := run(plan):
            click.echo(plain(farewell))
