"""`minerace export` and `minerace import`."""

import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

import click

from minerace.cli.storage import Location, run, store_options
from minerace.store.contract import CannotOpen
from minerace.store.operator import backup
from minerace_client.terminal.saving import replacing

_GZIP_MAGIC = b"\x1f\x8b"


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@store_options
def export(file: str, redis: str | None, data_dir: Path | None) -> None:
    """Back up everything to FILE (- for standard output). The server may be running."""

    async def write() -> None:
        async with Location(redis, data_dir).open(must_exist=True) as store:
            with _destination(file) as output, gzip.GzipFile("", "wb", 6, output) as packed:
                async for line in backup.export_lines(store):
                    packed.write(line)
            click.echo(f"Exported {store.name}.", err=True)

    try:
        run(write())
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None


@click.command("import", short_help="Load an export into an empty store.")
@click.argument("file", type=click.File("rb"))
@click.option("--overwrite", is_flag=True, help="Import into a store that has data; the file's items win.")
@store_options
def import_(file: IO[bytes], overwrite: bool, redis: str | None, data_dir: Path | None) -> None:
    """Load an export from FILE (- for standard input) into an empty store."""

    async def load(copy: IO[bytes]) -> None:
        count = backup.check(_lines(copy))
        async with Location(redis, data_dir).open(serving=True) as store:
            if not overwrite and not await backup.is_empty(store):
                raise CannotOpen(f"{store.name} already has data. Use an empty store, or give --overwrite.")
            for error in await backup.load(store, _lines(copy)):
                click.echo(f"Imported as it was, but cannot be opened: {error}.", err=True)
            click.echo(f"Imported {count} item{'s' * (count != 1)} into {store.name}.", err=True)

    # It is read twice, so that a damaged file changes nothing; standard input can be read only once.
    with tempfile.TemporaryFile() as copy:
        try:
            shutil.copyfileobj(file, copy)
        except OSError as error:
            raise click.ClickException(
                f"Cannot copy the export to {tempfile.gettempdir()}: {error.strerror}."
            ) from None
        run(load(copy))


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    packed = file.read(2) == _GZIP_MAGIC
    file.seek(0)
    try:
        for line in gzip.GzipFile(fileobj=file, mode="rb") if packed else file:  # noqa: UP028  `yield from` closes it.
            yield line
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise CannotOpen("The export is cut short or damaged. Nothing was imported.") from None


def _destination(path: str) -> AbstractContextManager[IO[bytes]]:
    if path != "-":
        return replacing(Path(path))
    if sys.stdout.isatty():
        raise click.ClickException("An export is compressed. Name a file, or redirect the output to one.")
    return nullcontext(sys.stdout.buffer)
