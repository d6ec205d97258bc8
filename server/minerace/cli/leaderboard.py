"""`minerace leaderboard`."""

import asyncio
import json
from datetime import UTC, datetime
from typing import Any

import click

from minerace.cli.boards import period_option, preset_in
from minerace.cli.remote import locate, password_option, plain_errors, server_option
from minerace.rules.board import PRESETS, presets_text
from minerace_client import Address, Api
from minerace_client.terminal.text import board_name, duration, plain


@click.command()
@click.option("--board", default="large", show_default=True, help=f"{presets_text()}.")
@click.option("--no-guess/--guess", default=True, show_default=True, help="No-guess boards, or random ones.")
@click.option("--bots", is_flag=True, help="Programs instead of people.")
@period_option
@click.option("--limit", type=click.IntRange(1, 200), default=50, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, as /api/leaderboard gives it.")
@server_option
@password_option
def leaderboard(board: str, as_json: bool, server: str, password: str | None, **query: Any) -> None:
    """Show the best times on a board."""
    address, preset = locate(server), preset_in(board)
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
