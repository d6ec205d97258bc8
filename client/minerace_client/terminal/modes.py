"""The kinds of game, and what each allows. Nothing else asks which kind a room is.

The browser client has the same table, in web/net/modes.js.
"""

from dataclasses import dataclass, replace

from minerace_client import Room


@dataclass(frozen=True, kw_only=True)
class Mode:
    """The defaults are for a kind from a newer server: it can be watched, and offers nothing."""

    title: str = "Game"
    race: bool = False
    """Racers start together, from one opening, and have standings."""
    own_clock: bool = False
    """The clock is the one player's: it starts with their first move."""
    hosted: bool = False
    """A host starts and ends rounds, and the others say that they are ready."""
    invites: bool = False
    settings: bool = False
    computers: bool = False
    retry: bool = False
    pause: bool = False
    undo: bool = False
    hint: bool = False
    freeze: bool = False
    """The room's `on_mine` applies, so a mine may only freeze."""
    rated: bool = False
    """It is one round that starts by itself, and moves ratings."""
    recorded: bool = False
    """The rival is a recording."""
    company: bool = False
    """Others race in the same room, so there is a chat, and a rank means something."""
    one_attempt: bool = False
    """Leaving gives it up, and there is no other."""
    sealed: bool = False
    """Its replay and review are held back when it ends."""
    shared: bool = False
    """People play one board together. No time is their own, and none has a head start."""
    one_board: bool = False
    """Everyone is on the same shared board, so nobody has a rival."""
    teams: bool = False
    """Shared boards race each other."""
    team_setting: bool = False
    """The host may turn teams on and off."""


_RACING = Mode(race=True, freeze=True, company=True)
_HOSTED = replace(_RACING, hosted=True, invites=True)
_OPEN = replace(_HOSTED, settings=True, computers=True, retry=True)
_MODES = {
    "solo": Mode(title="Solo", own_clock=True, settings=True, retry=True, pause=True, undo=True, hint=True),
    "race": replace(_OPEN, title="Race", team_setting=True),
    "team_race": replace(_OPEN, title="Team race", shared=True, teams=True, team_setting=True),
    "coop": replace(_OPEN, title="Co-op", shared=True, one_board=True),
    "duel": replace(_RACING, title="Rated duel", rated=True),
    "tournament": replace(_RACING, title="Tournament match"),
    "daily": replace(_RACING, title="Daily board", company=False, one_attempt=True, sealed=True),
    "challenge": replace(_HOSTED, title="Challenge", recorded=True),
    "sent_challenge": replace(_HOSTED, title="Challenge", recorded=True, invites=False),
}


def mode_of(room: Room) -> Mode:
    return _MODES.get(_kind_of(room), Mode())


def mines_freeze(room: Room) -> bool:
    """Whether a mine freezes a racer here, rather than ending their game."""
    return mode_of(room).freeze and room.on_mine == "freeze"


def _kind_of(room: Room) -> str:
    """On the wire a duel, a team race, a tournament's match and a challenge are races."""
    if room.mode != "race":
        return room.mode
    if room.tournament:
        return "tournament"
    if room.teams:
        return "team_race"
    if room.challenge and room.challenge.get("code"):
        return "sent_challenge"
    return "duel" if room.rated else "challenge" if room.challenge else "race"
