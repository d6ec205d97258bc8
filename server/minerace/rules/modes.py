"""The plain facts of each kind of game. How each behaves is in `rooms/modes/`."""

from dataclasses import dataclass
from typing import Literal

BOARD_SETTINGS = ("board", "layout", "seed", "no_guess")
VIEWING_SETTINGS = ("listed", "spectators")
ROUND_SETTINGS = ("countdown_ms", "time_limit_ms", "series", "locked")
EVENT_SETTINGS = ("title", "cutoff_ms", "auto_start_ms", "handicaps")
RACE_SETTINGS = (*BOARD_SETTINGS, "on_mine", "teams", *VIEWING_SETTINGS, *ROUND_SETTINGS, *EVENT_SETTINGS)
SETTINGS = (*RACE_SETTINGS, "instant")


class UnknownMode(ValueError):
    """A room or game of a later release."""


@dataclass(frozen=True, slots=True)
class Facts:
    """The defaults are those of a race."""

    name: str
    seats: int = 32
    has_host: bool = True
    has_lobby: bool = True
    """Between rounds there are ready marks, and a host may change the seats and settings."""
    counts_down: bool = True
    """The start cell opens after a countdown, and there is a deadline. Otherwise the first reveal begins."""
    joins_running: bool = False
    """Whoever takes a seat during a round plays at once."""
    may_pause: bool = False
    may_undo: bool = False
    may_hint: bool = False
    may_play_on: bool = False
    """A room may begin at a position of a finished game."""
    rated: bool = False
    by_day: bool = False
    """Everyone has one attempt at the day's board. Every win is ranked, on the day's tables alone."""
    fixed_deadline: bool = False
    """An outage does not move it, since something else waits for the round to end."""
    imported: bool = False
    """Another program played it. That one placed the mines, and did not limit the flags."""
    lifetime: Literal["race_room", "solo_room"] = "race_room"
    settings: tuple[str, ...] = RACE_SETTINGS
    """Those that a request may give."""
    fixed: tuple[str, ...] = ()
    """Those of them that only `create` may give."""

    @property
    def hosts_events(self) -> bool:
        """Whether people come and go over many rounds, and so may sit some out."""
        return "title" in self.settings


FACTS = {
    facts.name: facts
    for facts in (
        Facts(
            "solo",
            seats=1,
            has_lobby=False,
            counts_down=False,
            may_pause=True,
            may_undo=True,
            may_hint=True,
            may_play_on=True,
            lifetime="solo_room",
            settings=(*BOARD_SETTINGS, *VIEWING_SETTINGS, "instant"),
            fixed=BOARD_SETTINGS,
        ),
        Facts("race"),
        Facts("coop", seats=16, joins_running=True),
        Facts("duel", seats=2, has_host=False, rated=True, settings=()),
        Facts("match", seats=2, has_host=False, has_lobby=False, settings=()),
        Facts("challenge", settings=(*VIEWING_SETTINGS, *ROUND_SETTINGS)),
        Facts(
            "daily", seats=1, has_host=False, has_lobby=False, by_day=True, fixed_deadline=True, settings=()
        ),
        Facts("sent_challenge", seats=2, settings=("countdown_ms", "time_limit_ms")),
        Facts("imported", seats=1, counts_down=False, imported=True, settings=()),
    )
}


def facts_of(mode: str, *, rated: bool, challenge: bool, sent: bool = False, match: bool = False) -> Facts:
    """On the wire and in the store, a duel, a match and a challenge have the `mode` "race" and a mark."""
    race = "duel" if rated else "sent_challenge" if sent else "challenge" if challenge else "race"
    name = mode if mode != "race" else "match" if match else race
    if name not in FACTS:
        raise UnknownMode(f"this release has no mode {name[:40]!r}")
    return FACTS[name]
