"""A series' round-by-round table."""

from itertools import accumulate
from typing import Any

from rich.table import Table
from rich.text import Text

from minerace_client.terminal.live import LiveApp
from minerace_client.terminal.palette import GOOD, QUIET
from minerace_client.terminal.teams import team_name
from minerace_client.terminal.text import delay_mark, ordinal, plain, series_name
from minerace_client.terminal.widgets.dialogs import Sheet

_NAME_WIDTH, _ROUND_WIDTH = 16, 5
_OTHER_COLUMNS = 36


async def show_rounds(app: LiveApp) -> None:
    if series := app.client.view.room.series:
        results = await app.client.api.series(series["id"])
        if scores := app.client.view.room.team_scores:
            results |= _by_team(results["rounds"], scores)
        rounds = _latest(results["rounds"], app.size.width - _OTHER_COLUMNS)
        played = f"{results['played']} played"
        if len(rounds) < results["played"]:
            played += f", the last {len(rounds)} shown"
        heading = " · ".join(filter(None, [results["title"], series_name(results), played]))
        table = _table(results | {"rounds": rounds})
        await app.push_screen_wait(Sheet(heading, table, app.share.series_link(series["id"])))


def _by_team(rounds: list[dict[str, Any]], scores: list[int]) -> dict[str, Any]:
    """The standings and rounds, with a row for each team that has played."""
    by_round = [{it["team"]: it for it in played["results"] if it} for played in rounds]
    teams = [team for team in range(len(scores)) if any(team in results for results in by_round)]
    teams.sort(key=lambda team: -scores[team])
    return {
        "standings": [
            {
                "rank": 1 + sum(score > scores[team] for score in scores),
                "name": team_name(team),
                "score": scores[team],
                "level": None,
            }
            for team in teams
        ],
        "rounds": [
            played | {"results": [results.get(team) for team in teams]}
            for played, results in zip(rounds, by_round, strict=True)
        ],
    }


def _latest(rounds: list[dict[str, Any]], columns: int) -> list[dict[str, Any]]:
    """As many as fit, and at least one."""
    widths = (_ROUND_WIDTH + _delay_width(played) for played in reversed(rounds))
    return rounds[-max(1, sum(width <= columns for width in accumulate(widths))) :]


def _delay_width(played: dict[str, Any]) -> int:
    return max((len(delay_mark(it["delay_ms"])) for it in played["results"] if it), default=0)


def _table(series: dict[str, Any]) -> Table:
    points, rounds = series["kind"] == "points", series["rounds"]
    table = Table(box=None, padding=(0, 1, 0, 0), header_style=QUIET)
    table.add_column("#", justify="right")
    table.add_column("Racer", max_width=_NAME_WIDTH, no_wrap=True)
    table.add_column("Points" if points else "Wins", justify="right", style="bold")
    for played in rounds:
        table.add_column(Text(plain(f"R{played['round']}").rjust(_ROUND_WIDTH - 1)), no_wrap=True)
    for row, standing in enumerate(series["standings"]):
        name = ("⚙ " if standing["level"] else "") + standing["name"]
        figures = (Text(plain(it)) for it in (standing["rank"], name, standing["score"]))
        table.add_row(*figures, *(_cell(played["results"][row], points) for played in rounds))
    return table


def _cell(result: dict[str, Any] | None, points: bool) -> Text:
    if result is None:
        return Text("–".rjust(_ROUND_WIDTH - 1), QUIET)
    text = plain(result["points"]) if points else ordinal(result["rank"])
    style = f"bold {GOOD}" if result["rank"] == 1 and result["points"] else ""
    return Text.assemble((text.rjust(_ROUND_WIDTH - 1), style), (delay_mark(result["delay_ms"]), QUIET))
