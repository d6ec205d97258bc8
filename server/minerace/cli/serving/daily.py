"""The options of the daily board."""

import difflib
import zoneinfo
from datetime import UTC, tzinfo
from typing import Any

import click

from minerace.cli.options import option, stack
from minerace.rooms.modes.daily import settings_for
from minerace.rooms.play.boards import prepare_race
from minerace.rules.board import BadBoard, Board, parse_board
from minerace.rules.daily.schedule import Schedule

_TRIAL_SEEDS = ("1", "2", "3")


def _zone(_context: click.Context, _option: click.Parameter, text: str) -> tzinfo:
    wanted = "_".join(text.lower().split())
    if wanted == "utc":
        return UTC
    names = {name.lower(): name for name in sorted(zoneinfo.available_timezones())}
    if wanted in names:
        return zoneinfo.ZoneInfo(names[wanted])
    spellings = {lower.rpartition("/")[2]: name for lower, name in names.items()} | names
    close = difflib.get_close_matches(wanted, spellings, 1, 0.8)
    advice = f"Did you mean {spellings[close[0]]}?" if close else "Give a name such as Europe/Berlin or UTC."
    raise click.BadParameter(f"there is no time zone {text[:60]!r}. {advice}")


def _board(_context: click.Context, _option: click.Parameter, text: str) -> Board:
    try:
        board = parse_board(text)
    except BadBoard as error:
        raise click.BadParameter(f"{error}.") from None
    # Better now than when a day's players find that they have no board.
    trials = (prepare_race(settings_for(board), seed, {}, "") for seed in _TRIAL_SEEDS)
    if board.preset is None and not (board.has_safe_start and all(trials)):
        raise click.BadParameter(f"boards of {board} that need no guess are hard to find. Change the mines.")
    return board


daily_options = stack(
    option(
        "--time-zone",
        metavar="ZONE",
        default="UTC",
        callback=_zone,
        help="Where the daily board's days and weeks turn, such as Europe/Berlin.",
    ),
    option(
        "--daily-board",
        metavar="BOARD",
        default="large",
        callback=_board,
        help="The daily board: a preset, or a size such as 30x16/99.",
    ),
)


def read_schedule(options: dict[str, Any]) -> Schedule:
    return Schedule(options["time_zone"], options["daily_board"])
