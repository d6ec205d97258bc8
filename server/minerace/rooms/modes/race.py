"""Each racer plays their own copy of one board, in rounds that a host starts."""

from minerace.rooms.modes.mode import Mode
from minerace.rules.modes import FACTS


class Race(Mode):
    facts = FACTS["race"]
