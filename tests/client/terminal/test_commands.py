import asyncio
import json
import os
import pty
import select
import subprocess
import sys
import termios
from contextlib import suppress

import pytest
from click.testing import CliRunner

from minerace.cli.leaderboard import leaderboard
from minerace.cli.playing import play, watch
from minerace.cli.verify import verify
from minerace.rules import seeds
from minerace.rules.board import PRESETS
from minerace_client import COVERED, Api, connect
from minerace_client.terminal.memory import Memory
from tests.client.terminal.seated import win_by_deduction
from tests.client.walled import LAYOUT, finished, playing
from tests.support.processes import free_port, wait_for


class RealTerminal:
    """`minerace` on a pseudo-terminal."""

    def __init__(self, home, *arguments):
        self.ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 100))
        env = {"XDG_DATA_HOME": str(home), "HOME": str(home), "TERM": "xterm", "LANG": "C.UTF-8"}
        env["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
        command = [sys.executable, "-m", "minerace", *arguments]
        # In a session of its own, a prompt cannot reach the terminal that runs the tests.
        self.process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=env, start_new_session=True
        )
        os.close(theirs)
        self.output = b""

    def shows(self, text):
        def printed():
            with suppress(OSError):
                while select.select([self.ours], [], [], 0)[0] and (more := os.read(self.ours, 65536)):
                    self.output += more
            return text.encode() in self.output

        wait_for(printed, repr(text))

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)


def test_playing_a_layout_file_in_a_real_terminal(server, tmp_path):
    (tmp_path / "wall.csv").write_text(LAYOUT.replace("*", "x"), encoding="utf-16")
    arguments = [
        "play",
        "--server",
        f"localhost:{server.port}",
        "--layout",
        tmp_path / "wall.csv",
        "--name",
        "Tern",
    ]
    with RealTerminal(tmp_path, *arguments) as terminal:
        terminal.shows("[·]")
        terminal.type(" llll" + " \x1b[B" * 4)
        terminal.shows("Cleared in")
        terminal.type("q")
        terminal.output = b""
        terminal.shows("Replay: http")
        assert terminal.process.wait(30) == 0
    [path] = tmp_path.rglob("player.json")
    token = Memory(f"http://localhost:{server.port}", path).recall().token

    async def name():
        async with connect(server.url, token=token) as client:
            return client.name

    assert asyncio.run(name()) == "Tern"


def test_a_recovery_key_is_asked_for_unseen_and_its_player_is_remembered(server, tmp_path):
    async def player_and_key(token=None):
        async with connect(server.url, token=token) as client:
            return client.player, await client.recovery()

    player, key = asyncio.run(player_and_key())
    with RealTerminal(tmp_path, "play", "--server", server.url, "--recovery") as terminal:
        terminal.shows("Recovery key:")
        terminal.type(f"{key.lower()}\n")
        terminal.shows("[·]")
        assert key.lower().encode() not in terminal.output
    [path] = tmp_path.rglob("player.json")
    assert asyncio.run(player_and_key(Memory(server.url, path).recall().token))[0] == player


def test_without_textual_play_says_what_to_install():
    program = "import sys; sys.modules.update(textual=None, rich=None); from minerace.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", program, "play"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "pip install" in result.stderr


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        (play, ["--board", "huge"], "classic (30×16, 99 mines)"),
        (play, ["--board", "6x6/28"], "from 1 to 27"),
        (play, ["AB3", "K9Q", "--seed", "x"], "--seed has no meaning when joining"),
        (play, ["--coop", "--teams", "2"], "--teams has no meaning in co-op"),
        (play, ["--daily", "--coop"], "--coop has no meaning on the daily board"),
        (play, ["--on-mine", "freeze"], "add --race"),
        (play, ["--layout", "-", "--board", "small"], "--board has no meaning with --layout"),
        (play, ["--layout", "-", "--no-guess"], "--no-guess has no meaning with --layout"),
        (play, ["--server", "ftp://x"], "not a server's address"),
        (play, ["--transfer", "A", "--recovery", "B"], "not both"),
        (play, [], "needs a terminal"),
        (watch, ["localhost/g/XYZ"], "finished game"),
        (verify, ["localhost/r/XYZ"], "link of a finished game"),
        (verify, ["J\udcf6rg"], "not valid Unicode"),
        (leaderboard, ["--password", "J\udcf6rg"], "not valid Unicode"),
        (leaderboard, ["--board", "20x20/50"], "only these boards are ranked"),
        (leaderboard, ["--server", f"127.0.0.1:{free_port()}"], "nothing is listening"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_gets_a_message_that_names_it(command, arguments, message):
    result = CliRunner().invoke(command, arguments)
    assert result.exit_code != 0
    assert message in result.stderr


async def win_by_undoing(client):
    """Any solo board falls to trying every cell and taking back the mines."""
    while COVERED in (cells := client.view.me.cells) and client.view.me.status != "won":
        await client.reveal(cell := cells.index(COVERED))
        if client.view.me.status == "lost":
            await asyncio.gather(client.undo(), client.flag(cell))


async def test_verify_passes_what_the_server_really_records(server):
    async with connect(server.url) as host, connect(server.url) as guest:
        await host.create("solo", board="beginner", no_guess=True)
        await asyncio.gather(host.flag(9), host.reveal(63), host.undo(), host.undo())
        await host.hint()
        await host.pause()
        await host.pause(False)
        await win_by_undoing(host)
        games = [host.view.room.game]
        await guest.challenge(games[0], countdown_ms=0)
        await guest.start()
        await guest.end()
        games.append(guest.view.room.game)
        await guest.join(
            (await host.create("race", board="small", countdown_ms=0, no_guess=False, seed="v")).invite
        )
        await host.start()
        room = (await guest.until(playing)).room
        await guest.reveal(seeds.random_layout("v", PRESETS["small"], room.start).mines[0])
        await host.end()
        games.append((await host.until(finished)).room.game)

    def check(*arguments):
        return asyncio.to_thread(CliRunner().invoke, verify, arguments, env={"MINERACE_SERVER": server.url})

    results = [
        await check(link) for link in (f"{server.url}/g/{games[0]}", games[1], f" {games[2].lower()} ")
    ]
    assert [(result.exit_code, result.output.count("\nok ")) for result in results] == [
        (0, 3),
        (0, 1),
        (0, 3),
    ]
    doubted = await check(games[2], "--commitment", seeds.commitment("another"))
    assert (doubted.exit_code, doubted.output.count("FAILED")) == (1, 1)


async def test_the_leaderboard_as_a_table_and_as_json(quiet_server):
    async with connect(quiet_server.url, name="[/b] 李雷", bot=True) as client:
        await client.create("race", board="beginner", countdown_ms=0, listed=False)
        while not await client.api.leaderboard("beginner", bots=True):
            await client.start()
            await client.until(playing)
            await win_by_deduction(client)
    options = ["--server", quiet_server.url, "--board", " 8 X 8, 10", "--bots"]
    table, as_json = [
        await asyncio.to_thread(CliRunner().invoke, leaderboard, it) for it in (options, [*options, "--json"])
    ]
    [entry] = json.loads(as_json.output)["entries"]
    assert [entry] == await Api(quiet_server.url).leaderboard("beginner", bots=True)
    assert table.output.startswith("beginner 8×8, 10 mines · no-guess · bots · all time\n  1 ")
    assert table.output.endswith(f"/g/{entry['game']}  [/b] 李雷\n")
