"""A layout from a file's bytes, whatever the file is called."""

import json
import re

from minerace.rules.board import BadBoard
from minerace.rules.formats.mbf import fits_mbf, parse_mbf
from minerace.rules.formats.text import MAX_CHARACTERS, parse_layout
from minerace.rules.layout import Layout

MAX_BYTES = 4 * MAX_CHARACTERS
"""A caller need read no more than one byte past this."""

_BINARY = re.compile(r"[\x00-\x08]")
# AVF and EVF have no signature. One has its level and date in brackets; the other begins with a version,
# two bytes of flags, the sides and the mines, and soon has its software's name.
_REPLAYS = {
    "RAWVF": re.compile(rb"\A(\xef\xbb\xbf)?RawVF_Version"),
    "RMV": re.compile(rb"\A\*rmv\0"),
    "MVF": re.compile(rb"\A\x11M"),
    "AVF": re.compile(rb"\[[0-3]\|(W\d+H\d+M\d+\|)?\d+\.\d+\.\d+"),
    "EVF": re.compile(rb"\A[\0-\4].[\0\x20\x40\x60\x80\xa0\xc0\xe0][^\0]{2}.{8,80}?[ -~]{5}", re.DOTALL),
}


def read_layout(data: bytes) -> Layout:
    """Read MBF, or text in UTF-8, UTF-16, UTF-32 or a legacy encoding."""
    if not data:
        raise BadBoard("the file is empty")
    if fits_mbf(data):
        return parse_mbf(data)
    for name, signature in _REPLAYS.items():
        if signature.search(data):
            raise BadBoard(f"the file is a replay ({name}), not a layout. Save its board as MBF or text")
    if len(data) > MAX_BYTES:
        raise BadBoard(f"the file is too big to be a layout: over {MAX_BYTES} bytes")
    text = _decode(data)
    if not _BINARY.search(text):
        return parse_layout(text)
    try:
        return parse_mbf(data)
    except BadBoard as error:
        raise BadBoard(f"the file is neither text nor MBF: {error}") from None


def _decode(data: bytes) -> str:
    try:
        # JSON's rule suits us: a byte order mark if there is one, else where the first zero bytes fall.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Cells are ASCII in every legacy encoding, so a wrong guess garbles only a title.
        return data.decode("cp1252", errors="replace")
