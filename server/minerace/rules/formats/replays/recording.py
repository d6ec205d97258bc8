"""A recording of mines and mouse events, played through to give a finished game."""

from typing import NamedTuple

from minerace.rules.board import BadBoard, Cell, check_sides
from minerace.rules.formats.replays.buttons import Click, MouseEvent, clicks
from minerace.rules.formats.replays.headers import BadReplay
from minerace.rules.game import Game, GameSeat
from minerace.rules.layout import MINE, Layout
from minerace.rules.measures import Measures
from minerace.rules.minefield import COVERED, FLAG, Minefield, Move, MoveKind, progress

MOST_MOVES = 64_000
_CLOCKS_DIFFER_MS = 100
"""A program stamps its events and its result at slightly different moments."""


class Recording(NamedTuple):
    format: str
    width: int
    height: int
    mines: list[Cell]
    events: list[MouseEvent]
    question_marks: bool | None
    """None if the file does not say."""
    claims_win: bool
    time_ms: int
    player: str
    finished_at: int


def as_game(recording: Recording, game_id: str) -> Game:
    """Raises `BadReplay`."""
    layout = _layout(recording)
    play = _likeliest_play(recording, layout)
    field, moves = play.field, play.moves
    if play.start is None:
        raise BadReplay.because(recording.format, "no cell is opened in it")
    if len(moves) > MOST_MOVES:
        raise BadReplay.because(recording.format, f"it has more than {MOST_MOVES:,} clicks")
    if recording.claims_win and not play.won:
        raise BadReplay.because(recording.format, "it records a win, but its clicks do not clear the board")
    if play.ends_at(recording.time_ms):
        moves = _ending_at(moves, recording.time_ms)
    measures = Measures(layout)
    seat = GameSeat(
        seat=0,
        player=None,
        name=recording.player,
        status="won" if play.won else "lost",
        time_ms=moves[-1].ms if play.is_over else max(moves[-1].ms, recording.time_ms),
        rank=1,
        progress=progress(field.opened, 0, layout.board),
        clicks=len(moves),
        solved_bbbv=measures.solved(field.cells),
        unranked="imported" if play.won else None,
        moves=moves,
    )
    return Game(
        id=game_id,
        mode="imported",
        imported_from=recording.format,
        width=recording.width,
        height=recording.height,
        mines=layout.board.mines,
        layout=layout.mines,
        generator=None,
        seed=None,
        commitment=None,
        start=None if layout.numbers[play.start] == MINE else play.start,
        no_guess=False,
        known=True,
        bbbv=measures.bbbv,
        openings=measures.openings,
        finished_at=recording.finished_at,
        ended="done",
        seats=[seat],
    )


def _layout(recording: Recording) -> Layout:
    try:
        check_sides(recording.width, recording.height)
        layout = Layout(recording.width, recording.height, recording.mines)
        layout.check_playable()
    except BadBoard as error:
        raise BadReplay.because(recording.format, str(error)) from None
    return layout


def _ending_at(moves: list[Move], time_ms: int) -> list[Move]:
    early = time_ms - moves[-1].ms
    shift = early if early > _CLOCKS_DIFFER_MS else 0
    shifted = [move._replace(ms=min(move.ms + shift, time_ms)) for move in moves[:-1]]
    return [*shifted, moves[-1]._replace(ms=time_ms)]


class _Play:
    """The moves that the clicks make, on a clock that starts at the first reveal.

    A cell with a question mark opens like any covered one, so the marks are kept beside the board.
    """

    def __init__(self, layout: Layout, events: list[MouseEvent], *, question_marks: bool) -> None:
        self.field = Minefield(layout.board, [layout], extra_flags=True)
        self.moves: list[Move] = []
        self.start: Cell | None = None
        self._question_marks = question_marks
        self._marked: set[Cell] = set()
        self._began = ms = 0
        for click in clicks(events):
            if self.is_over or len(self.moves) > MOST_MOVES:
                break
            kind = self._kind(click)
            changes = self.field.play(kind, click.cell)
            if self.start is not None:
                ms = max(ms, click.ms - self._began)
            elif not changes:
                continue
            elif kind == "reveal":
                self.start, self._began = click.cell, click.ms
            self.moves.append(Move(ms, kind, click.cell))

    @property
    def won(self) -> bool:
        return self.field.cleared

    @property
    def is_over(self) -> bool:
        return self.field.cleared or self.field.hits > 0

    def ends_at(self, time_ms: int) -> bool:
        """The file's clock may have started before the first reveal, as ours does at one that was undone."""
        if not self.is_over:
            return False
        return -_CLOCKS_DIFFER_MS <= time_ms - self.moves[-1].ms <= self._began + _CLOCKS_DIFFER_MS

    def _kind(self, click: Click) -> MoveKind:
        if click.button != "right":
            return "reveal" if click.button == "left" else "chord"
        value = self.field.cells[click.cell]
        if value == FLAG and self._question_marks:
            self._marked.add(click.cell)
        elif value == COVERED and click.cell in self._marked:
            self._marked.remove(click.cell)
        elif value != FLAG:
            return "flag"
        return "unflag"


def _likeliest_play(recording: Recording, layout: Layout) -> _Play:
    """Where the file is silent, question marks were on if only that ends the game as it records."""

    def fits(play: _Play) -> bool:
        return play.ends_at(recording.time_ms) and play.won == recording.claims_win

    plain = _Play(layout, recording.events, question_marks=bool(recording.question_marks))
    if recording.question_marks is not None or fits(plain):
        return plain
    marked = _Play(layout, recording.events, question_marks=True)
    return marked if fits(marked) else plain
