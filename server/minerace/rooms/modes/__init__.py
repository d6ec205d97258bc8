"""One file per kind of game. A mode reads a room's state and decides; the code around it acts."""

from minerace.protocol.requests import Create
from minerace.rooms.modes.challenge import Challenge, SentChallenge
from minerace.rooms.modes.coop import Coop
from minerace.rooms.modes.daily import Daily
from minerace.rooms.modes.duel import Duel
from minerace.rooms.modes.match import Match
from minerace.rooms.modes.mode import Mode
from minerace.rooms.modes.race import Race
from minerace.rooms.modes.solo import Solo
from minerace.rooms.state import State

MODES = {
    mode.facts.name: mode
    for mode in (Solo(), Race(), Coop(), Duel(), Match(), Daily(), Challenge(), SentChallenge())
}


def mode_of(state: State) -> Mode:
    return MODES[state.facts.name]


def requested(request: Create) -> Mode:
    if request.challenge:
        return MODES["challenge" if request.challenge.code is None else "sent_challenge"]
    return MODES[request.mode]
