"""Costs that must not grow with the number of rooms, cells or games."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bench import leaderboard, player_page
from bench.rows.row import Results, Row, Sizes, Trial
from bench.verdicts import Line, Runs, ratio
from minerace.rules.board import Board


def _with_redis_us(runs: Runs) -> float:
    return runs["server_us"] + runs["redis_us"]


def growth(sizes: Sizes) -> Row:
    def tenfold(unit: str, what: str, cost: Callable[[Runs], float]) -> Callable[[Results], Line]:
        def line(got: Results) -> Line:
            big, small = got[f"10× {what}"], got[what]
            return ratio(
                f"CPU with Redis per {unit}, 10× {what}", 1.3, cost(big), cost(small), "µs", big, small
            )

        return line

    play, few = sizes.briefly().play, sizes.few_duels
    boards = replace(few, rooms=max(1, few.rooms // 5), no_guess=False)
    read = partial(leaderboard.reads, count=sizes.games // 5)
    read_daily = partial(leaderboard.daily_reads, count=sizes.games // 5)
    page = partial(player_page.reads, count=sizes.games // 5)
    return Row(
        [
            Trial("rooms", play(few)),
            Trial("10× rooms", play(replace(few, rooms=sizes.rooms))),
            Trial("cells", play(boards)),
            Trial("10× cells", play(replace(boards, board=Board(64, 40, 400)))),
            Trial("games", partial(read, games=sizes.games // 10)),
            Trial("10× games", partial(read, games=sizes.games)),
            Trial("attempts", partial(read_daily, games=sizes.games // 10)),
            Trial("10× attempts", partial(read_daily, games=sizes.games)),
            Trial("own games and rivals", partial(page, games=sizes.games // 10)),
            Trial("10× own games and rivals", partial(page, games=sizes.games)),
        ],
        [
            tenfold("move", "rooms", _with_redis_us),
            tenfold("opened cell", "cells", lambda it: _with_redis_us(it) * it["moves"] / it["opened_cells"]),
            tenfold("leaderboard read", "games", _with_redis_us),
            tenfold("daily table read", "attempts", _with_redis_us),
            tenfold("player's page", "own games and rivals", _with_redis_us),
        ],
    )
