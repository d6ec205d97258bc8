"""Options that are also variables, and the variables that people and orchestrators really set."""

import difflib
import os
import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

_PREFIX = "MINERACE_"
_LINK = re.compile(r"(tcp|udp|sctp)://\S+:\d+")
"""What Kubernetes and Docker's links put in MINERACE_PORT, for a service named `minerace`."""
_OF_OTHERS = re.compile(r"DOMAIN|SERVER|NAME|PLAYER_FILE|(\w+_)?(SERVICE_\w+|PORT(_\d+_\w+)?)")
"""The variables of Compose, of the client's commands, and of Kubernetes."""


class _Option(click.Option):
    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        """Not left to click, of which some releases take any text for a flag that is set, even `false`."""
        value = os.environ.get(str(self.envvar))
        if value is None or (self.name == "port" and _LINK.fullmatch(value)):
            return None
        return (value.strip() if self.is_flag else value) or None


def option(flag: str, **settings: Any) -> Callable[[F], F]:
    """An option that is also a variable: `--data-dir` is MINERACE_DATA_DIR."""
    variable = _PREFIX + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(
        flag, cls=_Option, show_envvar=True, **{"envvar": variable, "show_default": True, **settings}
    )


def stack(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def stray_variables(command: click.Command) -> dict[str, str | None]:
    """The variables that look like ours but that nothing reads, each with the one that may have been meant."""
    known = [str(param.envvar).removeprefix(_PREFIX) for param in command.params if param.envvar]
    strays: dict[str, str | None] = {}
    for variable in os.environ:
        name = variable.upper().removeprefix(_PREFIX)
        is_read = name in known and variable.isupper()
        if variable.upper().startswith(_PREFIX) and not is_read and not _OF_OTHERS.fullmatch(name):
            close = difflib.get_close_matches(name, known, 1, 0.65)
            strays[variable] = _PREFIX + close[0] if close else None
    return strays
