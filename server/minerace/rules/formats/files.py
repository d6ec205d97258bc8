"""A layout from a file's bytes, whatever the file is called."""

import json
import re

from minerace.rules.board import BadBoard
from minerace.rules.formats.mbf import fits_mbf, parse_mbf
from minerace.rules.formats.replays.headers import certain_format
from minerace.rules.formats.text import MAX_CHARACTERS, parse_layout
from minerace.rules.layout import Layout

MAX_BYTES = 4 * MAX_CHARACTERS
"""A caller need read no more than one byte past this."""

_BINARY = re.compile(r"[\x00-\x08]")


def read_layout(data: bytes) -> Layout:
    """Read MBF, or text in UTF-8, UTF-16, UTF-32 or a legacy encoding."""
    if not data:
        raise BadBoard("the file is empty")
    if fits_mbf(data):
        return parse_mbf(data)
    if name := certain_format(data):
        raise BadBoard(f"the file is a replay ({name}), not a layout. Open it with `minerace review`")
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
