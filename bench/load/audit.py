"""After a trial: what each client was shown, and when."""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from bench.load.dialects import Dialect, Reading, Update
from bench.load.link import Link
from bench.load.race import Race

_TIMED_WATCHERS = 250
"""Of those in a room who got the same messages. Every watcher is counted and checked."""


@dataclass
class Audit:
    mover_delays: list[tuple[float, float]] = field(default_factory=list)
    """When each move was due, and the seconds until its mover could see it."""
    watcher_delays: list[float] = field(default_factory=list)
    owed: int = 0
    delivered: int = 0
    """One move shown to its mover, or to one watcher."""
    messages: int = 0
    views: int = 0
    wrong_views: int = 0
    dropped: int = 0


def audit(races: list[Race], dialect: Dialect, ended_at: float) -> Audit:
    """A move that never showed is timed until `ended_at`, which is less than its real delay."""
    links = [link for race in races for link in race.racers + race.watchers]
    readings = dict(zip(links, dialect.read([link.messages for link in links]), strict=True))
    found = Audit(views=len(links), dropped=sum(link.closed for link in links))
    found.messages = sum(len(link.messages) for link in links)
    for race in races:
        final = dict(enumerate(race.final_boards()))
        for seat, link in enumerate(race.racers):
            found.mover_delays += _check(found, race, [link], readings, {seat: final[seat]}, ended_at)
        alike: defaultdict[tuple[Update, ...], list[Link]] = defaultdict(list)
        for link in race.watchers:
            alike[tuple(filter(None, readings[link]))].append(link)
        for group in alike.values():
            found.watcher_delays += [
                delay for _, delay in _check(found, race, group, readings, final, ended_at)
            ]
    return found


def _check(
    found: Audit,
    race: Race,
    group: list[Link],
    readings: dict[Link, Reading],
    final: dict[int, bytes],
    ended_at: float,
) -> list[tuple[float, float]]:
    """Count for clients that got the same updates, and should end with the boards `final`."""
    shown, right = _replay(race, list(filter(None, readings[group[0]])), final)
    found.owed += len(shown) * len(group)
    found.delivered += sum(index is not None for _, index in shown) * len(group)
    found.wrong_views += sum(not right or len(readings[link]) < len(link.messages) for link in group)
    delays = []
    for link in group[:: 1 + len(race.watchers) // _TIMED_WATCHERS]:
        times = [at for at, update in zip(link.times, readings[link], strict=False) if update]
        delays += [
            (due, (ended_at if index is None else times[index]) - due)
            for due, index in shown
            if due >= link.times[0]
        ]
    return delays


def _replay(
    race: Race, updates: list[Update], final: dict[int, bytes]
) -> tuple[list[tuple[float, int | None]], bool]:
    """For each move of those seats, when it was due and which update showed it; and if the end is right."""
    unseen = {seat: deque(it for it in race.timed if it[1].click.seat == seat) for seat in final}
    boards = defaultdict[int, bytearray](lambda: bytearray(b"\xff" * race.game.layout.board.cells))
    shown: list[tuple[float, int | None]] = []
    round_number = 0
    for index, update in enumerate(updates):
        round_number = update.round or round_number
        for seat, cells in update.boards:
            boards[seat] = bytearray(cells)
        for seat, cell, value in update.cells:
            boards[seat][cell] = value
        for seat, moves in unseen.items():
            while moves:
                due, move = moves[0]
                cell, value = move.click.sign
                if move.round > round_number or (move.round == round_number and boards[seat][cell] != value):
                    break
                shown.append((due, index))
                moves.popleft()
    shown += [(due, None) for moves in unseen.values() for due, _ in moves]
    return shown, round_number == race.round and all(boards[seat] == final[seat] for seat in final)
