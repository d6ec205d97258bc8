"""One file per format."""

from minerace.tournaments.formats.format import Format
from minerace.tournaments.formats.knockout import Knockout
from minerace.tournaments.state import Tournament

FORMATS: dict[str, Format] = {each.name: each for each in (Knockout(),)}


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.terms.format]
