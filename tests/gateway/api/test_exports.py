import json

import msgspec

from minerace.gateway.api import exports
from tests.support.races import SAFE
from tests.support.tables import Table


def seats_in_replay(game):
    response = exports.render("/replay", msgspec.msgpack.encode(game), {}, None, 0)
    return [seat["seat"] for seat in json.loads(response.body)["seats"]]


def test_a_long_replay_lists_each_shared_board_once():
    table = Table.race(32, teams=2)
    table.reveal(2, SAFE[0])
    table.ask(0, "end")
    game = table.results[0].game
    assert seats_in_replay(game) == list(range(32))
    game.runs[0].moves += game.runs[0].moves[-1:] * 3200
    assert seats_in_replay(game) == [0, 1]
