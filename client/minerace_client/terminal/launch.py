"""Connecting, running the app, and saying goodbye."""

import asyncio
from dataclasses import replace

from minerace_client import Address, Client, MineraceError, Refused, connect
from minerace_client.terminal.app import MineraceApp
from minerace_client.terminal.links import link_of, tournament_link
from minerace_client.terminal.memory import Memory
from minerace_client.terminal.plan import Plan, enter
from minerace_client.terminal.text import span
from minerace_client.terminal.tournament.app import TournamentApp

_CAN_WATCH = ("locked", "no_invite")


def run(plan: Plan) -> str:
    """Play or watch until the user quits, and return a parting line. Raises `MineraceError`."""
    return asyncio.run(_run(plan))


async def _run(plan: Plan) -> str:
    memory = Memory(plan.address.url, plan.player_file)
    while True:
        token = None if plan.transfer or plan.recovery else memory.recall().token
        proof = {
            "token": token,
            "transfer": plan.transfer,
            "recovery": plan.recovery,
            "password": plan.password,
        }
        async with connect(plan.address.url, name=plan.name, bot=False, **proof) as client:
            with memory.changing() as remembered:
                remembered.token = client.token
            try:
                await enter(client, plan, memory)
            except Refused as refusal:
                if plan.aim != "join" or (refusal.code != "room_full" and refusal.reason not in _CAN_WATCH):
                    raise
                raise Refused(refusal.code, f"{refusal} `minerace watch` can show that room.") from None
            app = app_for(client, plan, memory)
            again = await app.run_async()
        if app.failure:
            raise app.failure
        if app.return_code:
            raise MineraceError("The terminal client stopped on the error above. Your seat is kept.")
        if not again or not app.view:
            return _farewell(app)
        address = replace(plan.address, room=app.view.room.id)
        plan = replace(plan, aim="join", transfer=None, recovery=None, address=address)


def app_for(client: Client, plan: Plan, memory: Memory) -> MineraceApp:
    return (TournamentApp if client.in_tournament else MineraceApp)(client, plan, memory)


def _farewell(app: MineraceApp) -> str:
    if app.client.in_tournament:
        return _tournament_farewell(app.client, app.share)
    view = app.view
    if view and view.room.game:
        return ": ".join(link_of(view, app.share))
    if view and view.me:
        return f"Your seat is kept: minerace play {app.client.address.room_link(view.room.id)}"
    return ""


def _tournament_farewell(client: Client, address: Address) -> str:
    tournament = client.tournament
    own_link = client.address.tournament_link(tournament.id)
    if tournament.is_in(client.player):
        wait = span(tournament.no_show_ms)
        return f"You are still entered, and a match waits {wait} for you: minerace play {own_link}"
    if tournament.phase != "finished" and tournament.organiser["player"] == client.player:
        return f"It goes on without you. To run it again: minerace watch {own_link}"
    return ": ".join(tournament_link(tournament, address))
