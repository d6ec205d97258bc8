"""The clients of one room: racers who play round after round, and watchers."""

from dataclasses import dataclass
from typing import NamedTuple

from bench.contenders import Stage
from bench.load.dialects import marker
from bench.load.games import Click, Round, nth_round
from bench.load.link import Link
from bench.load.loop import Steps
from minerace.rules.board import PRESETS, Board

_FINISHED, _PLAYING, _PONG = marker("phase", "finished"), marker("phase", "playing"), marker("now")


@dataclass(frozen=True)
class Workload:
    rooms: int
    racers: int
    watchers: int
    """Of each room."""
    moves_per_s: int
    """In all."""
    board: Board = PRESETS["large"]
    no_guess: bool = True

    def round(self, room: int, number: int) -> Round:
        return nth_round(room + number, self.board, self.no_guess, self.racers)


class Move(NamedTuple):
    click: Click
    round: int
    frame: bytes
    ends_round: bool


class Race:
    def __init__(self, stage: Stage, workload: Workload, index: int) -> None:
        self.racers: list[Link] = []
        self.watchers: list[Link] = []
        self.timed: list[tuple[float, Move]] = []
        """The measured moves, each with the instant at which it was due."""
        self.round = 1
        self.game = workload.round(index, 1)
        """The round that is being planned, which can be ahead of the one being played."""
        self.finished = 0
        self._loop, self._dialect = stage.loop, stage.dialect
        self._workload, self._index = workload, index
        self._room = ""
        self._position = self._n = 0
        self._held: list[Move] | None = None

    def open(self, head_start: int) -> Steps[None]:
        """Seat the racers, start, and play so many moves at once."""
        workload = self._workload
        host, self._room = yield from self._dialect.create(self._loop, workload.board, workload.no_guess)
        self.racers.append(host)
        while len(self.racers) < workload.racers:
            self.racers.append((yield from self._dialect.enter(self._loop, self._room, racer=True)))
        yield from self._start()
        yield from self._dialect.await_deal(host)
        for _ in range(head_start):
            self.send(self.plan())
        yield from self.catch_up()

    def watch(self) -> Steps[None]:
        self.watchers.append((yield from self._dialect.enter(self._loop, self._room, racer=False)))

    def catch_up(self) -> Steps[None]:
        """Wait until the server has handled all that the racers sent."""
        for link in self.racers:
            link.send(self._dialect.ping)
            yield link, _PONG

    def plan(self) -> Move:
        click = self.game.clicks[self._position]
        self._position += 1
        self._n += 1
        last = self._position == len(self.game.clicks)
        move = Move(click, self.round, self._dialect.move(click, self._n, self.round), last)
        if last:
            self.round += 1
            self.game, self._position = self._workload.round(self._index, self.round), 0
        return move

    def send(self, move: Move) -> None:
        """A move that is due before its round has begun waits for it, and the wait counts as latency."""
        if self._held is not None:
            self._held.append(move)
            return
        self.racers[move.click.seat].send(move.frame)
        if move.ends_round:
            self._held = []
            self._loop.begin(self._restart())

    def final_boards(self) -> list[bytes]:
        return self.game.boards_after(self._position, len(self.racers))

    def _start(self) -> Steps[None]:
        self.racers[0].send(self._dialect.start(self._workload.round(self._index, self.finished + 1)))
        yield self.racers[0], _PLAYING

    def _restart(self) -> Steps[None]:
        yield self.racers[0], _FINISHED
        self.finished += 1
        yield from self._start()
        held, self._held = self._held or [], None
        for move in held:
            self.send(move)


def open_races(stage: Stage, workload: Workload, moves_left: int | None = None) -> list[Race]:
    """Rooms are spread evenly through their rounds, as on a busy server, unless `moves_left` says where."""
    races = [Race(stage, workload, index) for index in range(workload.rooms)]

    def head_start(index: int, length: int) -> int:
        if moves_left is not None:
            return max(0, length - max(1, moves_left))
        return int(length * (index + 0.5) / len(races))

    openings = (race.open(head_start(index, len(race.game.clicks))) for index, race in enumerate(races))
    stage.loop.complete(openings, "opening rooms")
    add_watchers(stage, races, workload.watchers)
    return races


def add_watchers(stage: Stage, races: list[Race], each: int) -> None:
    stage.loop.complete((race.watch() for race in races for _ in range(each)), "admitting watchers")
