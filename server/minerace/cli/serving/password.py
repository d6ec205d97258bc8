"""The server's password. Where one was meant but did not arrive, the server must not start open."""

import codecs
import os
from pathlib import Path

import click

_VARIABLES = ("MINERACE_PASSWORD", "MINERACE_PASSWORD_FILE")


def read_password(given: str | None, file: Path | None, strays: dict[str, str | None]) -> str | None:
    if given is not None and file is not None:
        raise click.ClickException("Give --password or --password-file, not both.")
    if file is not None:
        return _from_file(file)
    if given is not None:
        return secret(given, "--password")
    for variable in _VARIABLES:
        if variable in os.environ:
            raise click.ClickException(
                f"{variable} is set but empty. In .env, put a value that holds $ or # in single quotes. "
                "For a server that is open to all, remove the variable."
            )
    for stray, meant in strays.items():
        if meant in _VARIABLES and "REDIS" not in stray:
            raise click.ClickException(f"{stray} is not read, so the server would be open. Name it {meant}.")
    return None


def secret(text: str | None, flag: str) -> str | None:
    """`--password "$MISSPELT"` must not start a server that is open to all."""
    if text is not None and not text.strip():
        raise click.ClickException(f"{flag} is blank. Give it a value, or leave it out.")
    return text and text.strip()


def _from_file(file: Path) -> str:
    try:
        data = file.expanduser().read_bytes()
        # PowerShell's `>` writes UTF-16.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        lines = data.decode("utf-16" if wide else "utf-8-sig").strip().splitlines()
    except OSError as error:
        raise click.ClickException(f"Cannot read --password-file {file}: {error.strerror}.") from None
    except UnicodeError:
        raise click.ClickException(f"--password-file {file} is not UTF-8 text.") from None
    if len(lines) != 1:
        raise click.ClickException(f"--password-file {file} must hold one line, but has {len(lines)}.")
    return lines[0]
