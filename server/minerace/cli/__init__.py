"""The `minerace` command."""

from importlib import import_module

import click

_COMMANDS = {
    "serve": "serving.serve",
    "demo": "serving.demo",
    "doctor": "doctor",
    "play": "playing",
    "watch": "playing",
    "leaderboard": "leaderboard",
    "board": "boards",
    "review": "review",
    "verify": "verify",
    "admin": "admin",
    "export": "backup",
    "import": "backup",
}


class _Commands(click.Group):
    """Loads only the command that is run: a server has no use for the terminal client, nor that for Redis."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        members = vars(import_module(f"{__name__}.{_COMMANDS[name]}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == name)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="minerace")
def main() -> None:
    """Race a friend at Minesweeper, on a server of your own."""
