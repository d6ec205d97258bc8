"""Tells the people on one board apart: by colour, and for eyes and terminals without it by a letter."""

import string
import unicodedata
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from minerace_client import Seat
from minerace_client.terminal.palette import INK, PLAYERS


class Badge(NamedTuple):
    letter: str
    colour: str

    def text(self) -> Text:
        return Text.assemble((self.letter, f"bold {INK} on {self.colour}"))


def badges_of(members: list[Seat]) -> dict[int, Badge]:
    """By seat. No two get the same letter, nor the same colour while there is another."""
    badges: dict[int, Badge] = {}
    taken: set[str] = set()
    for seat in sorted(members, key=lambda it: it.seat):
        colours = [PLAYERS[(seat.seat + step) % len(PLAYERS)] for step in range(len(PLAYERS))]
        initials = "".join(word[0] for word in seat.name.split())
        letters = filter(_fits_a_column, (initials + seat.name).upper() + string.ascii_letters.swapcase())
        badges[seat.seat] = badge = Badge(
            next((it for it in letters if it not in taken), "?"),
            next((it for it in colours if it not in taken), colours[0]),
        )
        taken.update(badge)
    return badges


def _fits_a_column(letter: str) -> bool:
    """A digit would pass for a cell's number, and a right-to-left letter would turn its row round."""
    return letter.isalpha() and cell_len(letter) == 1 and unicodedata.bidirectional(letter) == "L"
