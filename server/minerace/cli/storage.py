"""The options that say where state is kept and for how long, shared by the server and the operator's commands."""

import asyncio
import contextlib
import math
import os
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from minerace.cli.options import option, stack
from minerace.store.contract import CannotOpen, Store, StoreError
from minerace.store.lifetimes import DAY_MS, Lifetimes
from minerace.store.redis import open_redis
from minerace.store.sqlite import FILE_NAME, open_sqlite

T = TypeVar("T")

_LIFETIMES = {
    "race_room": "an idle race room",
    "solo_room": "an idle solo board",
    "titled_room": "an idle room with a title",
    "replay": "a replay that is behind no leaderboard row",
    "results": "the results page of a series or tournament",
    "visitor": "an absent player who never finished a game",
}


def _is_a_number(_context: click.Context, _option: click.Parameter, days: float) -> float:
    if math.isnan(days):  # It compares as inside every range.
        raise click.BadParameter("nan is not a number of days.")
    return days


store_options = stack(
    option("--redis", metavar="URL", help="Keep state in Redis or Valkey: one server, Sentinel or Cluster."),
    option("--data-dir", type=click.Path(file_okay=False, path_type=Path), help="The SQLite file's folder."),
)
lifetime_options = stack(
    *(
        option(
            f"--keep-{kind.replace('_', '-')}-days",
            type=click.FloatRange(0, 36_500, min_open=True),
            callback=_is_a_number,
            metavar="DAYS",
            default=getattr(Lifetimes, f"{kind}_ms") // DAY_MS,
            help=f"How long {what} is kept.",
        )
        for kind, what in _LIFETIMES.items()
    )
)


def read_lifetimes(options: dict[str, Any]) -> Lifetimes:
    return Lifetimes(
        **{f"{kind}_ms": max(1, round(options[f"keep_{kind}_days"] * DAY_MS)) for kind in _LIFETIMES}
    )


@dataclass(frozen=True)
class Location:
    redis: str | None
    data_dir: Path | None
    wait_for_replica: bool = False

    @contextlib.asynccontextmanager
    async def open(self, *, serving: bool = False, must_exist: bool = False) -> AsyncIterator[Store]:
        folder = Path(os.path.expanduser(self.data_dir or user_data_path("minerace", appauthor=False)))
        if must_exist and not self.redis and not (folder / FILE_NAME).exists():
            raise CannotOpen(f"There is no {folder / FILE_NAME}. Give the server's --data-dir or --redis.")
        if self.redis:
            store = await open_redis(self.redis.strip(), wait_for_replica=self.wait_for_replica)
        else:
            store = open_sqlite(folder, serving=serving)
        try:
            yield store
        finally:
            await store.backend.close()


def run(
    work: Coroutine[Any, Any, T], loop_factory: Callable[[], asyncio.AbstractEventLoop] | None = None
) -> T:
    """Run a command's work, turning trouble with the store into one line."""
    try:
        with asyncio.Runner(loop_factory=loop_factory) as runner:
            return runner.run(work)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    except StoreError as error:
        raise click.ClickException(f"The store failed ({error}). Check it, and run this again.") from None
