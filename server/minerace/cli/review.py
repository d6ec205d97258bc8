"""`minerace review`: another program's replay, reviewed on the user's own machine."""

import time

import click
import msgspec

from minerace.protocol.refusals import Refusal
from minerace.replays.reader import read_replay
from minerace.rules.formats.replays.headers import MAX_BYTES
from minerace.rules.game import Game
from minerace.solver import review as reviews
from minerace.solver.wording import percent, place
from minerace_client.terminal.text import board_name, plain

_VERDICTS = {
    "forced_guess": "Forced guess",
    "needless_guess": "Needless guess",
    "mine": "Provable mine",
    "unknown": "Too tangled to judge",
}


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def review(file: str, as_json: bool) -> None:
    """Review an AVF, RMV, MVF or EVF replay on this machine.

    FILE may be - for standard input. The exit status is 1 if it cannot be read.
    """
    game = _game_in(file)
    seat, found = game.seats[0], reviews.review(game, 0)
    if as_json:
        facts = {"width": game.width, "height": game.height, "mines": game.mines, "won": seat.status == "won"}
        facts |= {"time_ms": seat.time_ms, "bbbv": game.bbbv, "solved_bbbv": seat.solved_bbbv}
        click.echo(msgspec.json.encode({**facts, "summary": found.summary, "moves": found.moves}))
        return
    for line in (*_figures(game), "", found.summary, *_doubtful_moves(game, found), *_pauses(game, found)):
        click.echo(plain(line))


def _game_in(name: str) -> Game:
    try:
        with click.open_file(name, "rb") as file:
            game = read_replay(file.read(MAX_BYTES + 1), "", int(time.time() * 1000))
    except OSError as error:
        raise click.ClickException(plain(f"{name}: {error.strerror}.")) from None
    if isinstance(game, Refusal):
        raise click.ClickException(plain(f"{name}: {game.message}"))
    return game


def _figures(game: Game) -> list[str]:
    seat = game.seats[0]
    speed = f", {seat.solved_bbbv * 1000 / seat.time_ms:.2f} a second" if seat.time_ms else ""
    return [
        f"Player  {seat.name}",
        f"Board   {board_name(game.board.preset, game.width, game.height, game.mines)}",
        f"Result  {seat.status} in {_seconds(seat.time_ms)}",
        f"3BV     {seat.solved_bbbv} of {game.bbbv}{speed}",
        f"Clicks  {seat.clicks}, efficiency {seat.solved_bbbv / seat.clicks:.0%}",
    ]


def _doubtful_moves(game: Game, found: reviews.Review) -> list[str]:
    lines = []
    for move in found.moves:
        ms, _, cell = game.seats[0].moves[move.step]
        if move.verdict != "safe" and cell is not None:
            risk = "" if move.risk in (None, 1) else f", with a risk of {percent(move.risk or 0)}"
            safe = f"; {place(game.board, move.safe.cell)} was safe" if move.safe else ""
            lines.append(
                f"{_seconds(ms):>11}  {_VERDICTS[move.verdict]} at {place(game.board, cell)}{risk}{safe}"
            )
    return lines


def _pauses(game: Game, found: reviews.Review) -> list[str]:
    lines = ["", "Longest pauses"] if found.pauses else []
    for pause in found.pauses:
        began = game.seats[0].moves[pause.step].ms - pause.ms
        safe = f"; {place(game.board, pause.safe.cell)} was safe" if pause.safe else ""
        lines.append(f"{_seconds(began):>11}  Waited {_seconds(pause.ms)}{safe}")
    return lines


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.3f} s"
