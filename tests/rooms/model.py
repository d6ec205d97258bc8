"""The standings by the rules as the manual words them, for a layout on which each safe cell takes one click."""

from dataclasses import dataclass, field

from tests.support.races import SAFE


@dataclass
class Racer:
    opened: set = field(default_factory=set)
    reached_at: int = 0
    won_at: int | None = None
    out: bool = False
    hit: bool = False
    frozen_until: int = 0
    gone: str | None = None
    ended_by: tuple | None = None
    """The player whose move won or lost a shared board, and when."""

    @property
    def racing(self):
        return self.won_at is None and not self.out

    @property
    def merit(self):
        if self.won_at is not None:
            return 0, self.won_at
        return {None: 1, "left": 2, "removed": 3}[self.gone], -len(self.opened), self.reached_at


class Model:
    def __init__(self, series, on_mine, limit_ms, duel):
        self.series, self.on_mine, self.limit_ms, self.duel = series, on_mine, limit_ms, duel
        self.racers = None
        """By player, while a round runs."""
        self.rounds = []
        """Each finished round's ranks, by player."""
        self.scores = {}
        self.played = 0
        self.over = False

    def start(self, players, now, retry=False):
        if self.over and not retry:
            self.scores, self.played, self.over = {}, 0, False
        self.racers = {player: Racer() for player in players}
        self.ends_at, self.retry = now + self.limit_ms, retry

    def may_move(self, player, now):
        racer = (self.racers or {}).get(player)
        return racer is not None and racer.racing and now >= racer.frozen_until

    def was_overtaken(self, player, now):
        return False

    def reveal(self, player, cell, now):
        racer = self.racers[player]
        if cell not in SAFE:
            racer.hit, racer.out, racer.frozen_until = True, self.on_mine == "out", now + 10_000
        elif cell not in racer.opened:
            racer.opened.add(cell)
            racer.reached_at = now
            if len(racer.opened) == len(SAFE):
                racer.won_at, self.ends_at = now, min(self.ends_at, self.cut_off_at(now))
        self._end_if_over()

    def cut_off_at(self, cleared_at):
        return cleared_at + 60_000

    def go(self, players, how):
        for racer in [racer for player, racer in (self.racers or {}).items() if player in players]:
            if racer.racing or (how == "removed" and racer.won_at is None):
                racer.out, racer.gone = True, how
        if self.racers:
            self._end_if_over()

    def end(self):
        racers, self.racers = self.racers, None
        ranks = {
            name: 1 + sum(it.merit < own.merit for it in racers.values()) for name, own in racers.items()
        }
        self.rounds.append(ranks)
        moved = any((it.opened or it.hit) and it.gone != "removed" for it in racers.values())
        self.moved = moved
        if not self.series or self.retry or not moved:
            return
        for player, racer in racers.items():
            beaten = sum(rank > ranks[player] for rank in ranks.values())
            points = beaten + (racer.won_at is not None)
            if self.series["kind"] == "wins":
                points = beaten == len(racers) - 1
            self.scores[player] = self.scores.get(player, 0) + (0 if racer.gone else points)
        self.played += 1
        self.over = (
            max(self.scores.values()) if self.series["kind"] == "wins" else self.played
        ) >= self.series["target"]

    def _end_if_over(self):
        racers = self.racers.values()
        if not any(racer.racing for racer in racers) or (self.duel and any(racer.gone for racer in racers)):
            self.end()


class EventModel(Model):
    """With delays, a cut-off of its own, and rounds that follow by themselves."""

    def __init__(self, series, limit_ms, cutoff_ms, break_ms, now):
        super().__init__(series, "freeze", limit_ms, duel=False)
        self.cutoff_ms, self.break_ms, self.now = cutoff_ms, break_ms, now
        self.delays, self.sitting_out, self.opens_at = {}, set(), {}
        self.next_round_at, self.held = None, False

    def start(self, players, now, retry=False):
        super().start(players - self.sitting_out, now, retry)
        self.opens_at = {player: now + self.delays.get(player, 0) for player in self.racers}
        self.next_round_at, self.held = None, False

    def may_move(self, player, now):
        return super().may_move(player, now) and now >= self.opens_at[player]

    def cut_off_at(self, cleared_at):
        return cleared_at + (self.cutoff_ms or self.limit_ms * 100)

    def sit_out_outage(self, ms):
        self.opens_at = {player: at + ms * (at > self.now()) for player, at in self.opens_at.items()}
        self.next_round_at = self.next_round_at and self.next_round_at + ms

    def end(self):
        super().end()
        self.hold(self.held or (self.is_under_way() and not self.moved))

    def hold(self, on):
        self.held = on
        waits = self.is_under_way() and not on and not self.racers
        self.next_round_at = self.now() + self.break_ms if waits else None

    def is_under_way(self):
        return self.played > 0 and not self.over


class SharedModel(Model):
    """Its `racers` and `scores` are by team."""

    def start(self, teams, now, retry=False):
        super().start(set(teams.values()), now, retry)
        self.teams, self.left, self.thaws_at = dict(teams), set(), {}

    def board_of(self, player):
        return (self.racers or {}).get(self.teams.get(player))

    def come(self, player, joins_running):
        self.left.discard(player)
        if self.racers and joins_running:
            self.teams[player] = 0

    def may_move(self, player, now):
        board = self.board_of(player)
        return board is not None and board.racing and now >= self.thaws_at.get(player, 0)

    def was_overtaken(self, player, now):
        board = self.board_of(player)
        return bool(
            board and board.ended_by and board.ended_by[0] != player and now <= board.ended_by[1] + 5000
        )

    def reveal(self, player, cell, now):
        board = self.board_of(player)
        super().reveal(self.teams[player], cell, now)
        if cell not in SAFE:
            self.thaws_at[player] = now + 10_000
        if not board.racing:
            board.ended_by = player, now

    def go(self, players, how):
        self.left |= players
        deserted = {self.teams.get(player) for player in players} - {
            team for player, team in self.teams.items() if player not in self.left
        }
        super().go(deserted, how)

    def end(self):
        super().end()
        self.rounds[-1] = {player: self.rounds[-1][team] for player, team in self.teams.items()}
