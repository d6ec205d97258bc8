"""The link worth showing at each point of a game."""

from urllib.parse import quote

from minerace_client import Address, Client, MineraceError, Tournament, View
from minerace_client._address import is_loopback
from minerace_client.terminal.modes import mode_of


async def shareable(client: Client) -> Address:
    """The server's address for friends. Ours may be localhost, which is somewhere else for them."""
    try:
        shared = is_loopback(client.address) and (await client.api.info()).get("share_url")
        return Address.parse(shared) if shared else client.address
    except (MineraceError, ValueError):
        return client.address


def link_of(view: View, address: Address) -> tuple[str, str]:
    """What the link is, and the link."""
    if view.room.day:
        return "The day’s table", f"{address.url}/daily?day={quote(view.room.day)}"
    if code := (view.room.challenge or {}).get("code"):
        return "Challenge", address.challenge_link(code)
    return links_of(view, address)[0]


def links_of(view: View, address: Address) -> list[tuple[str, str]]:
    """Every link of a room, with the likeliest first."""
    room, invite = view.room, view.invite if mode_of(view.room).invites else None
    links = []
    series = room.series or {}
    results = (
        [("Results", address.series_link(series["id"]))] if series.get("id") and series["played"] else []
    )
    if series.get("over"):
        links += results
    if room.game:
        links.append(("Replay", address.game_link(room.game)))
    if invite:
        label = "Lasting invite" if room.title else "Invite"
        label += " (this machine only)" * is_loopback(address)
        links.append((label, address.room_link(invite)))
    if not series.get("over"):
        links += results
    links.append(("Watch", address.room_link(room.id)))
    if room.spectators != "off":
        links.append(("Big screen", f"{address.url}/screen/{quote(invite or room.id)}"))
        links.append(("Overlay for a stream", f"{address.url}/screen/{quote(room.id)}?overlay=1"))
    return links


def tournament_link(tournament: Tournament, address: Address) -> tuple[str, str]:
    """What the link is, and the link. The invite is of use only until the start."""
    if tournament.phase == "waiting" and tournament.invite:
        return "Invite" + " (this machine only)" * is_loopback(address), address.tournament_link(
            tournament.invite
        )
    return "Results" if tournament.phase == "finished" else "Bracket", address.tournament_link(tournament.id)
