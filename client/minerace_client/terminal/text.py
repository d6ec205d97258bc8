"""Small pieces of text, safe to print."""

import re
from collections.abc import Mapping
from typing import Any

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


def counted(count: int | float, noun: str) -> str:
    return f"{count:g} {noun}{'s' * (count != 1)}"


def span(ms: int) -> str:
    """`2 minutes`, `90 seconds`: a length of time that someone chose."""
    return counted(ms / 1000, "second") if ms % 60_000 else counted(ms // 60_000, "minute")


def series_name(series: Mapping[str, Any]) -> str:
    if series["kind"] == "none":
        return "Single rounds"
    wins, target = series["kind"] == "wins", series["target"]
    return f"First to {counted(target, 'win')}" if wins else f"Points over {counted(target, 'round')}"
