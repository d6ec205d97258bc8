"""Making boards. These functions can take seconds, so they run as `Work` in another process."""

from functools import partial

from minerace.protocol.refusals import Refusal
from minerace.rooms.state import Settings
from minerace.rules import seeds
from minerace.rules.board import Board, Cell
from minerace.rules.layout import Layout
from minerace.rules.minefield import Move
from minerace.solver import no_guess, racer

RaceBoard = tuple[Layout, dict[int, list[Move]]]
"""The layout with its start cell, and each computer racer's plan."""


def generate(seed: str, board: Board, start: Cell, without_guessing: bool) -> Layout | None:
    if without_guessing:
        return no_guess.generate(seed, board, start)
    return seeds.random_layout(seed, board, start)


def prepare_race(
    settings: Settings, source: str | Layout, levels: dict[int, int], nonce: str, shared: bool = False
) -> RaceBoard | None:
    """`source` is a seed or a given layout, and `levels` has each computer racer's level by seat."""
    if isinstance(source, Layout):
        layout = source
        layout.start = start = layout.race_start()
    else:
        start = seeds.race_start(source, settings.board)
        generated = generate(source, settings.board, start, settings.no_guess)
        if generated is None or seeds.clears_at_once(generated, start):
            return None
        layout = generated
    plan = racer.plan_in_team if shared else partial(racer.plan, on_mine=settings.on_mine)
    return layout, {seat: plan(layout, start, level, f"{nonce}/{seat}") for seat, level in levels.items()}


def no_board(settings: Settings) -> Refusal:
    if settings.no_guess:
        problem = f"No board of {settings.board} was found that needs no guess. Change the mines, or allow guessing."
    else:
        problem = (
            f"No board of {settings.board} was found that is fit to race on. Change the number of mines."
        )
    return Refusal("no_board", problem)
