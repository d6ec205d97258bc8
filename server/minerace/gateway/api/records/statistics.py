"""A player's tallies, as `/stats` gives them."""

from minerace.protocol.wire import Fields
from minerace.rules.board import Board
from minerace.store.records.rows import FRESH, KINDS_APART
from minerace.store.records.tallies import Tally, Wins


def by_kind(tallies: list[Tally]) -> Fields:
    lists = {"boards": FRESH} | {kind: kind for kind in KINDS_APART}
    return {name: [_board(it) for it in tallies if it.kind == kind] for name, kind in lists.items()}


def board_name(board: Board) -> str:
    return board.preset or f"{board.width}x{board.height}/{board.mines}"


def rounded(measure: float | None) -> float | None:
    return None if measure is None else round(measure, 3)


def _board(tally: Tally) -> Fields:
    board, best = tally.board, tally.best
    return {
        "board": board_name(board),
        "no_guess": tally.no_guess,
        "width": board.width,
        "height": board.height,
        "mines": board.mines,
        "played": tally.played,
        "won": tally.won,
        "streak": tally.streak,
        "best_streak": tally.best_streak,
        "best": _measures(best.time_ms, best.bbbv_per_s, best.efficiency) if tally.recent else None,
        "recent": _means(sum(tally.recent, Wins())) if tally.recent else None,
        "progress": [_means(point) for point in tally.points],
    }


def _means(wins: Wins) -> Fields:
    pace, efficiency = (
        it / wins.measured if wins.measured else None for it in (wins.bbbv_per_s, wins.efficiency)
    )
    return {
        "at": wins.at,
        "wins": wins.count,
        **_measures(round(wins.time_ms / wins.count), pace, efficiency),
    }


def _measures(time_ms: int | None, bbbv_per_s: float | None, efficiency: float | None) -> Fields:
    return {"time_ms": time_ms, "bbbv_per_s": rounded(bbbv_per_s), "efficiency": rounded(efficiency)}
