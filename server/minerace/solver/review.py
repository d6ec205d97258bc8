"""What a finished game's moves were worth, where its player hesitated, and how it ended."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from minerace.rules.board import Cell
from minerace.rules.game import Game, GameSeat, play_back
from minerace.rules.minefield import HIT_MINE, Move
from minerace.solver.budget import Budget
from minerace.solver.judge import Judge, Verdict
from minerace.solver.wording import Deduction, counted, percent, place

_PLAYBACK_STEPS = 200_000
_PATTERN_STEPS = 800_000
_COUNTING_STEPS = 2_000_000
_MOVE_STEPS = 400_000
_FATAL_STEPS = 800_000
_PAUSE_STEPS = 150_000
_ODDS_STEPS = 1_500_000
_PAUSES = 5
_DEPARTURES: dict[str | None, str] = {
    "left": "Left the room",
    "removed": "Was removed by the host",
    "away": "Stayed away too long,",
    "withdrawn": "Dropped out of the tournament",
}
_ENDINGS: dict[str | None, str] = {
    "host": "The host ended the round",
    "time_limit": "Time ran out",
    "cutoff": "Time ran out after the first clear,",
    "idle": "The game ended for want of a move,",
    "forfeit": "The opponent’s forfeit ended the game",
}


class ReviewedMove(Struct, kw_only=True):
    step: int
    verdict: Verdict
    risk: float | None
    safe: Deduction | None


class Pause(Struct, kw_only=True):
    step: int
    ms: int
    safe: Deduction | None


class Review(Struct, kw_only=True):
    seat: int
    summary: str
    moves: list[ReviewedMove]
    pauses: list[Pause]


def review(game: Game, seat: int) -> Review:
    """Raises `ValueError` if the game has no such seat."""
    player = _find_seat(game, seat)
    reach, hits, fatal = _outline(game, player.moves)
    waits = _longest_waits(player.moves[:reach], hits)
    judge = Judge(game)
    patterns, counting = Budget(_PATTERN_STEPS), Budget(_COUNTING_STEPS)
    moves: list[ReviewedMove] = []
    pauses: list[Pause] = []
    pointer: Cell = 0
    for step, move in enumerate(player.moves[:reach]):
        if step in waits:
            pauses.append(
                Pause(step=step, ms=waits[step], safe=judge.deduction(pointer, Budget(_PAUSE_STEPS)))
            )
        pointer = pointer if move.cell is None else move.cell
        if step >= game.set_up_moves and (targets := judge.targets(move)):
            # The move that lost the game is the one that matters, so it does not depend on what is left.
            if step == fatal:
                patterns = allowed = Budget(_FATAL_STEPS)
            else:
                allowed = counting.share(_MOVE_STEPS)
            verdict, risk = judge.weigh(targets, patterns, allowed)
            safe = judge.deduction(pointer, allowed) if verdict in ("needless_guess", "mine") else None
            if verdict == "needless_guess" and safe is None:
                verdict = "unknown"
            moves.append(ReviewedMove(step=step, verdict=verdict, risk=risk, safe=safe))
        judge.play(move)
    if reach < len(player.moves):
        unseen = [
            step for step in range(reach, len(player.moves)) if player.moves[step].kind in ("reveal", "chord")
        ]
        moves += [ReviewedMove(step=step, verdict="unknown", risk=None, safe=None) for step in unseen]
        summary = f"This game is too long to review past its first {counted(reach, 'move')}."
    elif fatal is not None:
        summary = _fatal_move(game, player, next(move for move in moves if move.step == fatal))
    elif judge.field.cleared:
        summary = f"Cleared the board{_guesses(moves, len(hits)) or ' without a guess'}."
    elif _never_opened(player):
        summary = f"{_how_it_stopped(game, player)} before this board had opened."
    else:
        left = counted(game.board.safe_cells - judge.field.opened, "safe cell")
        summary = f"{_how_it_stopped(game, player)} with {left} still covered{_guesses(moves, len(hits))}."
    return Review(seat=seat, summary=summary, moves=moves, pauses=sorted(pauses, key=lambda it: -it.ms))


def odds(game: Game, seat: int, step: int) -> list[float | None]:
    """Each cell's chance of a mine after the seat's first `step` moves.

    None for an open cell, and where the budget ran out. Raises `ValueError` for a seat or step that
    the game does not have.
    """
    moves = _find_seat(game, seat).moves
    if not 0 <= step <= len(moves):
        raise ValueError(f"step must be from 0 to {len(moves)}, not {step}")
    if _outline(game, moves[:step]).reach < step:
        return [None] * game.board.cells
    judge = Judge(game)
    for move in moves[:step]:
        judge.play(move)
    risks = judge.risks(Budget(_ODDS_STEPS))
    return [None if value == HIT_MINE else risk for value, risk in zip(judge.field.cells, risks, strict=True)]


def _find_seat(game: Game, seat: int) -> GameSeat:
    if (found := game.whole_run(seat)) is None:
        raise ValueError(f"this game has no seat {seat}")
    return found


class _Outline(NamedTuple):
    reach: int
    """How many moves the budget can follow: all, unless huge openings were undone again and again."""
    hits: set[int]
    fatal: int | None
    """The step whose mine ended the game, if one did."""


def _outline(game: Game, moves: list[Move]) -> _Outline:
    field = game.new_minefield()
    hits: set[int] = set()
    steps = _PLAYBACK_STEPS
    for step, (_, changes) in enumerate(play_back(field, moves)):
        if (steps := steps - 1 - len(changes)) < 0:
            return _Outline(step, hits, None)
        if any(value == HIT_MINE for _, value in changes):
            hits.add(step)
    survivable = game.on_mine == "freeze"
    return _Outline(len(moves), hits, max(hits) if field.hits and not survivable else None)


def _longest_waits(moves: list[Move], hits: set[int]) -> dict[int, int]:
    # After a mine the player was frozen, or looking at a lost board: that is not hesitation.
    waits = [
        (step, move.ms - before.ms)
        for step, (before, move) in enumerate(pairwise(moves), start=1)
        if move.ms > before.ms and step - 1 not in hits
    ]
    return dict(sorted(waits, key=lambda wait: -wait[1])[:_PAUSES])


def _never_opened(player: GameSeat) -> bool:
    """A seat that stops during its delay is given the opening then, only so that it can be played back."""
    return player.delay_ms > 0 and len(player.moves) == 1 and player.moves[0].ms == player.time_ms


def _how_it_stopped(game: Game, player: GameSeat) -> str:
    if game.facts.imported:
        return "The recording stops"
    if player.stopped in _DEPARTURES:
        return _DEPARTURES[player.stopped]
    if game.ended == "cutoff" and any(
        it.status == "won" and it.time_ms == player.time_ms for it in game.seats if it.rank == 1
    ):
        return "The first clear ended the game"
    return _ENDINGS.get(game.ended, "The game ended")  # The first release stored no reason.


def _fatal_move(game: Game, player: GameSeat, move: ReviewedMove) -> str:
    _, kind, cell = player.moves[move.step]
    assert cell is not None
    where = place(game.board, cell)
    missed = f"{place(game.board, move.safe.cell)} was provably safe" if move.safe else ""
    if move.verdict == "mine":
        mistake = (
            f"the chord at {where} opened a provable mine"
            if kind == "chord"
            else f"{where} was provably a mine"
        )
        return f"Lost to a mistake: {mistake}{missed and ', while '}{missed}."
    lost_by = f"the chord at {where}" if kind == "chord" else where
    if move.verdict == "unknown" or move.risk is None:
        return f"Lost at {where}, in a position too tangled to tell whether that could have been avoided."
    gamble = f"{lost_by} had a risk of {percent(move.risk)}"
    if move.verdict == "forced_guess":
        return f"Lost to a forced guess: no cell was provably safe, and {gamble}."
    return f"Lost to a needless guess: {gamble}, while {missed}."


def _guesses(moves: list[ReviewedMove], hits: int) -> str:
    verdicts = Counter(move.verdict for move in moves)
    forced, needless = verdicts["forced_guess"], verdicts["needless_guess"]
    parts = [
        f"{count} {one if count == 1 else several}"
        for count, one, several in (
            (forced, "forced guess", "forced guesses"),
            (needless, "needless guess", "needless guesses"),
            (hits, "mine hit", "mines hit"),
            (verdicts["unknown"], "move too tangled to judge", "moves too tangled to judge"),
        )
        if count
    ]
    if not parts:
        return ""
    return " after " + (parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}")
