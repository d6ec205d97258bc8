"""What the user asked for, and getting into that room."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from minerace_client import Address, Client, Refused, Room, Settings, TournamentSettings
from minerace_client.terminal.memory import Memory

Aim = Literal["solo", "host", "coop", "organise", "join", "challenge", "match", "daily", "watch", "follow"]
QUICK_MATCH_BOARD = "large"


@dataclass(frozen=True)
class Plan:
    aim: Aim
    address: Address
    settings: Settings = field(default_factory=Settings)
    name: str | None = None
    password: str | None = None
    transfer: str | None = None
    recovery: str | None = None
    player_file: Path | None = None
    tournament: TournamentSettings = field(default_factory=TournamentSettings)


async def enter(client: Client, plan: Plan, memory: Memory) -> None:
    address, settings = plan.address, plan.settings.copy()
    if plan.aim == "match":
        await client.queue(str(settings.get("board") or QUICK_MATCH_BOARD))
    elif plan.aim == "daily":
        await client.daily()
    elif plan.aim == "challenge" and address.challenge:
        await client.take_challenge(address.challenge, **settings)
    elif plan.aim == "challenge":
        await client.challenge(address.game or "", address.seat or 0, **settings)
    elif plan.aim in ("join", "watch"):
        await _go_to(client, address, play=plan.aim == "join")
    elif plan.aim == "organise":
        made = await client.create_tournament(
            settings.get("board") or memory.recall().board, **plan.tournament
        )
        await client.enter_tournament(made.invite or "")
    elif plan.aim in ("solo", "host", "coop"):
        last = memory.recall()
        if not settings.get("layout"):
            settings.setdefault("board", last.board)
        if plan.aim != "solo":
            await client.create("race" if plan.aim == "host" else "coop", **settings)
        elif settings.get("layout") or settings.get("seed"):
            await client.create("solo", **settings)  # Not saved, so that it costs nobody their saved board.
        else:
            settings.setdefault("no_guess", last.no_guess)
            await enter_solo(client, memory, settings)


async def _go_to(client: Client, address: Address, *, play: bool) -> None:
    """A bare code may be a room's or a tournament's, and a room may play a tournament's match."""
    tournament = address.tournament
    if address.room:
        try:
            tournament = (await (client.join if play else client.watch)(address.room)).room.tournament
        except Refused as refusal:
            if refusal.reason != "tournament":
                raise
            tournament = address.room
    if tournament:
        await _attend(client, tournament, play=play)


async def _attend(client: Client, code: str, *, play: bool) -> None:
    """Follow it. A player also enters if they may, or comes back, and is then taken to their games."""
    tournament = await client.follow_tournament(code)
    if play and tournament.is_in(client.player):
        await client.enter_tournament(tournament.id)
    elif play and tournament.phase == "waiting":
        try:
            await client.enter_tournament(code)
        except Refused as refusal:
            raise Refused(refusal.code, f"{refusal} `minerace watch` can show that tournament.") from None


async def enter_solo(client: Client, memory: Memory, settings: Settings) -> None:
    """Return to this difficulty's unfinished board, or begin one. `board` is a size such as `9x9/10`."""
    board, no_guess = str(settings["board"]), bool(settings["no_guess"])
    # A solo room cannot be made private later, so a private board is saved apart from the public one.
    privacy = ["unlisted"] if settings.get("listed") is False else []
    privacy += [f"spectators={it}" for it in [settings.get("spectators")] if it not in (None, "live")]
    slot = " ".join([_difficulty(board, no_guess), *privacy])
    saved = memory.recall().solo_rooms.get(slot)
    if not saved or not await _returned_to(client, saved):
        await client.create("solo", **settings)
    elif client.view.room.phase == "finished":
        await client.start()
    with memory.changing() as remembered:
        remembered.board, remembered.no_guess = board, no_guess
        remembered.solo_rooms[slot] = client.view.room.id


async def follow_next(client: Client, skip: set[str]) -> None:
    """Watch the most interesting game under way, if there is one, preferring those not in `skip`."""
    rooms = await client.api.rooms(limit=50)
    live = [it["id"] for it in rooms if it["phase"] in ("countdown", "playing") and it["spectators"] != "off"]
    if not set(live) - skip:
        skip.clear()
    if room := next((room for room in live if room not in skip), None):
        skip.add(room)
        await client.watch(room)


def size_of(width: int, height: int, mines: int) -> str:
    return f"{width}x{height}/{mines}"


def difficulty_of(room: Room) -> str:
    return _difficulty(size_of(room.width, room.height, room.mines), room.no_guess)


def _difficulty(size: str, no_guess: bool) -> str:
    return f"{size} no-guess" if no_guess else size


async def _returned_to(client: Client, room: str) -> bool:
    try:
        await client.join(room)
    except Refused as refusal:
        if refusal.code not in ("unknown_room", "not_allowed"):
            raise
        return False
    return True
