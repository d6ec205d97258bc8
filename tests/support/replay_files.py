"""Replay files: real ones, which lie beside the checkout, and EVF as Minerace writes it."""

import json

import pytest

from minerace.rules.formats.evf import format_evf
from minerace.rules.formats.text import parse_layout
from tests.rules.formats.games import record
from tests.support.paths import ROOT
from tests.support.races import LAYOUT, SAFE

FOLDER = ROOT.parent / "shared" / "replays"
_ABSENT = "there is no ../shared/replays beside the checkout"


def real_replays():
    """Each file's entry in expected.json, as a test's parameters."""
    if not FOLDER.exists():
        return [pytest.param(None, marks=pytest.mark.skip(_ABSENT))]
    return [
        pytest.param(it, id=it["file"]) for it in json.loads((FOLDER / "expected.json").read_text())["files"]
    ]


def real_file(name):
    if not FOLDER.exists():
        pytest.skip(_ABSENT)
    return (FOLDER / name).read_bytes()


def won_evf(name="Otter"):
    """A win in 1.5 s on the board of `races.LAYOUT`."""
    game = record([parse_layout(LAYOUT)], [(100 * n, "reveal", cell) for n, cell in enumerate([0, *SAFE])])
    game.seats[0].name = name
    return format_evf(game, game.seats[0])
