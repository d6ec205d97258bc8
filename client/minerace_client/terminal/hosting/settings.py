"""Every setting that a host can change, and its words. The browser's are in web/pages/room/settings/table.js."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from minerace_client import Room
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.text import counted, series_name, span

_MINUTE_MS = 60_000


@dataclass(frozen=True)
class Setting:
    name: str
    """Its name on the wire, and the room's field unless there is a `read`."""
    label: str
    values: Sequence[object]
    """What it offers. Without any, it is typed."""
    text: Callable[[Any], str]
    read: Callable[[Room], object] | None = None
    when: Callable[[Room], bool] = lambda room: True
    """Whether it means anything in this room as it stands."""
    feature: str | None = None
    """What the server must name in `hello`."""
    longest: int = 0
    note: str = ""
    any_time: bool = False
    """It may change while a round runs."""

    def value(self, room: Room) -> object:
        return self.read(room) if self.read else getattr(room, self.name)


def _one_of(words: Mapping[Any, str]) -> tuple[list[object], Callable[[Any], str]]:
    return list(words), lambda value: words.get(value, str(value))


def _minutes(*counts: int) -> list[int]:
    return [count * _MINUTE_MS for count in counts]


def _series_of(room: Room) -> dict[str, object]:
    return {name: room.series[name] for name in ("kind", "target")} if room.series else {"kind": "none"}


def _cutoff_text(ms: int) -> str:
    return f"{span(ms)} more" if ms else "Until the time limit"


def _break_text(ms: int) -> str:
    return f"In a series, after {span(ms)}" if ms else "When the host says"


def _has_rivals(room: Room) -> bool:
    return not mode_of(room).one_board


_YES_NO = _one_of({True: "Yes", False: "No"})
_SERIES = [
    {"kind": "none"},
    *({"kind": "wins", "target": target} for target in (2, 3, 5, 10)),
    *({"kind": "points", "target": target} for target in (3, 5, 10)),
]
_MINES = {"out": "Puts you out", "freeze": "Freezes you for 10 s"}
_SHARED_MINES = {"out": "Ends the board for all on it", "freeze": "Freezes only you, for 10 s"}
_WATCHERS = {"live": "Live: every board", "fair": "Fair: what all have opened", "off": "Off: nothing"}
_HEAD_STARTS = {"off": "Set by the host, under Racers", "auto": "Automatic, from earlier rounds"}
_LASTING = "With one, the invite lasts for 90 days after its last use."
_CUTOFFS_MS = [10_000, 30_000, *_minutes(1, 2, 3, 5, 0)]
_BREAKS_MS = [0, 5000, 10_000, 20_000, 30_000, *_minutes(1, 2)]

SETTINGS = [
    Setting("series", "Series", _SERIES, series_name, read=_series_of, when=_has_rivals),
    Setting("on_mine", "Hitting a mine", *_one_of(_MINES), when=lambda room: not mode_of(room).shared),
    Setting("on_mine", "Hitting a mine", *_one_of(_SHARED_MINES), when=lambda room: mode_of(room).shared),
    Setting("spectators", "Watchers see", *_one_of(_WATCHERS)),
    Setting("countdown_ms", "Countdown", [0, 3000, 5000, 10_000], lambda ms: span(ms) if ms else "None"),
    Setting("time_limit_ms", "Time limit", _minutes(1, 2, 5, 10, 15, 30, 60, 120), span),
    Setting("no_guess", "No guessing", *_YES_NO),
    Setting("listed", "Listed", *_YES_NO, any_time=True),
    Setting("locked", "Locked", *_YES_NO, any_time=True),
    Setting(
        "teams",
        "Teams",
        [0, *range(2, 9)],
        lambda count: counted(count, "team") if count else "None: a board each",
        when=lambda room: mode_of(room).team_setting,
        feature="teams",
    ),
    Setting(
        "handicaps",
        "Head starts",
        *_one_of(_HEAD_STARTS),
        when=lambda room: not mode_of(room).shared,
        feature="handicaps",
    ),
    Setting(
        "title",
        "Title",
        [],
        lambda title: title or "None",
        read=lambda room: room.title or "",
        feature="title",
        longest=60,
        note=_LASTING,
    ),
    Setting(
        "cutoff_ms", "After the first clear", _CUTOFFS_MS, _cutoff_text, when=_has_rivals, feature="cutoff_ms"
    ),
    Setting(
        "auto_start_ms",
        "Next round starts",
        _BREAKS_MS,
        _break_text,
        when=_has_rivals,
        feature="auto_start_ms",
    ),
]
