"""Over random games, for every kind of viewer: deltas add up, the log restores, and nothing leaks."""

import random

import msgpack
import pytest

from minerace.protocol.wire import frame
from minerace.rooms.views.visibility import WATCHERS
from minerace.rules.layout import Layout
from tests.support.daily import attempt
from tests.support.peer import fold
from tests.support.races import LAYOUT, MINES, SAFE
from tests.support.tables import Table

POLICIES = ["live", "fair", "off"]


class Viewer:
    """Takes from a feed what the server would send."""

    def __init__(self, table, number):
        self.table, self.number = table, number
        self.sent = []
        self.view = None

    def catch_up(self):
        feeds = self.table.feeds
        feed = feeds.feed(self.number)
        if feed.stale or self.view is None:
            feed.restart()
            message = feeds.snapshot(feed, seated=self.number != WATCHERS)
        elif feed.pending:
            message = feed.take_delta()
        else:
            return
        self.sent.append(frame(message))
        self.view = fold(self.view, msgpack.unpackb(msgpack.packb(message)))


def comparable(snapshot, without=()):
    seats = [
        {name: value for name, value in seat.items() if name not in without} for seat in snapshot["seats"]
    ]
    return snapshot["room"], seats, snapshot["chat"]


def act_at_random(table, chance):
    room = table.room
    players = [seat.number for seat in room.present_seats() if seat.player]
    if not players:
        table.join(chance.randrange(6))
        return
    number, host, roll = chance.choice(players), room.state.host, chance.random()
    cell = chance.randrange(room.state.settings.board.cells)
    if roll < 0.55:
        is_mine = room.layouts and room.layouts[-1].numbers[cell] > 8
        table.move(number, "reveal", cell) if not is_mine or roll < 0.2 else table.move(
            number, "flag", cell, on=True
        )
        return
    chance.choice(
        [
            lambda: table.move(number, "flag", cell, on=roll < 0.8),
            lambda: table.move(number, "chord", cell),
            lambda: table.move(number, "undo"),
            lambda: table.ask(number, "pause", on=roll < 0.65),
            lambda: table.ask(chance.choice([number, None]), "chat", text=str(roll)),
            lambda: table.ask(number, "rename", name=f"N{cell}"),
            lambda: table.ask(number, "ready", on=True),
            lambda: table.ask(number, "chat", text=str(roll), team=True),
            lambda: table.ask(number, "point", cell=cell),
            lambda: table.ask(number, "team", team=cell % 3),
            lambda: roll < 0.7 and table.ask(host, "shuffle_teams"),
            lambda: roll < 0.7 and room.state.settings.teams and table.ask(host, "configure", teams=cell % 4),
            lambda: table.ask(number, "sit_out", on=roll < 0.65),
            lambda: table.ask(host, "hold", on=roll < 0.7),
            lambda: table.ask(host, "handicap", seat=number, delay_ms=cell * 100),
            lambda: table.wait(chance.choice([100, 3000, 11_000])),
            lambda: table.join(chance.randrange(6)),
            lambda: roll < 0.7 and table.drop(number),
            lambda: roll < 0.65 and room.facts.counts_down and table.ask(number, "leave"),
            lambda: roll < 0.6 and table.ask(host, "add_bot", level=5),
            lambda: roll < 0.6 and table.ask(host, "end"),
            lambda: roll < 0.7 and table.ask(host, "configure", board=chance.choice(["small", "6x7/6"])),
            lambda: (room.facts.counts_down or room.state.phase == "finished") and table.ask(host, "start"),
        ]
    )()


def random_table(kind, spectators, seed):
    settings = {"board": "6x7/6", "spectators": spectators, "secrets": str(seed)}
    if kind == "solo":
        return Table.solo(**settings)
    settings["countdown_ms"] = seed % 2 * 2000
    shared_on_mine = ["out", "freeze"][seed // 2 % 2]
    if kind == "coop":
        return Table.race(3, mode="coop", on_mine=shared_on_mine, **settings)
    settings["series"] = {"kind": "points", "target": 2}
    if kind == "event":
        return Table.race(3, title="Friday", handicaps="auto", auto_start_ms=3000, cutoff_ms=5000, **settings)
    if kind == "teams":
        return Table.race(5, teams=2, on_mine=shared_on_mine, **settings)
    return Table.race(3, on_mine=kind, **settings)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spectators", POLICIES)
@pytest.mark.parametrize("kind", ["solo", "out", "freeze", "coop", "teams", "event"])
def test_snapshot_plus_deltas_is_a_fresh_snapshot_and_so_is_the_restored_room(kind, spectators, seed):
    chance = random.Random(f"{kind}{spectators}{seed}")
    table, viewers = random_table(kind, spectators, seed), {}
    for _ in range(250):
        act_at_random(table, chance)
        numbers = [WATCHERS, *(seat.number for seat in table.room.present_seats())]
        # Not after every change: a tick gathers several.
        for number in [number for number in numbers if chance.random() < 0.4]:
            viewer = viewers.setdefault(number, Viewer(table, number))
            viewer.catch_up()
            assert comparable(viewer.view) == comparable(table.view(number))
        number = chance.choice(numbers)
        restored = table.view(number, table.restored())
        # Who is away is not stored, and the next round's automatic delays depend on it.
        unstored = ["online", *([] if table.room.racing else ["delay_ms"])]
        assert comparable(restored, unstored) == comparable(table.view(number), unstored)
        assert restored["you"] == table.view(number)["you"]
    assert len(viewers[WATCHERS].sent) > 10


WIDTH, HEIGHT, WALL = 11, 6, 5


def mirrored(cell):
    """The right of the wall, upside down."""
    y, x = divmod(cell, WIDTH)
    return (HEIGHT - 1 - y) * WIDTH + x if x > WALL else cell


def messages_in_one_world(seed, spectators, on_mine, flip, viewer, others_go_right, teams):
    """Seat 0 races on the left of a wall of mines. Seat 3 is out, and the last seat came late.

    With teams, each has a teammate four seats on, and all point and talk to their teams as they play.
    """
    chance = random.Random(seed)
    left = [cell for cell in range(WIDTH * HEIGHT) if cell % WIDTH < WALL]
    right = [cell for cell in range(WIDTH * HEIGHT) if cell % WIDTH > WALL]
    mines = {*range(WALL, WIDTH * HEIGHT, WIDTH), *chance.sample(left[1:], 4), *chance.sample(right, 5)}
    placed = set(map(flip, mines))
    marks = ["S" if cell == 0 else ".*"[cell in placed] for cell in range(WIDTH * HEIGHT)]
    layout = "\n".join("".join(marks[start : start + WIDTH]) for start in range(0, len(marks), WIDTH))
    players = 8 if teams else 4
    table = Table.race(players, layout=layout, spectators=spectators, on_mine=on_mine, teams=teams)
    table.reveal(3, WALL)
    late = table.join(players)
    viewer = late if viewer == "late" else viewer
    watching = Viewer(table, viewer)
    for _ in range(80):
        number = chance.randrange(3)
        cell = chance.choice(right if number and others_go_right and chance.random() < 0.6 else left)
        kind = chance.choice(["reveal", "reveal", "chord", "flag"])
        if number == 0 and (kind == "chord" or cell in mines):
            kind = "flag"
        if teams:
            number += chance.choice([0, 4])
            table.ask(number, "point", cell=flip(cell))
            table.ask(number, "chat", text=f"Try {flip(cell)}", team=True)
        table.move(number, kind, flip(cell), **({"on": True} if kind == "flag" else {}))
        table.wait(chance.randrange(2000))
        watching.catch_up()
    assert table.fields("phase") == "playing"
    return [*watching.sent, frame(table.view(viewer))]


def worlds_differ(seed, spectators, on_mine, viewer, teams, others_go_right):
    first, second = (
        messages_in_one_world(seed, spectators, on_mine, flip, viewer, others_go_right, teams)
        for flip in (int, mirrored)
    )
    return first != second


@pytest.mark.parametrize("teams", [0, 4])
@pytest.mark.parametrize(
    "viewer", [0, 3, "late", WATCHERS], ids=["racer", "out or frozen", "late", "watcher"]
)
@pytest.mark.parametrize("on_mine", ["out", "freeze"])
@pytest.mark.parametrize("spectators", POLICIES)
def test_two_layouts_that_agree_on_what_a_viewer_may_see_give_the_same_messages(
    spectators, on_mine, viewer, teams
):
    sees_the_others = spectators == "live" and viewer != 0 and (viewer, on_mine) != (3, "freeze")
    assert not any(
        worlds_differ(seed, spectators, on_mine, viewer, teams, not sees_the_others) for seed in range(6)
    )
    if sees_the_others:
        assert any(
            worlds_differ(seed, spectators, on_mine, viewer, teams, others_go_right=True) for seed in range(6)
        )


@pytest.mark.parametrize(("spectators", "viewer"), [("live", 0), ("fair", WATCHERS), ("off", 2)])
def test_who_in_a_rival_team_opened_what_is_as_hidden_as_its_cells(spectators, viewer):
    def messages(mover):
        table = Table.race(4, teams=2, spectators=spectators)
        watching = Viewer(table, viewer)
        for cell in SAFE[:5]:
            watching.catch_up()
            table.reveal(mover, cell)
        watching.catch_up()
        assert table.column("opened", 1)[mover] == 5
        return [*watching.sent, frame(table.view(viewer))]

    assert messages(1) == messages(3)


def messages_during_a_delay(spectators, viewer, layout, safe, mine):
    """Seat 0 waits for its board, seat 1 races, seat 2 is out, and seat 3 hosts without racing."""
    table = Table.race(4, start=False, layout=layout, spectators=spectators, countdown_ms=1000)
    assert table.ask(0, "handicap", seat=0, delay_ms=5000) == table.ask(0, "hand_over", seat=3) == "ok"
    watching = Viewer(table, viewer)
    steps = [
        lambda: table.ask(3, "sit_out", on=True),
        lambda: table.ask(3, "start"),
        lambda: table.wait(1000),
        lambda: table.reveal(1, safe),
        lambda: table.reveal(2, mine),
        lambda: viewer == 0 and [table.ask(number, "chat", text=f"Not {mine}") for number in (2, 3, None)],
        lambda: viewer == 0 and table.ask(3, "rename", name=f"Not {mine}"),
        lambda: table.ask(3, "configure", title=f"Not {mine}"),
        lambda: watching.sent.extend(table.move(0, "reveal", cell) for cell in (safe, mine)),
        lambda: table.wait(4999),
    ]
    for step in steps:
        step()
        watching.catch_up()
    before = [*watching.sent, frame(table.view(viewer))]
    table.wait(1)
    return before, frame(table.view(viewer))


@pytest.mark.parametrize(
    ("spectators", "viewer"),
    [*((policy, 0) for policy in POLICIES), ("fair", WATCHERS), ("fair", 3), ("off", 3)],
)
def test_two_layouts_with_nothing_in_common_give_the_same_messages_until_a_delayed_board_opens(
    spectators, viewer
):
    turned = LAYOUT[::-1]
    first, first_open = messages_during_a_delay(spectators, viewer, LAYOUT, SAFE[0], min(MINES))
    second, second_open = messages_during_a_delay(spectators, viewer, turned, 35 - SAFE[0], 35 - min(MINES))
    assert first == second and first_open != second_open


def messages_of_a_lost_attempt(hidden_mines, ending):
    """The daily board, played on the left of a wall of mines, with a wrong flag on its right."""
    layout = Layout(WIDTH, HEIGHT, [22, *range(WALL, WIDTH * HEIGHT, WIDTH), *hidden_mines], 0)
    table = attempt(board=layout.board, layout=layout)
    player = Viewer(table, 0)
    steps = [
        lambda: table.wait(3000),
        lambda: table.move(0, "flag", 10, on=True),
        lambda: table.reveal(0, 22),
        lambda: table.ask(0, "leave") if ending == "leave" else table.wait(3_600_000),
    ]
    for step in steps:
        player.catch_up()
        step()
    player.catch_up()
    assert table.column("status") == ["lost"]
    return [*player.sent, frame(table.view(0))], table.results[0].game.bbbv


@pytest.mark.parametrize("ending", ["leave", "time_limit"])
def test_two_layouts_give_the_same_messages_even_after_a_daily_attempt_has_ended(ending):
    first, first_bbbv = messages_of_a_lost_attempt([10, 21, 32], ending)
    second, second_bbbv = messages_of_a_lost_attempt([19, 41, 63], ending)
    assert first == second and first_bbbv != second_bbbv


def test_a_fair_watcher_sees_only_what_all_who_can_move_have_opened():
    table = Table.race(3, spectators="fair", on_mine="freeze")
    first, second, third = SAFE[:3]
    table.reveal(0, first, second, third)
    table.move(0, "flag", max(MINES), on=True)
    table.reveal(1, first, second, min(MINES))
    table.reveal(2, first)
    assert {table.picture(number, WATCHERS)[:13] for number in range(3)} == {"02#3## 03####"}
    table.ask(2, "leave")
    assert [table.picture(number, WATCHERS)[:13] for number in range(3)] == [
        "02#3#1 03####",
        "02#3#1 03####",
        "02#3## 03####",
    ]
    assert "F" not in table.picture(0, WATCHERS)


def test_with_watching_off_a_racer_who_is_out_sees_progress_only():
    table = Table.race(spectators="off")
    table.reveal(0, min(MINES))
    table.reveal(1, *SAFE[:3])
    assert (table.picture(1, viewer=0), table.column("progress", viewer=0)) == (None, [0, 20])
