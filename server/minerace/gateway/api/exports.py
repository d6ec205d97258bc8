"""The forms in which a finished game is served, and QR codes. These may run in a worker process."""

import io
from collections.abc import Callable

import msgspec
import segno

from minerace.gateway.http.responses import Problem, Response, json_response, not_found
from minerace.rooms.people.names import update_game
from minerace.rules.board import BadBoard
from minerace.rules.formats.evf import format_evf
from minerace.rules.formats.mbf import format_mbf
from minerace.rules.formats.text import format_layout
from minerace.rules.game import Game, GameSeat, play_back
from minerace.rules.measures import Measures, SolvedCount
from minerace.rules.minefield import progress
from minerace.solver import review

_MOST_REPEATED_STEPS = 50_000


def render(form: str, stored: bytes, names: dict[str, str], seat_number: int | None, step: int) -> Response:
    game = msgspec.msgpack.decode(stored, type=Game)
    update_game(game, names)
    seat = game.whole_run(game.seats[0].seat if seat_number is None else seat_number)
    if seat is None:
        return not_found("seat in this game").response
    try:
        return FORMS[form](game, seat, step).compressed()
    except BadBoard as error:
        return Problem(400, "bad_request", str(error)).response


def qr_code(text: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(text, error="m").save(
        image, kind="svg", border=2, light="#fff", omitsize=True, xmldecl=False
    )
    return Response(
        image.getvalue(), "image/svg+xml", headers={"Cache-Control": "private, max-age=86400"}
    ).compressed()


def _download(body: bytes, name: str, content_type: str = "application/octet-stream") -> Response:
    return Response(
        body, content_type, headers={"Content-Disposition": f'attachment; filename="minerace-{name}"'}
    )


def _replay(game: Game, seat: GameSeat, measures: Measures) -> dict[str, object]:
    field = game.new_minefield()
    solved = SolvedCount(measures)
    opening_cells = None if game.facts.counts_down else 0
    steps = []
    for _, changes in play_back(field, seat.moves):
        opening_cells = field.opened if opening_cells is None else opening_cells
        percent = progress(field.opened, opening_cells, game.board)
        steps.append({"set": changes, "progress": percent, "solved_bbbv": solved.after(changes)})
    shown = field.exposed() if seat.status == "lost" else field.cells
    final = [(cell, value) for cell, value in enumerate(shown) if value != field.cells[cell]]
    return {"seat": seat.seat, "steps": steps, "final": final}


def _replays(game: Game) -> Response:
    measures = Measures(game.final_layout())
    replays = {seat.seat: _replay(game, seat, measures) for seat in game.whole_runs()}
    if sum(len(run.seats) * len(run.moves) for run in game.runs) <= _MOST_REPEATED_STEPS:
        replays |= {seat: replays[run.seats[0]] | {"seat": seat} for run in game.runs for seat in run.seats}
    return json_response({"seats": [replays[seat.seat] for seat in game.seats if seat.seat in replays]})


def _odds(game: Game, seat: GameSeat, step: int) -> Response:
    if step > len(seat.moves):
        return Problem(400, "bad_request", f"`step` must be from 0 to {len(seat.moves)}.").response
    return json_response({"risks": review.odds(game, seat.seat, step)})


FORMS: dict[str, Callable[[Game, GameSeat, int], Response]] = {
    "": lambda game, *_: json_response(game),
    ".evf": lambda game, seat, _: _download(format_evf(game, seat), f"{game.id}-{seat.seat}.evf"),
    ".mbf": lambda game, *_: _download(format_mbf(game.final_layout()), f"{game.id}.mbf"),
    ".txt": lambda game, *_: _download(
        format_layout(game.final_layout()).encode(), f"{game.id}.txt", "text/plain; charset=utf-8"
    ),
    "/replay": lambda game, *_: _replays(game),
    "/review": lambda game, seat, _: json_response(review.review(game, seat.seat)),
    "/odds": _odds,
}
