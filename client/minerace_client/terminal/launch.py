"""Connecting, running the app, and saying goodbye."""

import asyncio
from dataclasses import replace

from minerace_client import MineraceError, Refused, connect
from minerace_client.terminal.app import MineraceApp
from minerace_client.terminal.links import link_of
from minerace_client.terminal.memory import Memory
from minerace_client.terminal.plan import Plan, enter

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
            app = MineraceApp(client, plan, memory)
            again = await app.run_async()
        if app.failure:
            raise app.failure
        if app.return_code:
            raise MineraceError("The terminal client stopped on the error above. Your seat is kept.")
        if not again or not app.view:
            return _farewell(app)
        address = replace(plan.address, room=app.view.room.id)
        plan = replace(plan, aim="join", transfer=None, recovery=None, address=address)


def _farewell(app: MineraceApp) -> str:
    view = app.view
    if view and view.room.game:
        return ": ".join(link_of(view, app.share))
    if view and view.me:
        return f"Your seat is kept: minerace play {app.client.address.room_link(view.room.id)}"
    return ""
