"""The heaviest play that the default limits allow, from a process of its own, beside a measured race."""

import asyncio
import itertools
import os
import subprocess
import sys
from typing import Any

from msgspec import Raw, Struct
from msgspec.msgpack import decode, encode
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from bench.contenders import Stage
from bench.load.loop import Stalled
from bench.load.race import Workload
from bench.trial import Figures, Timing, measure

_MINES = 9898, 9899, 9998
_LAST = 9999
# Revealing cell 0 opens every safe cell but the last.
_LAYOUT = "\n".join(
    "".join("*" if cell in _MINES else "." for cell in range(first, first + 100))
    for first in range(0, 10_000, 100)
)
_UNDOS = 24
"""What `--max-moves-per-game` allows on this board."""
_PAUSE_S = 1 / 60


class _Reply(Struct):
    t: str
    message: str = ""
    room: Raw = Raw()


class _Player:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._numbers = itertools.count(1)
        self._snapshot = Raw()

    async def play(self, under_way: asyncio.Event) -> None:
        """Flood and undo to the limit, win, and race the recording of that. Then again."""
        await self._ask("hello")
        while True:
            made = await self._ask("create", mode="solo", layout=_LAYOUT)
            await self._move("flag", cell=_MINES[0], on=True)
            for _ in range(_UNDOS):
                await self._move("reveal", cell=0)
                await self._move("undo")
                under_way.set()
            await self._move("reveal", cell=0)
            await self._move("reveal", cell=_LAST)
            await self._ask("join", room=decode(made.room))
            game = decode(self._snapshot)["game"]
            await self._ask("create", mode="race", challenge={"game": game}, countdown_ms=0)
            await self._ask("start")
            await self._ask("end")

    async def _move(self, kind: str, **fields: Any) -> None:
        await self._ask(kind, n=next(self._numbers), **fields)

    async def _ask(self, kind: str, **fields: Any) -> _Reply:
        await asyncio.sleep(_PAUSE_S)
        await self._socket.send(encode({"t": kind, "id": 0, **fields}))
        while (reply := decode(await self._socket.recv(decode=False), type=_Reply)).t != "ok":
            if reply.t == "error":
                raise Stalled(f"`{kind}` was refused: {reply.message}")
            if reply.t == "snapshot":
                self._snapshot = reply.room
        return reply


async def _play(port: int, players: int) -> None:
    under_way = asyncio.Event()
    async with asyncio.TaskGroup() as group:
        for _ in range(players):
            socket = await connect(
                f"ws://127.0.0.1:{port}/ws", subprotocols=[Subprotocol("minerace.v1")], proxy=None
            )
            group.create_task(_Player(socket).play(under_way))
        await under_way.wait()
        print("playing", flush=True)


def beside(stage: Stage, workload: Workload, timing: Timing, players: int) -> Figures:
    command = [sys.executable, "-m", "bench.heavy", str(stage.servers[0].port), str(players)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as heavy:
        try:
            assert heavy.stdout is not None
            heavy.stdout.readline()
            figures = measure(stage, workload, timing)
            if heavy.poll() is not None:
                raise Stalled("the heavy players stopped")
            return figures
        finally:
            heavy.kill()


if __name__ == "__main__":
    os.nice(10)  # It shares a core with the load that is timed.
    asyncio.run(_play(int(sys.argv[1]), int(sys.argv[2])))
