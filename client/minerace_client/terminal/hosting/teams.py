"""Picking teams between rounds: for yourself, and as the host for anyone."""

from functools import partial

from minerace_client import Seat, View
from minerace_client.terminal.hosting.menus import Entry, between_rounds, confirm, is_host, labelled, pick
from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.modes import mode_of
from minerace_client.terminal.teams import team_name
from minerace_client.terminal.text import counted


def may_move(view: View, seat: Seat) -> bool:
    return mode_of(view.room).teams and between_rounds(view) and (seat is view.me or is_host(view))


def may_shuffle(view: View) -> bool:
    return mode_of(view.room).teams and between_rounds(view) and is_host(view)


async def choose_team(app: LiveApp, seat: Seat) -> None:
    view = app.client.view
    entries = []
    for team in range(view.room.teams):
        size = sum(it.team == team and not it.left and not it.sitting_out for it in view.seats.values())
        label = labelled(team_name(team), counted(size, "player"))
        entries.append(Entry(label, None if team == seat.team else partial(app.client.team, team, seat.seat)))
    note = " A series’ score stays with the team." if view.room.series else ""
    await pick(app, f"Which team for {seat.name}?{note}", entries)


async def shuffle(app: LiveApp) -> None:
    series = app.client.view.room.series
    under_way = series and series["played"] and not series["over"]
    if not under_way or await confirm(app, "Shuffle the teams? New teams start the series again.", "Shuffle"):
        await app.client.shuffle_teams()
