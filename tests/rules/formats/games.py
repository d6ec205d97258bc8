"""Finished games for tests: from a list of moves, or played by a seeded and rather careless player."""

import random

from minerace.rules import seeds
from minerace.rules.board import Board
from minerace.rules.game import EarlierLayout, Game, GameSeat, play_back
from minerace.rules.layout import MINE
from minerace.rules.measures import Measures
from minerace.rules.minefield import CLICKS, COVERED, FLAG, Minefield, Move, progress


def record(layouts, moves, *, mode="solo", seed=None, time_ms=None, **fields):
    """The game that these moves make. Without a seed, the layout was given."""
    layout, moves = layouts[-1], [Move(*move) for move in moves]
    measures, board = Measures(layout), layout.board
    game = Game(
        **{"id": "game", "no_guess": False, "known": not seed, "finished_at": 1_800_000_000_000, **fields},
        mode=mode,
        width=board.width,
        height=board.height,
        mines=board.mines,
        layout=layout.mines,
        earlier_layouts=[EarlierLayout(earlier.start, earlier.mines) for earlier in layouts[:-1]],
        generator=seed and seeds.GENERATOR,
        seed=seed,
        commitment=seed and seeds.commitment(seed),
        start=layout.start,
        bbbv=measures.bbbv,
        openings=measures.openings,
        seats=[],
    )
    field = game.new_minefield()
    opened = [field.opened for _ in play_back(field, moves)]
    seat = GameSeat(
        seat=0,
        player="p",
        name="Otter",
        status="won" if field.cleared else "lost",
        time_ms=moves[-1].ms if time_ms is None else time_ms,
        rank=1,
        progress=progress(field.opened, opened[0] if mode == "race" else 0, board),
        clicks=sum(move.kind in CLICKS for move in moves),
        solved_bbbv=measures.solved(field.cells),
        moves=moves,
    )
    game.seats.append(seat)
    return game


def generated(number, mode, on_mine="out", wrong_flags=0.0):
    """A solo game has undos and early clicks; a race may run out of time."""
    chance, seed = random.Random(number), f"seed {number}"
    board = chance.choice([Board(8, 8, 10), Board(9, 5, 8), Board(5, 12, 9), Board(16, 16, 40)])
    solo, layouts, moves, ms = mode == "solo", [], [], 0
    field = Minefield(board, layouts, safe_start=solo, undoable=solo)

    def play(kind, cell=None):
        if kind == "reveal" and (field.needs_layout(cell) or not layouts) and field.cells[cell] == COVERED:
            layouts.append(seeds.random_layout(seed, board, cell))
        moves.append((ms, kind, cell))
        field.play(kind, cell)

    if not solo:
        play("reveal", seeds.race_start(seed, board))
    deadline = None if solo else chance.choice([5_000, 10**6, 10**6])
    blunders = chance.choice([0, 0, 0.05])
    while not field.cleared:
        if field.hits and on_mine == "out":
            if not solo or chance.random() < 0.5:
                break
            play("undo")
        ms += chance.randrange(400) if layouts else 0
        if deadline and ms >= deadline:
            return record(layouts, moves, mode=mode, seed=seed, on_mine=on_mine, time_ms=deadline)
        hits = field.hits
        kind, cell = _next_move(chance, field, solo, blunders, wrong_flags)
        if kind != "flag" or field.can_flag(cell):
            play(kind, cell)
        ms += 10_000 * (field.hits > hits and on_mine == "freeze")
    return record(layouts, moves, mode=mode, seed=seed, on_mine=on_mine)


def _next_move(chance, field, solo, blunders, wrong_flags):
    cell = chance.randrange(field.board.cells)
    if solo and chance.random() < 0.1:
        return "undo", None
    flagged = [cell for cell, value in enumerate(field.cells) if value == FLAG]
    if not field.opened:
        kinds = ["reveal", "chord", "unflag", *(["flag", "flag"] if wrong_flags else [])]
        return chance.choice(kinds), chance.choice([cell, *flagged[:1]])
    if field.cells[cell] < COVERED:
        covered = [cell for cell, value in enumerate(field.cells) if value in (COVERED, FLAG)]
        if chance.random() < 0.6:
            return chance.choice(["chord"] * 6 + ["reveal", "flag", "unflag"]), cell
        cell = chance.choice(covered)
    if field.layout.numbers[cell] == MINE:
        return "reveal" if chance.random() < blunders else chance.choice(["flag"] * 4 + ["unflag"]), cell
    if field.cells[cell] == FLAG:
        return chance.choice(["unflag", "reveal"]), cell
    return "flag" if chance.random() < wrong_flags else "reveal", cell
