"""Small pieces of text, safe to print."""

import re

# Controls can drive the terminal, and direction overrides can disguise the rest of a line.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: object) -> str:
    """For anything that came from a server."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def duration(ms: int, decimals: int = 2) -> str:
    """`8.25`, `1:08.25` or `1:00:08.25`, rounded down as a stopwatch is."""
    seconds, fraction = divmod(max(ms, 0), 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}".lstrip("0:") or "0"
    return f"{whole}.{f'{fraction:03}'[:decimals]}" if decimals else whole


def board_name(preset: str | None, width: int, height: int, mines: int) -> str:
    size = f"{width}×{height}, {mines} mine{'s' * (mines != 1)}"
    return plain(f"{preset} {size}" if preset else size)
