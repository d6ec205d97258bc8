"""A series' results, as JSON and as CSV."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.http import spreadsheet
from minerace.gateway.http.requests import address
from minerace.gateway.http.response_cache import ResponseCache
from minerace.gateway.http.responses import Response, json_response, not_found
from minerace.protocol.text import clean_code
from minerace.rooms.event.series import Outcome, PlayedRound, SeriesResults
from minerace.store.archive import Archive

_INLINE_OUTCOMES = 500
_STANDING_COLUMNS = ("rank", "player", "name", "score", "team")
_ROUND_COLUMNS = ("points", "rank", "time_ms", "delay_ms")


class _Today(NamedTuple):
    """What is looked up when the results are served."""

    names: tuple[tuple[str, str], ...]
    replays: tuple[bool, ...]
    cut_short: bool


def routes(archive: Archive, cache: ResponseCache) -> list[Route]:
    async def series(as_csv: bool, request: Request) -> Response:
        results = await archive.series.find(clean_code(request.path_params["id"]))
        if results is None:
            raise not_found("series. It may have expired")
        names = await archive.players.names(entrant.player for entrant in results.entrants.values())
        replays = await archive.games.exists([it.game for it in results.rounds]) if results.rounds else []
        today = _Today(tuple(names.items()), tuple(replays), await archive.series.is_cut_short(results))
        render = _csv if as_csv else _json
        if len(results.entrants) * len(results.rounds) < _INLINE_OUTCOMES:
            return render(results, today)
        key = as_csv, results.id, results.title, results.rounds[-1].game, today
        return await cache.get(key, address(request), render, results, today)

    return [Route("/series/{id}.csv", partial(series, True)), Route("/series/{id}", partial(series, False))]


def _json(results: SeriesResults, today: _Today) -> Response:
    standings = results.standings(dict(today.names))
    return json_response(
        {
            "id": results.id,
            "title": results.title,
            "kind": results.kind,
            "target": results.target,
            "played": results.played,
            "over": results.over or today.cut_short,
            "cut_short": today.cut_short,
            "kept_until": results.kept_until,
            "standings": list(standings.values()),
            "left_out": results.left_out,
            "rounds": [
                _round(played, replay, list(standings))
                for played, replay in zip(results.rounds, today.replays, strict=True)
            ],
        }
    ).compressed()


def _round(played: PlayedRound, replay: bool, entrants: list[int]) -> dict[str, object]:
    return {
        "round": played.round,
        "game": played.game,
        "replay": replay,
        "at": played.at,
        "width": played.width,
        "height": played.height,
        "mines": played.mines,
        "preset": played.board.preset,
        "results": [outcome and asdict(outcome) for outcome in map(played.outcomes.get, entrants)],
    }


def _csv(results: SeriesResults, today: _Today) -> Response:
    per_round = [f"round_{played.round}_{name}" for played in results.rounds for name in _ROUND_COLUMNS]
    rows = [
        [
            *(getattr(standing, name) for name in _STANDING_COLUMNS),
            *(cell for played in results.rounds for cell in _cells(played.outcomes.get(number))),
        ]
        for number, standing in results.standings(dict(today.names)).items()
    ]
    body = spreadsheet.lines([[*_STANDING_COLUMNS, *per_round], *rows])
    return spreadsheet.download(f"minerace-series-{results.id}.csv", body)


def _cells(outcome: Outcome | None) -> tuple[int | None, ...]:
    if outcome is None:
        return (None,) * len(_ROUND_COLUMNS)
    return (
        outcome.points,
        outcome.rank,
        outcome.time_ms if outcome.status == "won" else None,
        outcome.delay_ms,
    )
