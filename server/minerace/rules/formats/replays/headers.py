"""The little that is read from a replay's own bytes, because ms_toollib does not tell it."""

import re
import struct

from minerace.rules.board import MAX_SIDE, MIN_SIDE
from minerace.rules.formats.mbf import fits_mbf

MAX_BYTES = 2**20
TOO_BIG = "The file is too big: a replay may have 1 MiB at most."

# AVF and EVF have no signature. One has its level and date in brackets; the other begins with a version,
# two bytes of flags, the sides and the mines, and soon has its software's name.
_AVF_BRACKET = rb"\[[0-3]\|(W\d+H\d+M\d+\|)?\d+\.\d+\.\d+"
_CERTAIN = {
    "RAWVF": rb"(\xef\xbb\xbf)?RawVF_Version",
    "RMV": rb"\*rmv\0",
    "MVF": rb"\x11M",
    "AVF": rb".{5}[\3-\6].*?" + _AVF_BRACKET,
    "EVF": rb"[\0-\4].[\0\x20\x40\x60\x80\xa0\xc0\xe0][^\0]{2}.{8,80}?[ -~]{5}",
}
# Enough for a file that is said to be a replay, and may be cut off. The oldest MVF begins with its board.
_LIKELY = {
    "RMV": rb"\*rmv",
    "AVF": rb"[\x2a-\x39].{4}[\3-\6]",
    "MVF": rb"\x08\x08\0\x0a|\x10\x10\0\x28|\x1e\x10\0\x63",
    "EVF": rb"[\0-\x08]",
}
_MVF_VERSION = b"version 0.97 beta"
_MVF_MARKS_AT = 96
_AVF_MARKS_ON = 17


class BadReplay(ValueError):
    """A file that gives no game. The message is a sentence for the person who gave it."""

    @classmethod
    def because(cls, name: str, cause: str) -> "BadReplay":
        return cls(f"This {name} replay cannot be read: {cause}.")


def certain_format(data: bytes) -> str | None:
    return _first_match(_CERTAIN, data)


def readable_format(data: bytes) -> str:
    """Raises `BadReplay` unless ms_toollib has a reader for the file."""
    if not data:
        raise BadReplay("The file is empty.")
    if len(data) > MAX_BYTES:
        raise BadReplay(TOO_BIG)
    if fits_mbf(data) and all(MIN_SIDE <= side <= MAX_SIDE for side in data[:2]):
        raise BadReplay("The file is a layout (MBF), not a replay: it has no moves.")
    name = certain_format(data) or _first_match(_LIKELY, data)
    if name is None:
        raise BadReplay("The file is not a replay in a known format: AVF, RMV, MVF or EVF.")
    if name == "RAWVF":
        raise BadReplay.because(name, "that format is not supported. Use the file that it was made from")
    if name == "MVF" and len(data) > _MVF_MARKS_AT and _MVF_VERSION not in data[:_MVF_MARKS_AT]:
        raise BadReplay.because(name, "only the version that Minesweeper Clone 0.97 beta writes is supported")
    return name


def has_question_marks(name: str, data: bytes) -> bool | None:
    """Of a file that ms_toollib has read. None for EVF, whose writers disagree on what its bit means."""
    if name == "AVF" and (bracket := re.search(_AVF_BRACKET, data)):
        return data[bracket.start() - 2] == _AVF_MARKS_ON
    if name == "MVF":
        return bool(data[_MVF_MARKS_AT])
    if name == "RMV":
        # The first of its properties, which follow the header and the sections whose sizes that gives.
        header, sizes = (28, ">10x5H") if data[5] == 1 else (30, ">12x4H")
        return bool(data[header + sum(struct.unpack_from(sizes, data))])
    return None


def _first_match(patterns: dict[str, bytes], data: bytes) -> str | None:
    return next((name for name, pattern in patterns.items() if re.match(pattern, data, re.DOTALL)), None)
