"""What the terminal client remembers about each server, in a file that only its user can read."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import platformdirs

from minerace_client import MineraceError
from minerace_client.terminal.saving import replacing

VERSION = 1


class Remembered(msgspec.Struct):
    """A stored format: add fields with defaults only."""

    token: str | None = None
    board: str = "9x9/10"
    no_guess: bool = False
    solo_rooms: dict[str, str] = {}
    best_ms: dict[str, int] = {}


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    servers: dict[str, Remembered]


class Memory:
    """Reads the file afresh each time, since other terminals write it too."""

    def __init__(self, server: str, path: Path | None = None) -> None:
        self._server = server
        usual = platformdirs.user_data_path("minerace", appauthor=False) / "player.json"
        self._path = Path(os.path.expanduser(path or usual))

    def recall(self) -> Remembered:
        return self._read().servers.get(self._server, Remembered())

    @contextmanager
    def changing(self) -> Iterator[Remembered]:
        file = self._read()
        yield file.servers.setdefault(self._server, Remembered())
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with replacing(self._path) as output:
                output.write(msgspec.json.format(msgspec.json.encode(file)) + b"\n")
        except OSError as error:
            raise self._trouble(f"cannot be written ({error.strerror})") from None

    def _read(self) -> _File:
        try:
            data = self._path.read_bytes()
            text = data.decode(json.detect_encoding(data)).strip()  # An editor may have saved it.
            if text and msgspec.json.decode(text, type=_Versioned).version > VERSION:
                raise self._trouble("is from a newer Minerace")
            return msgspec.json.decode(text, type=_File) if text else _File(VERSION, {})
        except FileNotFoundError:
            return _File(VERSION, {})
        except OSError as error:
            raise self._trouble(f"cannot be read ({error.strerror})") from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._trouble(f"is damaged ({error})") from None

    def _trouble(self, what: str) -> MineraceError:
        return MineraceError(f"The player file {self._path} {what}. Choose another with --player-file.")
