"""The bytes that each address may add to the store, and hold in this node's memory.

Past a quota nothing new begins. A game under way goes on until the quota is overdrawn by a quarter.
"""

from collections import Counter
from collections.abc import Sequence

from minerace.hosting.limits import Limits
from minerace.protocol.refusals import Refusal
from minerace.rooms.room import LARGE_CELLS
from minerace.rules.game import Game
from minerace.runtime.rate_limits import Allowances

_MB = 1_000_000
_HOUR_S = 3600
_OVERDRAFT = 0.25
_LARGE_BURST = 0.1
"""The part of an hour's allowance that can be spent at once."""

# What the stores and the objects take, rounded up.
_ENTRY_BYTES = 30
_ROOM_STEP_BYTES = 4000
_ROOM_MEMORY_BYTES = 64_000
_MEMORY_PER_BYTE = 10
_PLAYER_BYTES = 500
_GAME_BYTES, _SEAT_BYTES, _MOVE_BYTES, _MINE_BYTES = 500, 300, 16, 3
_ROW_BYTES, _RIVAL_BYTES = 250, 150
_RESULTS_BYTES, _OUTCOME_BYTES = 500, 60

# What is kept for longer than a month counts once for each, so that it cannot raise the bound on an address.
TITLED_ROOM_MONTHS = 3
RESULTS_MONTHS = 13

_STORED = Refusal("rate_limited", "This address has stored as much as the server allows. Try again later.")
_LARGE = Refusal("rate_limited", "Too many games on large boards from this address. Wait a minute.")
_HELD = Refusal("rate_limited", "This address has too many rooms open. Close some, and try again.")


class Quotas:
    def __init__(self, limits: Limits) -> None:
        stored, large, memory = (
            limits.stored_mb_per_week,
            limits.large_mb_per_hour,
            limits.memory_mb_per_address,
        )
        self.stored = Allowances(stored and stored * _MB, 7 * 24 * _HOUR_S)
        self._large = Allowances(large and large * _MB * _LARGE_BURST, _HOUR_S * _LARGE_BURST)
        self._most_held = memory and memory * _MB
        self._held: Counter[str] = Counter()

    def refuse_new(self, address: str) -> Refusal | None:
        """Why this address may not make a room or begin a round."""
        return self._refusal(address, 0)

    def refuse_more(self, address: str) -> Refusal | None:
        """Why a room that this address pays for may not even go on."""
        return self._refusal(address, _OVERDRAFT)

    def refuse_memory(self, address: str, overdraft: float = 0) -> Refusal | None:
        return _HELD if self._most_held and self._held[address] >= self._most_held * (1 + overdraft) else None

    def hold(self, address: str, more_bytes: int) -> None:
        self._held[address] += more_bytes
        if not self._held[address]:
            del self._held[address]

    def take_player(self, address: str) -> Refusal | None:
        if not self.stored.has_some(address):
            return _STORED
        self.stored.charge(address, _PLAYER_BYTES)
        return None

    def charge_game(self, address: str, game: Game) -> None:
        size = _GAME_BYTES + _MINE_BYTES * game.mines * (1 + len(game.earlier_layouts))
        size += sum(_SEAT_BYTES + _MOVE_BYTES * len(seat.moves) for seat in game.seats)
        size += sum(_MOVE_BYTES * len(run.moves) for run in game.runs)
        people = sum(seat.player is not None for seat in game.seats)
        self.stored.charge(address, size + people * (_ROW_BYTES + _RIVAL_BYTES * (people - 1)))
        if game.board.cells > LARGE_CELLS:
            self._large.charge(address, size)

    def _refusal(self, address: str, overdraft: float) -> Refusal | None:
        if not self.stored.has_some(address, overdraft):
            return _STORED
        if not self._large.has_some(address, overdraft):
            return _LARGE
        return self.refuse_memory(address, overdraft)


class Account:
    """What one room costs, and the address that pays for it. A log is charged for the most that it has held."""

    __slots__ = ("_memory", "_months", "_paid", "_quotas", "_size", "overdrawn", "payer")

    def __init__(self, quotas: Quotas, stored: Sequence[bytes], months: int = 1) -> None:
        """What is `stored` already has been paid for."""
        self.payer: str | None = None
        self.overdrawn = False
        self._quotas = quotas
        self._size = self._paid = sum(map(len, stored)) + _ENTRY_BYTES * len(stored)
        self._memory = _ROOM_MEMORY_BYTES
        self._months = months

    def bill(self, payer: str | None) -> None:
        """From now on. With None the room leaves memory."""
        if self.payer is not None:
            self._quotas.hold(self.payer, -self._memory)
        self.payer = payer
        if payer is not None:
            self._quotas.hold(payer, self._memory)
            self._charge()

    def weigh(self, checkpoint_bytes: int, cells: int) -> None:
        """`cells` counts those of every board and layout."""
        memory = _ROOM_MEMORY_BYTES + _MEMORY_PER_BYTE * (checkpoint_bytes + cells)
        if self.payer is not None:
            self._quotas.hold(self.payer, memory - self._memory)
        self._memory = memory

    def keep_for(self, months: int) -> None:
        """A log that is now to be kept for longer pays the difference."""
        if self.payer is not None and months > self._months:
            self._quotas.stored.charge(self.payer, self._paid * (months - self._months))
            self._months = months

    def add_entry(self, entry: bytes, checkpoint: bool) -> None:
        self._size = len(entry) + _ENTRY_BYTES + (0 if checkpoint else self._size)
        if checkpoint or self._size > self._paid:
            self._charge()

    def add_game(self, game: Game) -> None:
        if self.payer is not None:
            self._quotas.charge_game(self.payer, game)

    def add_results(self, racers: int) -> None:
        """A series' heading, or a round of it."""
        if self.payer is not None:
            self._quotas.stored.charge(
                self.payer, RESULTS_MONTHS * (_RESULTS_BYTES + _OUTCOME_BYTES * racers)
            )

    def add_abandoned(self) -> None:
        if self.payer is not None:
            self._quotas.stored.charge(self.payer, _ROW_BYTES)

    def may_begin(self) -> bool:
        """Whether a round that nobody asked for can be paid for."""
        return self.payer is None or self._quotas.refuse_new(self.payer) is None

    def refuse(self, asker: str) -> Refusal | None:
        """In an overdrawn room, an asker who can pay takes over. So nobody can spoil a game for others."""
        refusal = self._quotas.refuse_more(asker)
        if refusal is None:
            self.bill(asker)
        return refusal

    def _charge(self) -> None:
        if self.payer is not None and self._size > self._paid:
            self._quotas.stored.charge(
                self.payer, self._months * (self._size + _ROOM_STEP_BYTES - self._paid)
            )
            self._paid = self._size + _ROOM_STEP_BYTES
        self.overdrawn = self.payer is not None and self._quotas.refuse_more(self.payer) is not None
