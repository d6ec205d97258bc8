import re
from dataclasses import asdict

from minerace_client import Room
from minerace_client.terminal.modes import mode_of
from tests.client.web.pure import evaluate

ROOMS = {
    "Solo": Room(mode="solo"),
    "Race": Room(mode="race"),
    "Team race": Room(mode="race", teams=2),
    "Co-op": Room(mode="coop"),
    "Rated duel": Room(mode="race", rated=True),
    "Challenge": Room(mode="race", challenge={"game": "G", "seat": 0}),
    "Tournament match": Room(mode="race", tournament="T"),
    "Daily board": Room(mode="daily"),
    "Game": Room(mode="from a newer server", rated=True),
}


def test_the_terminal_and_the_browser_allow_the_same():
    rows = evaluate("net/modes.js", "it.modeOf", [asdict(room) for room in ROOMS.values()])
    in_python = [{re.sub("([A-Z])", r"_\1", key).lower(): fact for key, fact in row.items()} for row in rows]
    assert in_python == [asdict(mode_of(room)) for room in ROOMS.values()]
    assert [row["title"] for row in rows] == list(ROOMS)


def test_an_unknown_mode_allows_nothing():
    assert set(asdict(mode_of(ROOMS["Game"])).values()) == {"Game", False}


def test_neither_offers_an_invite_to_a_challenge_that_was_sent():
    room = Room(mode="race", challenge={"code": "C", "game": None, "seat": None})
    (row,) = evaluate("net/modes.js", "it.modeOf", [asdict(room)])
    assert (
        (row["invites"], row["recorded"]) == (mode_of(room).invites, mode_of(room).recorded) == (False, True)
    )
