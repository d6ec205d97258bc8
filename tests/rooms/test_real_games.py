import pytest

from minerace.rules.minefield import FLAG
from tests.support.real_games import real_games
from tests.support.tables import Table


@pytest.mark.parametrize("raw", real_games(), ids=lambda raw: raw["blob"][:8])
def test_a_game_that_someone_played_replays_to_its_recorded_result(raw):
    width, mines = raw["width"], set(raw["mines"])
    rows = ["".join(".*"[y * width + x in mines] for x in range(width)) for y in range(raw["height"])]
    table = Table.solo(layout="\n".join(rows))
    began = table.now
    for ms, kind, cell in raw["moves"]:
        table.wait(began + ms - table.now)
        toggle = {"on": table.room.fields[0].cells[cell] != FLAG} if kind == "flag" else {}
        assert table.move(0, kind, cell, **toggle) == "ok"
    (result,) = table.results
    game = result.game
    first_reveal_ms = next(ms for ms, kind, _ in raw["moves"] if kind == "reveal")
    assert (game.bbbv, game.openings) == (raw["bbbv"], raw["openings"])
    assert game.seats[0].status == ("won" if raw["won"] else "lost")
    assert game.seats[0].time_ms == raw["moves"][-1][0] - first_reveal_ms
    assert (game.seats[0].solved_bbbv == game.bbbv) == raw["won"]
