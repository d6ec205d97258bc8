from tests.client.results import FIRST_TO_2, NOBODY, lost, won
from tests.client.web.pure import evaluate

NAMES = ["Ada", "Ben", "Cy", "Di", "Eve"]
WAITING = {"status": "waiting", "rank": None, "progress": 0, "round_team": None}


def shared(*seats, reader=None, **room):
    """Each seat is its team, its result, and any other fields. It is a race of two teams unless told."""
    seated = [
        {"seat": seat, "name": NAMES[seat], "team": team, "round_team": team, "opened": 0}
        | result
        | dict(*more)
        for seat, (team, result, *more) in enumerate(seats)
    ]
    room = {"mode": "race", "teams": 2, "phase": "finished"} | room
    return {"room": room, "seats": seated, "you": None, "reader": reader and NAMES.index(reader)}


def coop(*seats, **fields):
    return shared(*((0, *seat) for seat in seats), mode="coop", teams=0, **fields)


FAST, OUT = won(1, 5000), lost(2, 40, "mine")
CASES = {
    "a win": (shared((0, OUT), (1, FAST), (1, FAST)), "Team B wins", "Team B cleared it in 5.00 s."),
    "your win": (
        shared((0, FAST, {"opened": 3}), (0, FAST, {"opened": 1}), (1, OUT), reader="Ben"),
        *("Your team wins", "Your team cleared it in 5.00 s. Your share: 1 cell, 25%."),
    ),
    "a loser who has since joined the winners": (
        shared((0, FAST), (1, OUT, {"team": 0}), reader="Ben"),
        *("Team A wins", "Team A cleared it in 5.00 s. Your team came 2nd."),
    ),
    "a newcomer to the winners": (
        shared((0, FAST), (1, OUT), (0, WAITING), reader="Cy"),
        *("Team A wins", "Team A cleared it in 5.00 s."),
    ),
    "teammates do not tie with each other": (
        shared((0, lost(1, 50)), (0, lost(1, 50)), (1, OUT)),
        *("Team A got furthest", f"{NOBODY} The best was 50%."),
    ),
    "a tie": (
        shared((0, lost(1, 5)), (1, lost(1, 5)), (1, lost(1, 5)), reader="Cy", ended="time_limit"),
        *("It’s a tie", f"Time ran out. {NOBODY} Your team and Team A are level at 5%."),
    ),
    "a tie of many": (
        shared(*((team, lost(1, 0)) for team in range(4)), teams=5),
        *("It’s a tie", f"{NOBODY} 4 teams are level at 0%."),
    ),
    "a team that left": (
        shared((0, lost(2, 90, "left", left=True)), (1, lost(1, 10))),
        *("Team B wins", "Team A left."),
    ),
    "a team without rivals": (shared((1, FAST), (1, FAST)), "Team B cleared it in 5.00 s", ""),
    "a series that the last round's losers won": (
        shared((0, FAST), (1, OUT), reader="Ben", series=FIRST_TO_2, team_scores=[1, 2]),
        *("Your team wins the series", "Last round: Team A cleared it in 5.00 s."),
    ),
    "co-op cleared": (
        coop((FAST, {"opened": 2}), (FAST, {"opened": 6, "left": True}), reader="Ada"),
        *("Cleared together in 5.00 s", "Your share: 2 cells, 25%."),
    ),
    "co-op lost": (
        coop((lost(1, 40, "mine"),), (lost(1, 40, "mine"),)),
        *("Together they got to 40%", "A mine ended it."),
    ),
    "co-op ended": (
        coop((lost(1, 7),), (lost(1, 7),), reader="Ben", ended="host"),
        *("Together you got to 7%", "The host ended the round."),
    ),
    "co-op left": (
        coop((lost(1, 7, "left", left=True),), (lost(1, 7, "left", left=True),)),
        *("Together they got to 7%", "Nobody stayed to the end."),
    ),
    "co-op alone": (coop((FAST,), (WAITING,), reader="Ada"), "You cleared it in 5.00 s", ""),
}


def test_the_words_follow_from_the_standings_of_teams():
    views = [view for view, *_ in CASES.values()]
    said = evaluate("parts/results/result-words.js", "v => it.resultWords(v, v.seats[v.reader])", views)
    assert dict(zip(CASES, said, strict=True)) == {name: words for name, (_, *words) in CASES.items()}


def test_a_team_is_frozen_only_while_all_who_stay_are():
    playing, frozen = {"status": "playing"}, {"status": "frozen"}
    view = shared(
        (0, frozen), (0, playing), (1, playing, {"left": True}), (1, frozen), teams=3, phase="playing"
    )
    (teams,) = evaluate(
        "parts/teams/teams.js", "v => it.byTeam(v).seats.map(t => [t.name, t.status])", [view]
    )
    assert teams == [["Team A", "playing"], ["Team B", "frozen"]]


def test_sixteen_on_a_board_differ_in_colour_and_in_initials():
    names = ["Ada Byron", "ada b", "Ben", "Ben", "X", "🙂 fan", "שרה", "- -", *["Ottie"] * 8]
    # Seats are numbered on as people come and go.
    members = [{"seat": seat * 8, "name": name} for seat, name in enumerate(names)]
    before, badges = evaluate(
        "parts/teams/badges.js", "m => [...it.badgesOf(m).values()]", [members[:9], members]
    )
    assert [it["initials"] for it in badges[:10]] == [
        "AB",
        "a2",
        "Be",
        "B2",
        "X",
        "🙂f",
        "שר",
        "?",
        "Ot",
        "O2",
    ]
    assert len({it["colour"] for it in badges}) == len({it["initials"].lower() for it in badges}) == 16
    assert badges[:9] == before
