"""What anyone may know of a tournament, and what changed in that. The invite and the secret are never read here."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from minerace.protocol.text import told_apart
from minerace.tournaments import progress
from minerace.tournaments.formats import format_of
from minerace.tournaments.state import CAPACITY, Match, Tournament

View = dict[str, Any]


def view_of(tournament: Tournament, names: Mapping[str, str] | None = None) -> View:
    """`names` are newer than the stored ones."""
    terms, names = tournament.terms, names or {}
    games, board = terms.games, terms.games.board
    chosen = None if tournament.started_at is None else format_of(tournament)
    players = [entrant.player for entrant in tournament.entrants]
    organiser = tournament.organiser
    return {
        "id": tournament.id,
        "title": terms.title,
        "format": terms.format,
        "best_of": terms.best_of,
        "starts_at": terms.starts_at,
        "countdown_ms": games.countdown_ms,
        "break_ms": terms.break_ms,
        "no_show_ms": terms.no_show_ms,
        "time_limit_ms": games.time_limit_ms,
        "on_mine": games.on_mine,
        "listed": games.listed,
        "width": board.width,
        "height": board.height,
        "mines": board.mines,
        "preset": board.preset,
        "capacity": CAPACITY,
        "organiser": {"player": organiser, "name": names.get(organiser, tournament.organiser_name)},
        "phase": tournament.phase,
        "ended": tournament.ended,
        "winner": None if tournament.champion is None else players[tournament.champion],
        "created_at": tournament.created_at,
        "started_at": tournament.started_at,
        "finished_at": tournament.finished_at,
        "expires_at": progress.expires_at(tournament),
        "rounds": chosen.rounds(tournament) if chosen else 0,
        "standings": _standings(tournament, chosen.ranks(tournament) if chosen else {}, names),
        "matches": sorted((_match(tournament, match, players) for match in tournament.matches), key=_place),
        "byes": [
            {"round": bye.round, "position": bye.position, "player": players[bye.entrant]}
            for bye in (chosen.byes(tournament) if chosen else ())
        ],
    }


def changes(before: View, after: View) -> View | None:
    """The fields of a `tournament_delta`. None if there is nothing to say."""
    standings = {row["player"]: row for row in before["standings"]}
    matches = {_place(match): match for match in before["matches"]}
    staying = {row["player"] for row in after["standings"]}
    plain = (name for name in after if name not in ("standings", "matches"))
    delta = {
        "fields": {name: after[name] for name in plain if after[name] != before[name]},
        "standings": [row for row in after["standings"] if standings.get(row["player"]) != row],
        "gone": [player for player in standings if player not in staying],
        "matches": [match for match in after["matches"] if matches.get(_place(match)) != match],
    }
    return {"id": after["id"], **delta} if any(delta.values()) else None


def _standings(tournament: Tournament, ranks: dict[int, int], names: Mapping[str, str]) -> list[View]:
    entrants = tournament.entrants
    wins = Counter(match.winner for match in tournament.matches)
    shown = told_apart([names.get(entrant.player, entrant.name) for entrant in entrants])
    rows: list[View] = [
        {
            "rank": ranks.get(index),
            "player": entrant.player,
            "name": shown[index],
            "score": wins[index],
            "seed": None if tournament.started_at is None else index + 1,
            "rating": entrant.rating,
            "bot": entrant.bot,
            "status": _status(ranks.get(index), entrant.withdrawn),
        }
        for index, entrant in enumerate(entrants)
    ]
    return sorted(rows, key=lambda row: row["rank"] or 0)


def _status(rank: int | None, withdrawn: bool) -> str:
    return "champion" if rank == 1 else "withdrawn" if withdrawn else "out" if rank else "in"


def _match(tournament: Tournament, match: Match, players: list[str]) -> View:
    report = match.report
    return {
        "round": match.round,
        "position": match.position,
        "players": [players[index] for index in match.entrants],
        "scores": list(report.scores) if report else [0, 0],
        "room": report and tournament.room_of(match),
        "starts_at": match.starts_at,
        "games": list(report.games) if report else [],
        "winner": None if match.winner is None else players[match.winner],
        "decided": match.decided,
    }


def _place(match: View) -> tuple[int, int]:
    return match["round"], match["position"]
