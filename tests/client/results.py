"""Finished rounds, and what every client must say of them."""

from minerace_client import Room, Seat, View

NOBODY = "Nobody cleared the board."
PRACTICE = "This was practice, so it does not count for the series."
FIRST_TO_2 = {"kind": "wins", "target": 2, "played": 2, "over": True}
POINTS = {"kind": "points", "target": 3, "played": 3, "over": True}


def won(rank, time_ms, **more):
    return {"status": "won", "rank": rank, "time_ms": time_ms, "progress": 100, **more}


def lost(rank, progress, stopped="round_over", **more):
    return {"status": "lost", "rank": rank, "time_ms": 9000, "progress": progress, "stopped": stopped, **more}


def view(*seats, reader=None, **room):
    """The seats are Ada, Ben, Cy, Di and Eve, in the order of joining."""
    names = ["Ada", "Ben", "Cy", "Di", "Eve"]
    seated = {number: Seat(seat=number, name=names[number], **it) for number, it in enumerate(seats)}
    me = next((seat for seat in seated.values() if seat.name == reader), None)
    return View(room=Room(**{"phase": "finished", **room}), seats=seated, chat=[], me=me, invite=None)


def team(number, result, opened=None, **more):
    return result | {"team": number, "round_team": number, "opened": opened, **more}


CASES = {
    "a win": (view(lost(2, 40, "mine"), won(1, 8259)), "Ben wins", "Ben cleared it in 8.25 s."),
    "your win": (view(won(1, 61_000), lost(2, 0), reader="Ada"), "You win", "You cleared it in 61.00 s."),
    "a runner-up": (
        view(won(1, 5000), won(2, 6000), reader="Ben"),
        *("Ada wins", "Ada cleared it in 5.00 s. You came 2nd."),
    ),
    "a shared place": (
        view(won(1, 5000), lost(2, 0), lost(2, 0), reader="Cy", ended="host"),
        *("Ada wins", "The host ended the round. Ada cleared it in 5.00 s. You shared 2nd place."),
    ),
    "a winner who has since left": (
        view(won(1, 5000, left=True), lost(2, 0)),
        *("Ada wins", "Ada cleared it in 5.00 s."),
    ),
    "a clear alone": (view(won(1, 5000), {}), "Ada cleared it in 5.00 s", ""),
    "a loss alone": (view(lost(1, 40, "mine"), reader="Ada"), "You got to 40%", ""),
    "nobody moved": (
        view(lost(1, 0), lost(1, 0), ended="host"),
        *("It’s a tie", f"The host ended the round. {NOBODY} Ada and Ben are level at 0%."),
    ),
    "your tie": (
        view(lost(1, 5), lost(1, 5), lost(1, 5), lost(4, 2), reader="Ben"),
        *("It’s a tie", f"{NOBODY} You, Ada and Cy are level at 5%."),
    ),
    "a tie of many": (view(*[lost(1, 0)] * 5), "It’s a tie", f"{NOBODY} 5 racers are level at 0%."),
    "your tie of many": (
        view(*[lost(1, 0)] * 4, reader="Di"),
        *("It’s a tie", f"{NOBODY} You and 3 others are level at 0%."),
    ),
    "the furthest": (
        view(lost(2, 10), lost(1, 30), ended="time_limit"),
        *("Ben got furthest", f"Time ran out. {NOBODY} The best was 30%."),
    ),
    "level but for a tie-break": (
        view(lost(2, 30), lost(1, 30)),
        *("Ben came first", f"{NOBODY} A tie-break decided, at 30% each."),
    ),
    "an opponent who left": (
        view(lost(2, 7, "left"), lost(1, 0, "mine"), reader="Ben", rated=True, ended="forfeit"),
        *("You win", "Ada left."),
    ),
    "an opponent who stayed away": (
        view(lost(2, 0, "away"), lost(1, 0), rated=True, ended="forfeit"),
        *("Ben wins", "Ada stayed away too long."),
    ),
    "an opponent who withdrew": (
        view(lost(2, 40, "withdrawn"), lost(1, 10), ended="forfeit"),
        *("Ben wins", "Ada dropped out of the tournament."),
    ),
    "an opponent who left an older server": (
        view(lost(2, 7, None), lost(1, 0, None), rated=True),
        *("Ben wins", "Ada did not stay."),
    ),
    "a leaver who was ahead": (
        view(lost(3, 60, "left"), lost(1, 20), lost(2, 10)),
        *("Ben came first", f"{NOBODY} 20% was the best of those who stayed."),
    ),
    "a removed racer who had cleared": (
        view(won(3, 900), lost(1, 20), lost(2, 10)),
        *("Ben came first", "Nobody who stayed cleared the board. 20% was the best of those who stayed."),
    ),
    "the last one there": (
        view(lost(1, 0), lost(2, 9, "left"), lost(3, 9, "removed")),
        *("Ada wins", "Nobody else stayed to the end."),
    ),
    "everyone left": (view(lost(1, 9, "left"), lost(2, 0, "left")), "Nobody stayed to the end", ""),
    "a series won in spite of its last round": (
        view(lost(2, 50, score=5), won(1, 5000, score=4), reader="Ada", series=POINTS),
        *("You win the series", "Last round: Ben cleared it in 5.00 s."),
    ),
    "your place in a series, not in its last round": (
        view(won(1, 5000, score=2), won(2, 6000), lost(3, 0), reader="Cy", series=FIRST_TO_2),
        *("Ada wins the series", "You shared 2nd place. Last round: Ada cleared it in 5.00 s."),
    ),
    "a tied series": (
        view(lost(2, 50, score=4), won(1, 5000, score=4), lost(3, 0, score=1), series=POINTS),
        "The series is tied",
        "Ben and Ada have 4 points each. Last round: Ben cleared it in 5.00 s.",
    ),
    "a series that ends with no clear": (
        view(lost(1, 50, score=2), lost(2, 10, score=1), series=FIRST_TO_2),
        *("Ada wins the series", f"Last round: Ada got furthest. {NOBODY} The best was 50%."),
    ),
    "practice in a series": (
        view(lost(2, 0, score=1), won(1, 900), series=FIRST_TO_2 | {"over": False}, retry=True),
        *("Ben wins", f"Ben cleared it in 0.90 s. {PRACTICE}"),
    ),
    "practice after a series": (
        view(lost(2, 0, score=2), won(1, 900), series=FIRST_TO_2, retry=True),
        *("Ben wins", f"Ben cleared it in 0.90 s. {PRACTICE}"),
    ),
    "a board cleared together": (
        view(team(0, won(1, 12_345), 1), team(0, won(1, 12_345), 7), reader="Ada", mode="coop"),
        *("Cleared together in 12.34 s", "Your share: 1 cell, 13%."),
    ),
    "a shared board lost to a mine": (
        view(team(0, lost(1, 45, "mine"), 9), team(0, lost(1, 45, "mine"), 0), mode="coop"),
        *("Together they got to 45%", "A mine ended it."),
    ),
    "a shared board that the host ended": (
        view(team(0, lost(1, 0), 0), team(0, lost(1, 0), 0), reader="Ben", mode="coop", ended="host"),
        *("Together you got to 0%", "The host ended the round."),
    ),
    "co-op alone": (
        view(team(0, won(1, 5000), 9), reader="Ada", mode="coop"),
        "You cleared it in 5.00 s",
        "",
    ),
    "your team's win": (
        view(team(0, lost(2, 9), 2), *[team(1, won(1, 5000), 4)] * 2, reader="Cy", teams=2),
        *("Your team wins", "Your team cleared it in 5.00 s. Your share: 4 cells, 50%."),
    ),
    "a loser who has since changed sides": (
        view(team(0, lost(2, 9), 2, team=1), team(1, won(1, 5000), 4), reader="Ada", teams=3),
        *("Team B wins", "Team B cleared it in 5.00 s. Your team came 2nd."),
    ),
    "a newcomer to the team that won": (
        view(team(0, lost(2, 9)), team(1, won(1, 5000)), {"team": 1}, reader="Cy", teams=2),
        *("Team B wins", "Team B cleared it in 5.00 s."),
    ),
    "a tie of many teams": (
        view(*(team(number, lost(1, 0)) for number in range(4)), teams=4),
        *("It’s a tie", f"{NOBODY} 4 teams are level at 0%."),
    ),
    "a series of teams": (
        view(team(0, won(1, 5000)), team(1, lost(2, 9)), teams=2, series=POINTS, team_scores=[1, 2]),
        *("Team B wins the series", "Last round: Team A cleared it in 5.00 s."),
    ),
    "no racer": (view({}), "The round is over", ""),
}
