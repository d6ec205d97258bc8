"""The standings of shared boards: a line for each team, and under it its people, as far as there is room."""

from rich.text import Text

from minerace_client import Seat, View
from minerace_client.terminal import standings
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.palette import ACCENT, QUIET
from minerace_client.terminal.teams import Team, by_team, shares, team_name, team_of
from minerace_client.terminal.text import counted, plain
from minerace_client.terminal.together.badges import Badge, badges_of
from minerace_client.terminal.together.markers import Direction, working_at

_NAME_WIDTH, _SHORTEST_NAME = 15, 3
_INDENT = "   "
_ABREAST = (48, 8, 4, 3, 2, 1)
"""How many people may share a line, from the most cramped."""


def lines_wanted(view: View) -> int:
    return len(view.seats) + (view.room.teams or 1) + 1


def lanes(view: View, rows: int, direction: Direction) -> Text:
    """Lines go first to the teams, and then to spreading out their people, your own team's first."""
    raced = by_team(view)
    teams = [it for it in standings.leaders(raced, rows) if isinstance(it, Team)]
    under: dict[int, list[Text]] = {team.seat: [] for team in teams}
    spare = rows - len(teams)
    for abreast in _ABREAST:
        for team in sorted(teams, key=lambda it: it is not raced.me):
            lines = _abreast(view, team, abreast, direction) if abreast > 1 else _alone(view, team, direction)
            if (more := len(lines) - len(under[team.seat])) <= spare:
                under[team.seat], spare = lines, spare - more
    lines = [line for team in teams for line in (_lane(raced, team), *under[team.seat])]
    return standings.with_series(view.room, lines, rows)


def share_text(view: View, seat: Seat) -> str:
    """How much of the board it has opened, and at the end its part of the team's work."""
    if seat.opened is None or seat.round_team is None or view.room.phase == "countdown":
        return ""
    share = f" {shares(view.on_board_with(seat))[seat.seat]}%" * (view.room.phase == "finished")
    return counted(seat.opened, "cell") + share


def _lane(raced: View, team: Team) -> Text:
    return standings.standing(raced, team, ranked=mode_of(raced.room).teams)


def _in_order(view: View, team: Team) -> list[Seat]:
    """While they play, lines that changed places could not be read."""
    finished = view.room.phase == "finished"
    return sorted(team.members, key=lambda it: -(it.opened or 0) * finished)


def _badges(team: Team) -> dict[int, Badge]:
    """Those on the board have the badges that it shows, whoever else waits for the next round."""
    playing = badges_of([it for it in team.members if it.round_team is not None])
    return playing or badges_of(team.members)


def _badge(badges: dict[int, Badge], seat: Seat) -> Text:
    return badges[seat.seat].text() if seat.seat in badges else Text(" ")


def _abreast(view: View, team: Team, most: int, direction: Direction) -> list[Text]:
    badges, percents = _badges(team), shares(team.members)
    width = (standings.STANDINGS_WIDTH - len(_INDENT)) // max(1, min(most, len(team.members))) - 1
    parts = []
    for seat in _in_order(view, team):
        share = f" {percents[seat.seat]}%" * (view.room.phase == "finished" and seat.opened is not None)
        part = Text.assemble(_badge(badges, seat), share, _arrow(view, seat, direction))
        if part.cell_len + _SHORTEST_NAME < width:
            part.append(f" {plain(seat.name)}", _style(view, seat))
        part.truncate(max(width, 1 + len(share)), overflow="crop", pad=True)
        parts.append(part)
    lines = [
        Text.assemble(_INDENT, Text(" ").join(parts[at : at + most])) for at in range(0, len(parts), most)
    ]
    for line in lines:
        line.truncate(standings.STANDINGS_WIDTH, overflow="ellipsis")
    return lines


def _alone(view: View, team: Team, direction: Direction) -> list[Text]:
    badges, lines = _badges(team), []
    for seat in _in_order(view, team):
        name = Text(standings.badge(view.room, seat) + plain(seat.name), _style(view, seat))
        moved = seat.team is not None and seat.team != team_of(seat) and not seat.left
        to = f" →{team_name(seat.team or 0)[-1]}" * moved
        name.truncate(_NAME_WIDTH - len(to), overflow="ellipsis", pad=True)
        state = f"{_state(view, seat):>15} {_arrow(view, seat, direction)}"
        lines.append(Text.assemble(_INDENT, _badge(badges, seat), " ", name, (to, ACCENT), state))
    return lines


def _arrow(view: View, seat: Seat, direction: Direction) -> str:
    cell = working_at(seat)
    mate = view.me and seat is not view.me and seat.round_team == view.me.round_team
    return direction(cell) if mate and cell is not None else ""


def _style(view: View, seat: Seat) -> str:
    return f"bold {ACCENT}" if seat is view.me else "" if seat.online and not seat.left else QUIET


def _state(view: View, seat: Seat) -> str:
    share, finished = share_text(view, seat), view.room.phase == "finished"
    if seat.status == "frozen":
        return "frozen"
    if finished and share:
        return "✓ " * seat.ready + share
    if seat.left or not seat.online:
        return "left" if seat.left else "away"
    if seat.status == "waiting" and seat.sitting_out:
        return "sits out"
    if seat.ready:
        return "ready"
    return "next round" if seat.status == "waiting" and view.room.phase != "waiting" else share
