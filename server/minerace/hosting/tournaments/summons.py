"""Which of a player's connections is sent to their match, and when."""

from collections.abc import Iterable, Mapping

from minerace.hosting.messages import Enter, Summon

_RELOAD_MS = 5000
_AGAIN_MS = 1000
"""Someone who has wandered off from their match is fetched back this soon."""


class Summons:
    def __init__(self, no_show_ms: int) -> None:
        self._reload_ms = min(_RELOAD_MS, no_show_ms // 4)
        self._sent: dict[int, str] = {}
        self._again_at = 0
        self._reloading: dict[str, tuple[int, int]] = {}
        """By player: the `since` of a connection that has gone, and until when no older one takes its place."""

    @property
    def next_at(self) -> int:
        return min([self._again_at, *(until for _, until in self._reloading.values())])

    def came(self, entry: Enter) -> None:
        self._sent.pop(entry.subscriber, None)

    def went(self, entry: Enter, now: int) -> None:
        """A browser drops its connection between pages, and the player's other device must not take the game."""
        self._forget_reloads(now)
        if entry.way == "play":
            player, this = entry.person.player, (entry.since, now + self._reload_ms)
            self._reloading[player] = max(this, self._reloading.get(player, this))

    def due(self, entries: Iterable[Enter], rooms: Mapping[str, str], now: int) -> list[Summon]:
        """`rooms` has the room of each player who should be in one."""
        self._forget_reloads(now)
        if now >= self._again_at:
            self._sent, self._again_at = {}, now + _AGAIN_MS
        called = (it for it in entries if it.way == "play" and it.person.player in rooms)
        latest = {it.person.player: it for it in sorted(called, key=lambda it: it.since)}
        before = self._sent
        self._sent = {
            entry.subscriber: rooms[player]
            for player, entry in latest.items()
            if player not in self._reloading or entry.since >= self._reloading[player][0]
        }
        return [Summon(number, room) for number, room in self._sent.items() if before.get(number) != room]

    def _forget_reloads(self, now: int) -> None:
        self._reloading = {player: it for player, it in self._reloading.items() if it[1] > now}
