"""The process that reads one replay from standard input, and writes the game or a sentence as msgpack."""

import contextlib
import os
import sys
from importlib import import_module
from types import ModuleType

import msgspec

from minerace.protocol.text import NAME_LENGTH, visible_text
from minerace.rules.formats.replays.buttons import MouseEvent
from minerace.rules.formats.replays.headers import BadReplay, has_question_marks
from minerace.rules.formats.replays.recording import Recording, as_game
from minerace.rules.game import Game

NOT_INSTALLED = 69
"""An exit status."""
DAMAGED = "it is cut off or damaged, or from a version that is not supported"

_CPU_S = 8
_MEMORY_BYTES = 512 * 2**20
_FILE_BYTES = 2**20
_EARLIEST_DATE = 631_152_000_000  # 1990, before any Minesweeper.


def main(scratch: str, name: str, game_id: str, now: str) -> None:
    os.chdir(scratch)  # As it aborts, ms_toollib writes `crash.log` here.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # It also prints.
    try:
        library = import_module("ms_toollib")
    except ImportError:
        sys.exit(NOT_INSTALLED)
    _limit_resources()
    answer: Game | str
    try:
        answer = as_game(_read(library, name, sys.stdin.buffer.read(), int(now)), game_id)
    except BadReplay as error:
        answer = str(error)
    with answers:
        answers.write(msgspec.msgpack.encode(answer))


def _limit_resources() -> None:
    """Windows has none of these limits, and macOS refuses the one on memory."""
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_CPU, _CPU_S),
            (resource.RLIMIT_AS, _MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, _FILE_BYTES),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError, OSError):  # Also where the limit is lower already.
                resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _read(library: ModuleType, name: str, data: bytes, now: int) -> Recording:
    """Only parse: the library's own playback ignores question marks, and keeps every board in memory."""
    try:
        video = getattr(library, f"{name.capitalize()}Video")(raw_data=data)
        video.parse()
        width, height, pixels = video.column, video.row, video.pix_size
        mines = [
            y * width + x for y, row in enumerate(video.board) for x, value in enumerate(row) if value < 0
        ]
        events = []
        for entry in video.events:
            if (event := entry.event).is_mouse() and (mouse := event.unwrap_mouse()).mouse != "mv":
                x, y = mouse.x // pixels, mouse.y // pixels
                cell = y * width + x if 0 <= x < width and 0 <= y < height else None
                events.append(MouseEvent(round(entry.time * 1000), mouse.mouse, cell))
        date = video.end_time // 1000
        return Recording(
            format=name,
            width=width,
            height=height,
            mines=mines,
            events=events,
            question_marks=has_question_marks(name, data),
            claims_win=name == "EVF" and video.is_completed,  # No other format has it in its header.
            time_ms=video.rtime_ms,
            player=_player_name(video.player_identifier),
            finished_at=date if _EARLIEST_DATE <= date <= now else now,
        )
    except MemoryError:
        raise BadReplay.because(name, "it takes too much memory to read") from None
    except BaseException:  # A panic that does not abort is no `Exception`.
        raise BadReplay.because(name, DAMAGED) from None


def _player_name(text: str) -> str:
    """Whatever the file holds, brought within the rules for a name."""
    words = "".join(char if char.isprintable() else " " for char in text[:1000]).split()
    try:
        return visible_text(" ".join(words)[:NAME_LENGTH], "name", NAME_LENGTH)
    except ValueError:
        return "Unknown player"


if __name__ == "__main__":
    main(*sys.argv[1:])
