"""Games that people really played. The file is not part of the project: it lies beside the checkout."""

import json

import pytest

from minerace.rules.game import Game, GameSeat
from minerace.rules.layout import Layout
from minerace.rules.measures import Measures
from minerace.rules.minefield import FLAG, Minefield, Move, progress
from tests.support.paths import ROOT

PATH = ROOT.parent / "shared" / "real-games.json"


def real_games():
    if not PATH.exists():
        pytest.skip("there is no ../shared/real-games.json beside the checkout", allow_module_level=True)
    return json.loads(PATH.read_text())["games"]


def as_game(raw):
    """Play a recorded game, whose flags toggle, and give the record that a solo room would."""
    layout = Layout(raw["width"], raw["height"], raw["mines"])
    field = Minefield(layout.board, [layout])
    moves = []
    for ms, kind, cell in raw["moves"]:
        moves.append(Move(ms, "unflag" if kind == "flag" and field.cells[cell] == FLAG else kind, cell))
        field.play(moves[-1].kind, cell)
    measures = Measures(layout)
    seat = GameSeat(
        seat=0,
        player="PLAYER",
        name="Recorded",
        status="won" if field.cleared and not field.hits else "lost",
        time_ms=moves[-1].ms,
        rank=1,
        progress=progress(field.opened, 0, layout.board),
        clicks=len(moves),
        solved_bbbv=measures.solved(field.cells),
        moves=moves,
    )
    return Game(
        id=raw["blob"][:12].upper(),
        mode="solo",
        width=raw["width"],
        height=raw["height"],
        mines=len(raw["mines"]),
        layout=layout.mines,
        generator=None,
        seed=None,
        commitment=None,
        start=None,
        no_guess=False,
        known=True,
        bbbv=measures.bbbv,
        openings=measures.openings,
        finished_at=1_800_000_000_000,
        seats=[seat],
    )
