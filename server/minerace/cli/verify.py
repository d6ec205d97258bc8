"""`minerace verify`: checking a finished game on the user's own machine."""

import asyncio

import click
import msgspec

from minerace.cli.remote import locate, password_option, plain_errors, server_option
from minerace.rules.game import Game
from minerace.solver import verify as checks
from minerace_client import Api
from minerace_client.terminal.text import duration, plain


@click.command()
@click.argument("link")
@click.option("--commitment", metavar="HEX", help="The commitment that you saw before the round.")
@server_option
@password_option
def verify(link: str, commitment: str | None, server: str, password: str | None) -> None:
    """Check a finished game on this machine.

    LINK is the game's link or id. The seed is checked against the commitment, the layout against the seed,
    and the moves against the result. The exit status is 1 unless all hold.
    """
    address = locate(server, link, "game")
    if not address.game:
        raise click.UsageError(f"give the link of a finished game, such as {address.game_link('ID')}")
    api = Api(address.url, password=password)
    with plain_errors():
        record = asyncio.run(api.game(address.game))
    try:
        game = msgspec.convert(record, Game)
    except msgspec.ValidationError as error:
        raise click.ClickException(plain(f"the server's record of the game is malformed: {error}")) from None
    click.echo(plain(f"Game {game.id}: {game.mode}, {game.board}"))
    for seat in sorted(game.seats, key=lambda seat: seat.rank):
        click.echo(
            plain(f"  {seat.rank}. {seat.name} (seat {seat.seat}) {seat.status} in {duration(seat.time_ms)}")
        )
    results = checks.verify(game, commitment)
    if game.day:
        with plain_errors():
            results.append(_daily_check(game, asyncio.run(api.daily(game.day, limit=1))))
    for check in results:
        verdict, colour = (
            ("FAILED", "red") if check.problems else ("n/a", "yellow") if check.skipped else ("ok", "green")
        )
        click.echo(f"{click.style(f'{verdict:6}', fg=colour)}  {check.name}")
        for detail in [check.skipped] if check.skipped else check.problems:
            click.echo(plain(f"          {detail}"))
    if any(check.problems for check in results):
        raise click.ClickException("the game is not as the server reports it")


def _daily_check(game: Game, day: dict[str, object]) -> checks.Check:
    """The other checks tie the layout to the game's commitment. This ties that to the one that everyone saw."""
    problems = [
        f"the game has {name} {getattr(game, name)}, but the day has {day.get(name)}"
        for name in ("commitment", "width", "height", "mines")
        if getattr(game, name) != day.get(name)
    ]
    if not game.no_guess:
        problems.append("its board may need a guess")
    return checks.Check(plain(f"The board is the daily board of {game.day}"), problems)
