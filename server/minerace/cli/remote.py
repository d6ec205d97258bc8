"""What the commands that talk to a server share: its address, its password, and one-line errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

import click

from minerace.rules.board import BadBoard
from minerace_client import Address, MineraceError, Refused
from minerace_client._address import DEFAULT_SERVER
from minerace_client.terminal.text import plain

server_option = click.option(
    "--server",
    envvar="MINERACE_SERVER",
    show_envvar=True,
    default=DEFAULT_SERVER,
    show_default=True,
    metavar="ADDRESS",
    help="The server. A link names its own.",
)
password_option = click.option(
    "--password", envvar="MINERACE_PASSWORD", show_envvar=True, help="The password of a private server."
)


def locate(server: str, target: str | None = None, bare: Literal["room", "game"] = "room") -> Address:
    """Where a link points; or with a bare code, that room or game on the server."""
    try:
        if target and any(mark in target.strip(" .") for mark in "/:."):
            return Address.parse(target)
        address = Address(Address.parse(server).url)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    code = "".join((target or "").strip(" .").split()) or None
    return replace(address, room=code) if bare == "room" else replace(address, game=code)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (BadBoard, MineraceError) as error:
        locked_out = isinstance(error, Refused) and error.reason == "password"
        advice = " Give it with --password or MINERACE_PASSWORD." if locked_out else ""
        raise click.ClickException(plain(error) + advice) from None
