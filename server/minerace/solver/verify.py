"""Checking a finished game without trusting the server that reported it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from minerace.rules import seeds
from minerace.rules.board import BadBoard, Cell, check_sides
from minerace.rules.game import FREEZE_MS, Game, GameSeat
from minerace.rules.measures import Measures
from minerace.rules.minefield import CLICKS, Minefield, Move, progress
from minerace.rules.modes import UnknownMode
from minerace.solver import no_guess, verify_teams


class Check(NamedTuple):
    name: str
    problems: list[str]
    skipped: str | None = None
    """Why there was nothing to check."""


def verify(game: Game, commitment: str | None = None) -> list[Check]:
    """`commitment` is the one that the user saw before the round, if they kept it."""
    if problems := list(_malformed(game)):
        return [Check("The record is well formed", problems)]
    unseeded = game.known and (game.seed, game.commitment, game.generator, commitment) == (None,) * 4
    origin = "the game was imported from a file" if game.facts.imported else "the layout was given"
    skipped = f"{origin}, so there is no seed" if unseeded else None
    return [
        Check("The seed matches the commitment", [] if unseeded else list(_seed(game, commitment)), skipped),
        Check("The layout follows from the seed", [] if unseeded else list(_layouts(game)), skipped),
        Check("The moves give the result", list(_results(game))),
    ]


def _malformed(game: Game) -> Iterator[str]:
    try:
        check_sides(game.width, game.height)
        _ = game.facts
    except (BadBoard, UnknownMode) as error:
        yield str(error)
        return
    layouts = [game.layout, *(earlier.layout for earlier in game.earlier_layouts)]
    moves = [move for seat in game.seats for move in seat.moves]
    cells = [game.start, *(it.start for it in game.earlier_layouts), *(move.cell for move in moves)]
    if any(cell not in range(game.board.cells) for cell in set(cells).union(*layouts) if cell is not None):
        yield "it names a cell that is not on the board"
    if any(not len(layout) == len(set(layout)) == game.mines for layout in layouts):
        yield f"a layout does not have {game.mines} mines"
    if any((move.cell is None) == (move.kind in CLICKS) for move in moves):
        yield "a move has no cell where it needs one, or the reverse"
    if game.facts.imported and any(seat.ranked for seat in game.seats):
        yield "an imported game is ranked"
    if (game.instant or game.played_from) and (not game.known or any(seat.ranked for seat in game.seats)):
        yield "it is ranked or passes for secret, though the player could know the mines"
    if any(seat.delay_ms for seat in game.seats) and any(seat.ranked for seat in game.seats):
        yield "it is ranked, though someone had a head start"
    if not game.seats:
        yield "nobody played"
    yield from verify_teams.malformed(game)


def _seed(game: Game, published: str | None) -> Iterator[str]:
    if game.seed is None:
        yield "the record has no seed"
        return
    actual = seeds.commitment(game.seed)
    if actual != game.commitment:
        yield f"the seed's SHA-256 is {actual}, but the record commits to {game.commitment}"
    if published is not None and actual != published.strip().lower():
        yield f"the seed's SHA-256 is {actual}, but you were shown {published}"


def _layouts(game: Game) -> Iterator[str]:
    if game.seed is None or game.start is None or not game.board.has_safe_start:
        yield "the record does not say how the layout was made"
    elif game.generator != seeds.GENERATOR:
        yield f"it is from generator {game.generator}, which this version of Minerace does not have"
    else:
        if game.facts.counts_down and game.start != seeds.race_start(game.seed, game.board):
            yield f"the race opened at cell {game.start}, which is not the seed's start cell"
        generate = no_guess.generate if game.no_guess else seeds.random_layout
        placed: list[tuple[Cell, list[Cell]]] = [(it.start, it.layout) for it in game.earlier_layouts]
        for start, mines in [*placed, (game.start, game.layout)]:
            layout = generate(game.seed, game.board, start)
            if layout is None or layout.mines != sorted(mines):
                yield f"the mines around start cell {start} are not where the seed puts them"


def _results(game: Game) -> Iterator[str]:
    measures = Measures(game.final_layout())
    yield from _differences("the board", game, bbbv=measures.bbbv, openings=measures.openings)
    yield from _set_up(game, measures)
    for run in game.runs:
        yield from verify_teams.shares(game, run)
    merits = []
    for seat in game.whole_runs():
        field, who = game.new_minefield(), f"seat {seat.seat}"
        if problem := _play(game, seat, field):
            yield f"{who} {problem}"
            continue
        last_ms = seat.moves[-1].ms
        # Whoever left during the countdown has lost, even if the opening then cleared the board.
        won = field.cleared and not (
            game.facts.counts_down and len(seat.moves) == 1 and seat.status == "lost"
        )
        over = won or (field.hits and game.on_mine == "out")
        yield from _differences(
            who,
            seat,
            status="won" if won else "lost",
            time_ms=last_ms if over else max(last_ms, seat.time_ms),
            clicks=sum(move.kind in CLICKS for move in seat.moves[game.set_up_moves :]),
            solved_bbbv=measures.solved(field.cells),
            progress=progress(field.opened, _opening_cells(game), game.board),
        )
        merits.append((seat.rank, (0, seat.time_ms) if won else (_tier(game, seat), -field.opened), who))
    for (rank, merit, who), (next_rank, next_merit, next_who) in pairwise(sorted(merits)):
        # An older record does not say who walked away from a duel, which loses it however far one had got.
        excused = game.ended is None and game.facts.rated and next_merit[0] > 0
        if merit > next_merit and not excused:
            yield f"{who} is ranked above {next_who}, who did better"
        elif rank == next_rank and merit != next_merit:
            yield f"{who} shares a rank with {next_who}, who did worse"


def _set_up(game: Game, measures: Measures) -> Iterator[str]:
    if (source := game.played_from) is None:
        return
    field, moves = game.new_minefield(), game.seats[0].moves[: source.moves]
    if len(moves) != source.moves or not all(it.ms == 0 and field.play(it.kind, it.cell) for it in moves):
        yield f"its first {source.moves} moves do not set up a position"
    elif (solved := measures.solved(field.cells)) != source.solved_bbbv:
        yield f"its position has solved_bbbv {source.solved_bbbv} in the record, but {solved} when played back"


def _tier(game: Game, seat: GameSeat) -> int:
    """Of those who did not clear the board: who stayed, who forfeited, who was removed."""
    forfeited = seat.stopped in ("left", "withdrawn") or (seat.stopped == "away" and game.ended == "forfeit")
    return 3 if seat.stopped == "removed" else 2 if forfeited else 1


def _play(game: Game, seat: GameSeat, field: Minefield) -> str | None:
    """Play the seat's moves on the field. Returns what is wrong with the first one that breaks a rule."""
    race = game.facts.counts_down
    if not seat.moves or (race and seat.moves[0] != Move(_opened_ms(seat), "reveal", game.start)):
        return "did not begin at the start cell" + (" after its delay" if seat.delay_ms else "")
    starts = iter([*(earlier.start for earlier in game.earlier_layouts), game.start])
    run = game.run_of(seat.seat)
    last_ms, thaws_at = 0, dict[int, int]()
    for step, move in enumerate(seat.moves):
        mover = run.moves[step].seat if run else seat.seat
        free_at = max(last_ms, thaws_at.get(mover, 0))
        out = field.hits and game.on_mine == "out" and move.kind != "undo"
        if move.ms < free_at:
            return f"made move {step} at {move.ms} ms, but could not move before {free_at} ms"
        if field.cleared or out or (race and move.kind not in CLICKS):
            return f"made move {step} ({move.kind}) when the rules allow none"
        places_mines = move.kind == "reveal" and move.cell is not None and field.needs_layout(move.cell)
        if places_mines and next(starts, None) != move.cell:
            return f"began at cell {move.cell}, but the mines were placed around another"
        hits = field.hits
        field.play(move.kind, move.cell)
        last_ms = move.ms
        if race and field.hits > hits:
            thaws_at[mover] = move.ms + FREEZE_MS
    return None


def _opened_ms(seat: GameSeat) -> int:
    """A seat that stopped during its delay has its board opened then. An outage lengthens a delay."""
    if len(seat.moves) == 1 and seat.status == "lost" and seat.time_ms < seat.delay_ms:
        return seat.time_ms
    return seat.delay_ms and max(seat.delay_ms, seat.moves[0].ms)


def _opening_cells(game: Game) -> int:
    field = game.new_minefield()
    if game.facts.counts_down:
        field.play("reveal", game.start)
    return field.opened


def _differences(who: str, record: Game | GameSeat, **actual: object) -> Iterator[str]:
    for name, value in actual.items():
        if (claimed := getattr(record, name)) != value:
            yield f"{who} has {name} {claimed} in the record, but {value} when played back"
