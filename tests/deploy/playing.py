"""What every kind of deployment must be able to do."""

import re

from minerace.gateway.http.scripts import without_jsdoc
from minerace_client import connect
from tests.support.processes import Server
from tests.support.races import LAYOUT, SAFE, race, secret_mines


class Installed(Server):
    """A server that is started by a command of its own, and configured by variables."""

    def __init__(self, folder, *command):
        super().__init__(folder)
        self._command = command
        self.env = {"MINERACE_PORT": str(self.port), "MINERACE_DATA_DIR": str(folder / "data")}

    def command(self):
        return ["env", "-u", "PYTHONPATH", "sh", "-c", 'cd "$0" && exec "$@"', self.folder, *self._command]


async def check_whole_game(server, peers, web):
    """Every file of `web` is served, and a no-guess race, which needs a worker process, is won."""
    files = [path for path in web.rglob("*") if path.is_file()]
    assert web / "main.js" in files
    for path in files:
        status, _, body = server.get(f"/static/{path.relative_to(web).as_posix()}")
        source = path.read_bytes()
        assert (status, body) == (200, without_jsdoc(source) if path.suffix == ".js" else source), path
    version = server.json("/api/info")["client_version"]
    assert server.get("/")[2].replace(f"{version}/".encode(), b"") == (web / "index.html").read_bytes()

    ada, ben = await peers(server), await peers(server)
    room = (await race(ada, ben, board="classic"))["room"]
    assert ada.room["no_guess"]
    await ada.clear_board(await secret_mines(server, room))
    await ben.until(lambda: ben.seat(0)["status"] == "won")
    assert "Traceback" not in server.log()


async def check_race(url, between_moves=None):
    """Two Python clients clear one board move by move, and the stored game has each move once."""
    async with connect(url) as ada, connect(url) as ben:
        await ben.join((await ada.create("race", layout=LAYOUT, countdown_ms=0)).invite)
        await ada.start()
        for racer in (ada, ben):
            await racer.until(lambda view: view.room.phase == "playing")
        for step, cell in enumerate(SAFE):
            if between_moves:
                await between_moves(step)
            await ada.reveal(cell)
            await ben.reveal(cell)
        view = await ada.until(lambda view: view.room.phase == "finished")
        game = await ben.api.game(view.room.game)
    played = [(seat["status"], [cell for _, _, cell in seat["moves"]]) for seat in game["seats"]]
    assert played == [("won", [0, *SAFE])] * 2


def sockets_on(node, token):
    _, _, body = node.get("/metrics", {"Authorization": f"Bearer {token}"})
    return float(re.search(rb"^minerace_connections (.+)", body, re.MULTILINE)[1])
