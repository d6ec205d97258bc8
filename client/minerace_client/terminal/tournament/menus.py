"""The questions of a tournament. Each says what the answer costs."""

from functools import partial

from minerace_client import Standing
from minerace_client.terminal.hosting.menus import Entry, confirm, pick
from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.tournament.rows import entrant_text
from minerace_client.terminal.widgets.dialogs import Choice

_STATES = {"in": "", "out": "out", "withdrawn": "withdrawn", "champion": "champion"}


async def start(app: LiveApp) -> None:
    count = len(app.client.tournament.standings)
    if count < 2:
        app.complain("It takes two players to start.")
    elif await confirm(app, f"Start with {count} players? Nobody can enter afterwards.", "Start"):
        await app.client.start_tournament()


async def cancel(app: LiveApp) -> None:
    if await confirm(app, "End the tournament without a winner? The results so far are kept.", "End it"):
        await app.client.cancel_tournament()


async def withdraw(app: LiveApp, other: Standing | None = None) -> None:
    begun = app.client.tournament.phase == "playing"
    if other and other.player != app.client.player:
        cost = "lose their present or next match" if begun else "cannot enter again"
        if await confirm(app, f"Withdraw {other.name}? They {cost}.", "Withdraw"):
            await app.client.withdraw(player=other.player)
        return
    cost = (
        "lose your present or next match, and cannot come back"
        if begun
        else "can enter again until it starts"
    )
    if await confirm(app, f"Withdraw from the tournament? You {cost}.", "Withdraw"):
        await app.client.withdraw()


async def give_up(app: LiveApp) -> None:
    view = app.client.view
    game = view.room.id, view.room.round
    rival = max(seat.score for seat in view.seats.values() if seat is not view.me)
    last = 2 * (rival + 1) > app.client.tournament.best_of
    cost = "and with it the match" if last else "and the match goes on"
    # Enter also opens a cell, so a slip of the finger must not end here.
    question = Choice(f"Give up this game? Your opponent wins it, {cost}.", ["Keep playing", "Give up"])
    sure = await app.push_screen_wait(question) == 1
    if (
        sure
        and app.view
        and (app.view.room.id, app.view.room.round) == game
        and app.view.room.phase != "finished"
    ):
        await app.client.leave()


async def standings(app: LiveApp) -> None:
    tournament = app.client.tournament
    manages = tournament.phase != "finished" and tournament.organiser["player"] == app.client.player

    async def choose(entrant: Standing) -> None:
        if manages and entrant.status == "in":
            await withdraw(app, entrant)

    def label(it: Standing) -> str:
        result = f"{it.score:d} won  {_STATES.get(it.status, '')}" if tournament.rounds else ""
        return f"{it.rank or '':>3} {entrant_text(it):<24} {result}"

    # Every line can be selected, since that is how a long list is scrolled.
    entries = [Entry(label(it), partial(choose, it)) for it in tournament.standings]
    await pick(app, "Players · Enter withdraws one" if manages else "Standings · Esc closes", entries)
