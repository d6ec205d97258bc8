"""A game of each kind, with its refusals. A release's recordings of these must never change."""

from tests.support.races import LAYOUT, MINES, SAFE


async def solo(run):
    ada, eve = await run.player("Zoë 李雷", bot=True), await run.player("Eve")
    for wrong in ({}, {"board": "huge"}, {"board": "small", "on_mine": "out"}, {"layout": "....\n" * 4}):
        await run.ask(ada, "create", mode="solo", **wrong)
    room = await run.ask(ada, "create", mode="solo", board="small")
    await run.ask(eve, "join", room=room["invite"])
    await run.ask(eve, "watch", room=room["room"])
    for t, fields in (("end", {}), ("ready", {"on": True}), ("add_bot", {"level": 1}), ("configure", {})):
        await run.ask(ada, t, **fields)
    await run.move(ada, "flag", 80, on=True)
    await run.move(ada, "flag", 80, on=False)
    await run.move(ada, "reveal", 40)
    await run.wait(300)
    await run.ask(ada, "pause", on=True)
    await run.move(ada, "reveal", 0, after_ms=300)
    await run.ask(ada, "pause", on=False)
    await run.clear_board(ada, run.mines(room["room"]))
    run.get_game(ada.room["game"])

    await run.ask(ada, "start", seed="undone", round=1)
    await run.move(ada, "reveal", 0)
    await run.move(ada, "undo", after_ms=100)
    await run.move(ada, "reveal", 44, after_ms=100)
    await run.ask(ada, "hint")
    await run.move(ada, "reveal", min(run.mines(room["room"])), after_ms=100)
    run.get_game(ada.room["game"])
    await run.move(ada, "undo", after_ms=100)
    await run.clear_board(ada, run.mines(room["room"]))
    run.get_game(ada.room["game"])
    await run.ask(ada, "start", retry=True)
    await run.ask(ada, "start", layout=LAYOUT)
    await run.move(ada, "reveal", 0)
    await run.ask(eve, "chat", text="go on")
    run.get_standings("small")
    run.get("/api/rooms", "/api/games/NONE", "/api/players/NONE", "/api/none", "/api/leaderboard?limit=0")


async def race(run):
    ada, ben, cy = [await run.player(name, bot=True) for name in ("Ada", "Ben", "Cy")]
    eve = await run.player("Eve")
    room = await run.ask(ada, "create", mode="race", board="small", countdown_ms=700, spectators="fair")
    await run.ask(ben, "join", room=room["room"])
    for guest in (ben, cy):
        await run.ask(guest, "join", room=room["invite"])
    await run.ask(eve, "watch", room=room["invite"])
    await run.ask(ben, "ready", on=True)
    await run.ask(ben, "start")
    await run.ask(ada, "start", round=0)
    await run.move(ada, "reveal", 0)
    await run.wait(700)
    await run.flush()
    mines = run.mines(room["room"])
    for t, fields in (
        ("hint", {}),
        ("pause", {"on": True}),
        ("start", {}),
        ("configure", {"board": "large"}),
    ):
        await run.ask(ada, t, **fields)
    await run.move(ben, "undo")
    await run.move(ben, "flag", min(mines), on=True, after_ms=100)
    await run.move(cy, "reveal", max(mines), after_ms=100)
    for peer in (cy, eve, ben):
        await run.ask(peer, "chat", text=f"from {peer.me['name']}")
    run.get("/api/rooms")
    await run.clear_board(ada, mines)
    await run.clear_board(ben, mines)
    run.get_game(ada.room["game"])
    await run.ask(cy, "leave")
    await run.ask(ada, "hand_over", seat=1)
    await run.ask(ben, "configure", board="standard", locked=True)
    await run.ask(cy, "join", room=room["invite"])
    run.get_standings("small")


async def series(run):
    ada, ben = await run.player("Ada"), await run.player("Ben")
    rules = {"countdown_ms": 0, "on_mine": "freeze", "series": {"kind": "points", "target": 2}}
    room = await run.ask(ada, "create", mode="race", layout=LAYOUT, **rules)
    await run.ask(ben, "join", room=room["invite"])
    for winner, other in ((ada, ben), (ben, ada)):
        await run.ask(ada, "start", layout=LAYOUT)
        await run.move(other, "reveal", SAFE[0], after_ms=100)
        await run.move(other, "reveal", min(MINES), after_ms=100)
        await run.move(other, "reveal", SAFE[1])
        await run.clear_board(winner, MINES)
        await run.ask(ada, "end")
        run.get_game(ada.room["game"])
    await run.ask(ada, "configure", series={"kind": "wins", "target": 1})
    await run.ask(ada, "add_bot", level=5)
    await run.ask(ada, "kick", seat=1)
    await run.ask(ben, "join", room=room["invite"])
    await run.ask(ada, "start", seed="with a computer racer")
    mines = run.mines(room["room"])
    await run.move(
        ada, "reveal", next(c for c, it in enumerate(ada.seat()["cells"]) if it == 9 and c not in mines)
    )
    await run.ask(ada, "end")
    run.get_game(ada.room["game"])
    run.get_standings("small")


async def duel(run):
    ada, ben = await run.player("Ada", bot=True), await run.player("Ben", bot=True)
    for peer in (ada, ben):
        await run.wait(100)
        await peer.ok("queue", board="small")
    for peer in (ada, ben):
        await peer.phase("countdown")
        # What came before depends on who was first to enter.
        del peer.messages[: max(at for at, it in enumerate(peer.messages) if it["t"] == "snapshot")]
    await run.ask(ada, "start")
    await run.wait(5000)
    await run.flush()
    mines = run.mines(ada.room["id"])
    await run.ask(ben, "join", room=ben.view["you"]["invite"])
    await run.clear_board(ada, mines)
    await run.move(ben, "reveal", min(mines), after_ms=100)
    run.get_game(ada.room["game"])
    run.get_standings("small")


async def challenge(run):
    ada, ben = await run.player("Ada"), await run.player("Ben")
    await run.ask(ada, "create", mode="solo", layout=LAYOUT)
    await run.move(ada, "flag", min(MINES), on=True)
    await run.move(ada, "reveal", 0)
    await run.clear_board(ada, MINES)
    of = {"game": ada.room["game"], "seat": 0}
    wrongs = (
        {"mode": "solo"},
        {"board": "small"},
        {"challenge": {"game": "NONE"}},
        {"challenge": of | {"seat": 1}},
    )
    for wrong in wrongs:
        await run.ask(ben, "create", **{"mode": "race", "challenge": of, **wrong})
    await run.ask(ben, "create", mode="race", challenge=of, countdown_ms=0)
    await run.ask(ben, "configure", on_mine="freeze")
    await run.ask(ben, "start", seed="another")
    await run.ask(ben, "kick", seat=1)
    await run.ask(ben, "start")
    for cell in SAFE:
        await run.move(ben, "reveal", cell, after_ms=50)
    run.get_game(ben.room["game"])
    await run.ask(ben, "start")
    await run.move(ben, "reveal", min(MINES), after_ms=100)
    run.get_game(ben.room["game"])
    run.get_standings("small")


SCRIPTS = {script.__name__: script for script in (solo, race, series, duel, challenge)}
