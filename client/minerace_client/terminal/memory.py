"""What the terminal client remembers about each server, in a file that only its user can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import platformdirs

from minerace_client import MineraceError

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
        self._path = path or platformdirs.user_data_path("minerace", appauthor=False) / "player.json"

    def recall(self) -> Remembered:
        return self._read().servers.get(self._server, Remembered())

    @contextmanager
    def changing(self) -> Iterator[Remembered]:
        file = self._read()
        yield file.servers.setdefault(self._server, Remembered())
        try:
            self._write(msgspec.json.format(msgspec.json.encode(file)) + b"\n")
        except OSError as error:
            raise self._trouble(f"cannot be written ({error.strerror})") from None

    def _read(self) -> _File:
        try:
            data = self._path.read_bytes()
            if data and msgspec.json.decode(data, type=_Versioned).version > VERSION:
                raise self._trouble("is from a newer Minerace")
            return msgspec.json.decode(data, type=_File) if data else _File(VERSION, {})
        except FileNotFoundError:
            return _File(VERSION, {})
        except OSError as error:
            raise self._trouble(f"cannot be read ({error.strerror})") from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._trouble(f"is damaged ({error})") from None

    def _write(self, data: bytes) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # mkstemp's file is private from its first byte, and the rename never leaves half a token.
        descriptor, draft = tempfile.mkstemp(dir=self._path.parent, prefix=self._path.name)
        try:
            with open(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, self._path)
        finally:
            Path(draft).unlink(missing_ok=True)

    def _trouble(self, what: str) -> MineraceError:
        return MineraceError(f"The player file {self._path} {what}. Choose another with --player-file.")
