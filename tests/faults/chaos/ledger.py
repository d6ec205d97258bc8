"""What the players were told during a chaos run, to be held against what the server has at its end."""

import time
from collections import Counter, defaultdict


class Ledger:
    def __init__(self):
        self.moves = defaultdict(dict)
        """By game and player: the acknowledged moves, in order, without the opening."""
        self.in_doubt = {}
        """By game and player: a last move whose game ended before it was answered."""
        self.sealed = {}
        """The game of each player who had a daily attempt. Its moves cannot be read yet."""
        self.tournaments = []
        self.played = Counter()
        self.acknowledged = 0
        self.longest_wait_s = 0.0
        self._sent_at = {}

    async def time(self, player, answer, moves=1):
        """Wait for the answer to a player's moves."""
        self._sent_at[player] = time.monotonic()
        try:
            await answer
            self.acknowledged += moves
        finally:
            self.longest_wait_s = max(self.longest_wait_s, time.monotonic() - self._sent_at.pop(player))

    def unanswered_since(self, instant):
        return any(sent_at < instant for sent_at in self._sent_at.values())

    async def check(self, api, *, began_in_format_1, upgraded):
        """A store in format 1 has no whole histories or statistics, only each player's latest games."""
        # Games from before an upgrade are put in order of their dates, which a clock's step can change.
        arrange = sorted if began_in_format_1 else list
        histories = defaultdict(list, {player: [game] for player, game in self.sealed.items()})
        own_boards = Counter()
        for game, players in self.moves.items():
            seats = {seat["player"]: seat for seat in (await api.game(game))["seats"]}
            for player, moves in players.items():
                self._check_moves(game, player, moves, [move[1:] for move in seats[player]["moves"]])
                histories[player].insert(0, game)
                own_boards[player] += seats[player].get("team") is None
        for player, games in histories.items():
            latest = [row["game"] for row in (await api.player(player))["games"]]
            assert latest == games[:100], f"{player} has a game twice or not at all"
            if upgraded:
                assert arrange([row["game"] async for row in api.history(player)]) == arrange(games)
                stats = await api.stats(player)
                assert sum(it["played"] for it in stats["boards"] + stats["known"]) == own_boards[player]
                assert stats["daily"]["played"] == (player in self.sealed)
        for tournament in self.tournaments:
            await _check_matches(api, await api.tournament(tournament))

    def _check_moves(self, game, player, acknowledged, replayed):
        doubtful = self.in_doubt.get((game, player))
        if doubtful and replayed[-1:] == [doubtful]:
            acknowledged = [*acknowledged, doubtful]
        opening = len(replayed) - len(acknowledged)
        assert opening in (0, 1) and replayed[opening:] == acknowledged, (game, acknowledged, replayed)


async def _check_matches(api, tournament):
    matches, standings = tournament["matches"], tournament["standings"]
    assert [match["decided"] for match in matches] == ["played"] * (len(standings) - 1)
    for match in matches:
        wins = Counter()
        for game in match["games"]:
            first = [seat["player"] for seat in (await api.game(game))["seats"] if seat["rank"] == 1]
            wins.update(first if len(first) == 1 else [])
        assert match["scores"] == [wins[player] for player in match["players"]], match
        assert wins[match["winner"]] == tournament["best_of"] // 2 + 1, match
    winners = Counter(match["winner"] for match in matches)
    assert all(row["score"] == winners[row["player"]] for row in standings), tournament
