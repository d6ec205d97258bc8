"""Small pieces of text, safe to print."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

# Controls can drive the terminal, and direction overrides can disguise the rest of a line.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_DELAY = re.compile(r"\+?(?:(\d+):(?=\d))?(\d+\.?\d*|\.\d+)\s*(?:s|secs?|seconds?)?", re.IGNORECASE)
_REWORDED = [
    (r"^A `delay_ms` of .* cannot go with .*", "A head start must be shorter than the time limit."),
    (r"^(A )?`handicaps?`.*? cannot go with", "Head starts cannot go with"),
    (r"^(Bad )?`[\w.]+`: ", ""),
]


def plain(text: object) -> str:
    """For anything that came from a server."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def sentences(*parts: str) -> str:
    """Those that are not empty, as one text."""
    return " ".join(filter(None, parts))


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


def ordinal(rank: int) -> str:
    return f"{rank:d}" + ("th" if rank // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th"))


def delay_text(ms: int) -> str:
    return f"{round(ms / 1000, 1) or ms / 1000:g} s"


def delay_mark(ms: int) -> str:
    """` +2.5s`, to follow a name or a result. Nothing for no delay."""
    return f" +{delay_text(ms).replace(' ', '')}" if ms else ""


def parse_delay(text: str) -> int | None:
    """Milliseconds, from seconds as people type them: `5`, `2,5`, `+5 s` or `1:30`. Nothing is 0."""
    parts = _DELAY.fullmatch(unicodedata.normalize("NFKC", text).strip().replace(",", ".") or "0")
    return round((int(parts[1] or 0) * 60 + float(parts[2])) * 1000) if parts else None


def in_plain_words(refusal: str) -> str:
    """The server words a refusal for programs. The names of its fields mean nothing to a player."""
    for pattern, words in _REWORDED:
        refusal = re.sub(pattern, words, refusal)
    refusal = re.sub("`([^`]*)`", lambda name: name[1].removesuffix("_ms").replace("_", " "), refusal)
    return plain(refusal[:1].upper() + refusal[1:])
