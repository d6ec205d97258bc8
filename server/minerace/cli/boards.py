"""Boards as they are given to a command, by name, size or file; and `minerace board`, which shows one."""

import json
from pathlib import Path
from typing import BinaryIO

import click

from minerace.rules.board import BadBoard, Board, parse_board, presets_text
from minerace.rules.formats.files import MAX_BYTES, read_layout
from minerace.rules.formats.mbf import format_mbf
from minerace.rules.formats.text import format_layout
from minerace.rules.layout import Layout
from minerace.rules.measures import Measures
from minerace_client.terminal.text import board_name, plain

period_option = click.option(
    "--period", type=click.Choice(["all", "week"], case_sensitive=False), default="all", show_default=True
)


def board_in(text: str) -> Board:
    try:
        return parse_board(text)
    except BadBoard as error:
        raise click.BadParameter(str(error), param_hint="--board") from None


def preset_in(text: str) -> str:
    if preset := board_in(text).preset:
        return preset
    raise click.BadParameter(f"only these boards are ranked: {presets_text()}", param_hint="--board")


def layout_in(file: BinaryIO) -> Layout:
    try:
        return read_layout(file.read(MAX_BYTES + 1))
    except (BadBoard, OSError) as error:
        raise click.ClickException(plain(f"{getattr(file, 'name', '-')}: {error}")) from None


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--mbf",
    type=click.Path(dir_okay=False, allow_dash=True),
    metavar="FILE",
    help="Also save the layout as MBF; - prints only that.",
)
def board(file: BinaryIO, as_json: bool, mbf: str | None) -> None:
    """Print a text or MBF layout in clean form, with its measures.

    FILE may be - for standard input. The output can be read as a layout again.
    """
    layout = layout_in(file)
    size, measures = layout.board, Measures(layout)
    if mbf == "-":
        click.echo(format_mbf(layout), nl=False)
        return
    if mbf:
        try:
            Path(mbf).write_bytes(format_mbf(layout))
        except OSError as error:
            raise click.ClickException(plain(f"Cannot write {mbf}: {error.strerror}.")) from None
    if as_json:
        facts = {"width": size.width, "height": size.height, "mines": size.mines, "layout": layout.mines}
        facts |= {"bbbv": measures.bbbv, "openings": measures.openings}
        click.echo(json.dumps({**facts, "start": layout.start}))
        return
    click.echo(format_layout(layout))
    click.echo(f"Board     {board_name(size.preset, size.width, size.height, size.mines)}")
    click.echo(f"Density   {size.mines / size.cells:.1%}")
    click.echo(f"3BV       {measures.bbbv}")
    click.echo(f"Openings  {measures.openings}")
