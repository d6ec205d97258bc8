"""Rooms driven by generated requests, absences, restores and steps of the clock, beside a simple model."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from minerace.protocol.refusals import Refusal
from minerace.rooms import timers
from minerace.rooms.event.series import brought_up_to_date
from minerace.rooms.state import Placement
from minerace.rules.formats.text import parse_layout
from minerace.solver.verify import verify
from tests.rooms.model import EventModel, Model, SharedModel
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import Table

LIMIT_MS = 100_000
PLAYERS = st.integers(0, 3)
SERIES = st.sampled_from([None, {"kind": "wins", "target": 2}, {"kind": "points", "target": 3}])
WAITS = st.sampled_from([1, 700, 9999, 10_000, 29_999, 30_000, 60_000])
HARMLESS = [
    ("chat", {"text": "hi"}),
    ("rename", {"name": "Twin"}),
    ("ready", {"on": True}),
    ("hint", {}),
    ("pause", {"on": True}),
    ("configure", {"listed": False}),
    ("hand_over", {"seat": 1}),
    ("undo", {"n": 2**40}),
]

in_round = precondition(lambda self: self.model.racers)
hosted = precondition(lambda self: not self.model.duel)


class Rooms(RuleBasedStateMachine):
    @initialize(series=SERIES, on_mine=st.sampled_from(["out", "freeze"]), duel=st.sampled_from([0, 0, 0, 1]))
    def create(self, series, on_mine, duel):
        self.away, self.removed, self.verified = {}, set(), 0
        if duel:
            self.table, self.here = Table.duel(), {0, 1}
            state, layout = self.table.room.state, parse_layout(LAYOUT)
            state.settings = replace(
                state.settings, board=layout.board, countdown_ms=0, time_limit_ms=LIMIT_MS
            )
            state.next_placement = Placement.of(layout)
            for player in self.here:
                self.table.join(player)
            self.table.wait(0)
            self.model = Model(None, "out", LIMIT_MS, duel=True)
        else:
            self.table, self.here = (
                Table.race(3, on_mine=on_mine, series=series, time_limit_ms=LIMIT_MS),
                {0, 1, 2},
            )
            self.model = Model(series, on_mine, LIMIT_MS, duel=False)
        self.begin(self.here)

    def begin(self, players, retry=False):
        self.model.start(players, self.table.now, retry)

    def came(self, player):
        self.here.add(player)
        self.away.pop(player, None)

    def seat(self, player):
        return self.table.room.seat_of(f"P{player}").number

    def host(self):
        return next((player for player in self.here if self.seat(player) == self.table.room.state.host), None)

    @rule(player=PLAYERS)
    def join(self, player):
        seated = player in self.here or player in self.away
        refused = isinstance(self.table.join(player), Refusal)
        assert refused == (player in self.removed or (self.model.duel and not seated))
        if not refused:
            self.came(player)
            self.table.wait(0)

    @rule(player=PLAYERS, how=st.sampled_from(["drop", "leave"]))
    def go(self, player, how):
        if player not in self.here:
            return
        self.here.remove(player)
        if how == "drop":
            self.table.drop(self.seat(player))
            self.away[player] = self.table.now
        else:
            assert self.table.ask(self.seat(player), "leave") == "ok"
            self.model.go({player}, "left")

    @hosted
    @rule(player=PLAYERS)
    def kick(self, player):
        if (host := self.host()) not in (None, player) and player in {*self.here, *self.away}:
            assert self.table.ask(self.seat(host), "kick", seat=self.seat(player)) == "ok"
            self.here.discard(player)
            self.away.pop(player, None)
            self.removed.add(player)
            self.model.go({player}, "removed")

    @hosted
    @rule(retry=st.booleans())
    def start_or_end(self, retry):
        if (host := self.host()) is None:
            return
        if self.model.racers:
            assert self.table.ask(self.seat(host), "end") == "ok"
            self.model.end()
        else:
            answer = self.table.ask(
                self.seat(host), "start", **({"retry": True} if retry else {"layout": LAYOUT})
            )
            assert answer == ("ok" if self.would_race() else "wrong_phase")
            if answer == "ok":
                self.begin(self.would_race(), retry)

    def would_race(self):
        return self.here | {player for player, since in self.away.items() if self.table.now - since < 30_000}

    @hosted
    @rule()
    def add_and_remove_a_computer(self):
        if (host := self.host()) is not None:
            seat = self.table.reply(self.seat(host), "add_bot", level=1)["seat"]
            assert self.table.ask(self.seat(host), "kick", seat=seat) == "ok"

    @in_round
    @rule(player=PLAYERS, cells=st.sampled_from([SAFE[:1], SAFE[1:3], SAFE[:7], SAFE, SAFE, "mine"]))
    def reveal(self, player, cells):
        if player not in self.here:
            return
        if cells == "mine":
            room = self.table.room
            field = room.fields.get(room.round.run_number(self.seat(player)))
            cells = [mine for mine in sorted(MINES) if field and field.cells[mine] == 9][:1]
        for cell in cells:
            allowed = self.model.may_move(player, self.table.now)
            overtaken = self.model.was_overtaken(player, self.table.now)
            assert (self.table.move(self.seat(player), "reveal", cell) == "ok") == (allowed or overtaken)
            if allowed:
                self.model.reveal(player, cell, self.table.now)

    @rule(player=PLAYERS, request=st.sampled_from(HARMLESS))
    def ask_what_changes_no_standing(self, player, request):
        if player in self.here:
            seat = self.seat(player)
            self.table.ask(seat, request[0], **request[1])
            for t, cell, fields in [
                ("flag", SAFE[-1], {"on": True}),
                ("flag", SAFE[-1], {"on": False}),
                ("chord", 0, {}),
            ]:
                self.table.move(seat, t, cell, **fields)

    @rule(ms=WAITS)
    def wait(self, ms):
        self.table.wait(ms)
        self.catch_up()

    @rule(ms=WAITS)
    def crash(self, ms):
        if self.model.racers:
            self.model.ends_at += ms
        self.table.restart(down_ms=ms)
        self.away, self.here = dict.fromkeys({*self.here, *self.away}, self.table.now), set()
        self.table.wait(0)

    @precondition(lambda self: not self.here)
    @rule(ms=WAITS)
    def unload_and_come_back(self, ms):
        timers.prepare_to_unload(self.table.room)
        self.table.commit()
        self.table.restart(down_ms=min(ms, (timers.wake_at(self.table.room) or 2**62) - self.table.now))
        self.table.wait(0)
        self.catch_up()
        self.table.room.state.away_when_unloaded = {}  # As whoever comes back does.
        self.table.room.changed()
        self.table.commit()

    def catch_up(self):
        model, now = self.model, self.table.now
        if model.racers and model.duel:
            absent = {player: at for player, at in self.away.items() if model.racers[player].racing}
            first = min(absent.values(), default=now)
            if first + 30_000 <= now and first + 30_000 < model.ends_at:
                model.go({player for player in absent if absent[player] == first}, "left")
        if model.racers and now >= model.ends_at:
            model.end()

    @invariant()
    def each_round_has_one_result_and_it_is_the_models(self):
        games = [result.game for result in self.table.results]
        assert [
            {int(seat.player[1:]): seat.rank for seat in game.seats} for game in games
        ] == self.model.rounds
        for game in games[self.verified :]:
            assert [problem for check in verify(game) for problem in check.problems] == []
        self.verified = len(games)

    @invariant()
    def each_player_is_listed_once_with_their_score(self):
        seats = self.table.view(room=self.table.restored())["seats"]
        assert len({seat["player"] for seat in seats}) == len({seat["name"] for seat in seats}) == len(seats)
        self.check_scores(seats)

    def check_scores(self, seats):
        scores = {int(seat["player"][1:]): seat["score"] for seat in seats if seat["score"]}
        assert scores == {player: score for player, score in self.model.scores.items() if score}


class SharedRooms(Rooms):
    @initialize(
        series=SERIES, on_mine=st.sampled_from(["out", "freeze"]), teams=st.sampled_from([0, 2, 2, 3])
    )
    def create(self, series, on_mine, teams):
        self.away, self.removed, self.verified, self.here, self.teams = {}, set(), 0, {0, 1, 2}, teams
        kind = {"teams": teams, "series": series} if teams else {"mode": "coop"}
        self.table = Table.race(3, on_mine=on_mine, time_limit_ms=LIMIT_MS, **kind)
        self.model = SharedModel(kind.get("series"), on_mine, LIMIT_MS, duel=False)
        self.begin(self.here)

    def begin(self, players, retry=False):
        teams = {player: self.table.room.seat_of(f"P{player}").team for player in players}
        self.model.start(teams, self.table.now, retry)

    def came(self, player):
        super().came(player)
        self.model.come(player, joins_running=not self.teams)

    @precondition(lambda self: self.teams)
    @rule(player=PLAYERS, team=st.integers(0, 1))
    def change_team(self, player, team):
        if player in self.here:
            answer = self.table.ask(self.seat(player), "team", team=team)
            assert answer == ("wrong_phase" if self.model.racers else "ok")

    @precondition(lambda self: self.teams and not self.model.racers)
    @rule()
    def shuffle(self):
        if (host := self.host()) is not None:
            assert self.table.ask(self.seat(host), "shuffle_teams") == "ok"
            self.model.scores, self.model.played, self.model.over = {}, 0, False

    def check_scores(self, seats):
        scores = [self.model.scores.get(team, 0) for team in range(self.teams)]
        assert self.table.fields("team_scores") == (scores if self.model.series else None)
        if self.teams and not self.model.over:
            assert all(seat["score"] == scores[seat["team"]] for seat in seats if not seat["left"])


class EventRooms(Rooms):
    @initialize(
        series=st.sampled_from([{"kind": "wins", "target": 3}, {"kind": "points", "target": 4}]),
        cutoff_ms=st.sampled_from([0, 700, 60_000]),
        break_ms=st.sampled_from([700, 10_000, 40_000]),
        delay_ms=WAITS,
    )
    def create(self, series, cutoff_ms, break_ms, delay_ms):
        self.away, self.removed, self.verified, self.here, self.results = {}, set(), 0, {0, 1, 2}, None
        settings = {"series": series, "cutoff_ms": cutoff_ms, "auto_start_ms": break_ms}
        self.table = Table.race(3, start=False, on_mine="freeze", time_limit_ms=LIMIT_MS, **settings)
        self.model = EventModel(series, LIMIT_MS, cutoff_ms, break_ms, lambda: self.table.now)
        self.table.on_settle = self.settled
        self.handicap(1, delay_ms)
        self.start_or_end(retry=False)

    def settled(self, room, game):
        """As the server does, and again as it would after a crash. The model knows one layout only."""
        kept = self.results if self.results and self.results.id == room.state.series_id else None
        for _ in range(2):
            kept = self.results = brought_up_to_date(kept, room, game, 0)
        room.state.next_placement = Placement.of(parse_layout(LAYOUT))

    def came(self, player):
        super().came(player)
        if not self.table.room.seat_of(f"P{player}").sitting_out:  # Whoever left may have a new seat.
            self.model.sitting_out.discard(player)

    def would_race(self):
        return super().would_race() - self.model.sitting_out

    @rule(player=PLAYERS, delay_ms=WAITS | st.just(0))
    def handicap(self, player, delay_ms):
        if (host := self.host()) is not None and player in self.here:
            answer = self.table.ask(self.seat(host), "handicap", seat=self.seat(player), delay_ms=delay_ms)
            assert answer == ("wrong_phase" if self.model.racers else "ok")
            if answer == "ok":
                self.model.delays[player] = delay_ms

    @rule(player=PLAYERS, on=st.booleans())
    def sit_out(self, player, on):
        if player in self.here:
            assert self.table.ask(self.seat(player), "sit_out", on=on) == "ok"
            (self.model.sitting_out.add if on else self.model.sitting_out.discard)(player)

    @rule(on=st.sampled_from([True, False, False]))
    def hold(self, on):
        if (host := self.host()) is not None:
            assert self.table.ask(self.seat(host), "hold", on=on) == "ok"
            if on or self.model.held:
                self.model.hold(on)

    @rule(ms=WAITS)
    def wait(self, ms):
        until = self.table.now + ms
        while self.table.now < until:
            due = self.model.ends_at if self.model.racers else self.model.next_round_at or until
            self.table.wait(min(due, until) - self.table.now)
            self.catch_up()

    @rule(ms=WAITS)
    def crash(self, ms):
        self.model.sit_out_outage(ms)
        super().crash(ms)

    def catch_up(self):
        super().catch_up()
        if self.model.next_round_at == self.table.now:
            if self.would_race():
                self.begin(self.would_race())
            else:
                self.model.hold(True)

    @invariant()
    def the_next_round_is_due_when_the_model_says(self):
        assert self.table.fields("next_round_at", "held") == (self.model.next_round_at, self.model.held)
        assert self.table.room.racing == bool(self.model.racers)

    @invariant()
    def the_lasting_results_have_each_round_once_and_add_up(self):
        results = self.results
        if results and results.id == self.table.fields("series")["id"]:
            assert [it.round for it in results.rounds] == list(range(1, self.model.played + 1))
            scores = {int(it.player[1:]): it.score for it in results.entrants.values()}
            assert (scores, results.over) == (self.model.scores, self.model.over)
            for number, entrant in results.entrants.items():
                assert entrant.score == sum(
                    it.outcomes[number].points for it in results.rounds if number in it.outcomes
                )


TestRooms, TestSharedRooms, TestEventRooms = Rooms.TestCase, SharedRooms.TestCase, EventRooms.TestCase
TestRooms.settings = TestSharedRooms.settings = TestEventRooms.settings = settings(
    max_examples=60, stateful_step_count=60, deadline=None, derandomize=True, database=None
)
