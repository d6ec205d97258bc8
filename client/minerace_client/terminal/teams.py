"""A room of shared boards as a race between teams. The browser does the same, in web/parts/teams/teams.js."""

from dataclasses import dataclass, replace

from minerace_client import Room, Seat, View
from minerace_client.terminal.modes import mode_of


@dataclass(slots=True, kw_only=True)
class Team(Seat):
    """Stands in for a racer. Its `seat` is the team's number."""

    members: list[Seat]


def team_name(team: int) -> str:
    return f"Team {chr(ord('A') + team)}"


def board_title(room: Room, team: int) -> str:
    return team_name(team) if mode_of(room).teams else "Everyone"


def team_of(seat: Seat) -> int | None:
    """The team that it plays for in the round on show, or else will play for."""
    return seat.team if seat.round_team is None else seat.round_team


def teams_in(view: View) -> list[Team]:
    teams = [_team(view, number) for number in range(view.room.teams or 1)]
    return [team for team in teams if team.members or team.score or view.room.phase == "waiting"]


def by_team(view: View) -> View:
    """The same view, with a seat for each team."""
    teams: dict[int | None, Seat] = {team.seat: team for team in teams_in(view)}
    seats = {team.seat: team for team in teams.values()}
    return replace(view, seats=seats, me=teams.get(team_of(view.me)) if view.me else None)


def owner_of(view: View, seat: Seat) -> Seat:
    """Whose board it is that a seat plays: its team's, or its own."""
    number = team_of(seat)
    return seat if number is None else _team(view, number)


def shares(members: list[Seat]) -> dict[int, int]:
    """By seat, each one's part of the cells that they opened, in whole percent."""
    total = sum(it.opened or 0 for it in members)
    return {it.seat: total and (200 * (it.opened or 0) + total) // (2 * total) for it in members}


def can_signal(view: View) -> bool:
    """Whether the player may point, and speak to their team."""
    me = view.me
    in_play = me and me.round_team is not None and me.status in ("playing", "frozen")
    return bool(in_play and view.room.phase == "playing")


def _team(view: View, number: int) -> Team:
    room = view.room
    members = [it for it in view.seats.values() if team_of(it) == number]
    members = [it for it in members if not it.left or it.status != "waiting"]
    playing = [it for it in members if it.status != "waiting"]
    # A team is frozen only while all of it is.
    lead = min(playing, key=lambda it: (it.left, it.status == "frozen"), default=Seat())
    return Team(
        seat=number,
        name=board_title(room, number),
        online=True,
        status=lead.status,
        progress=lead.progress,
        time_ms=lead.time_ms,
        rank=lead.rank,
        stopped=lead.stopped,
        score=room.team_scores[number] if number < len(room.team_scores or ()) and room.team_scores else 0,
        members=members,
    )
