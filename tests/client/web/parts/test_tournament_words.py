"""What the browser and the terminal say of a tournament, over states that the server's rules produce."""

import json
import random

from minerace_client import Match, Standing, Tournament
from minerace_client.terminal.bracket.situation import situation
from minerace_client.terminal.bracket.tree import Tree
from tests.client.web.pure import WEB, evaluate
from tests.tournaments.cup import ORGANISER, Cup

_TREE = json.dumps((WEB / "parts/tournament/tree.js").as_uri())
_SAY = f"""((Tree) => ([view, reader]) => {{
    const {{ headline, detail }} = it.situation(new Tree(view), reader);
    return `${{headline}} | ${{detail}}`;
}})((await import({_TREE})).Tree)"""


def said(cases):
    """Each case is a tournament and its reader. Both clients must agree."""
    in_terminal = []
    for view, reader in cases:
        parts = {
            "standings": [Standing(**row) for row in view["standings"]],
            "matches": [Match(**row) for row in view["matches"]],
        }
        headline, detail, _ = situation(Tree(Tournament(**view | parts)), reader)
        in_terminal.append(f"{headline} | {detail}")
    assert evaluate("parts/tournament/situation.js", _SAY, cases) == in_terminal
    return in_terminal


def test_each_player_is_told_where_they_stand():
    cup, cases = Cup(5, best_of=3, break_ms=1000, absent=[1]), []

    def read(*numbers):
        cases.extend((cup.view, f"P{number}") for number in numbers)

    cup.wait(1000)
    read(0, 9)
    cup.win(4)
    read(3)
    cup.wait(1000)
    cup.win(4)
    read(3, 4)
    cup.wait(30_000)
    read(1, 2)
    cup.ask(0, "withdraw")
    cup.wait(1000)
    cup.drop(2)
    cup.drop(4)
    cup.wait(70_000)
    read(0, 9)
    name = {row["player"]: row["name"] for row in cup.view["standings"]}
    assert [text.replace(" | ", ". ") for text in said(cases)][:7] == [
        line.format(**name)
        for line in (
            "You have a bye. You play the winner of {P3} v {P4} in the semi-final.",
            "Quarter-finals. 5 of 5 players still in. 2 matches are on.",
            "Your match is on. You play {P4} in the quarter-final. You trail 0–1. It takes 2 wins.",
            "You are out. You lost to {P4} 0–2 in the quarter-final. You take 5th place of 5.",
            "You are next. You beat {P3} 2–0 in the quarter-final. You play {P0} in the semi-final.",
            "You are out. You lost to {P2} in the semi-final. Walkover: you did not come. You take 3rd place of 5.",
            "Waiting for {P0} v {P4}. You won against {P1} in the semi-final. Walkover: {P1} did not come. "
            "You play the winner in the final.",
        )
    ]
    assert "was not played out. Neither player came, so the better seed won." in said(cases)[-1]


def test_both_clients_agree_whatever_happens():
    chance, cases = random.Random(1), []
    for players in (2, 3, 6, 9):
        cup = Cup(players, start=False, best_of=chance.choice([1, 3]), absent=[players - 1])
        cases.append((cup.view, "P0"))
        cup.ask(ORGANISER, "start_tournament")
        for step in range(12):
            number = chance.randrange(players)
            if players == 9 and step == 2:
                cup.ask(ORGANISER, "cancel_tournament")
            elif chance.random() < 0.3:
                cup.ask(number, "withdraw")
            else:
                cup.wait(40_000 if step < 6 else 400_000)
            cases += [(cup.view, f"P{reader}") for reader in range(players + 1)]
    headlines = {text.split(" | ")[0] for text in said(cases)}
    assert headlines >= {
        "You are in",
        "You are withdrawn",
        "You are out",
        "You won the tournament",
        "Cancelled",
    }
