"""Whether a sign-on proxy names the player, and whether a visitor can name another."""

from urllib.parse import unquote

from minerace.cli.doctor.findings import Finding, fail, ok, warn
from minerace.cli.doctor.visitor import NoAnswer, Visitor

_FORGED = "forged-by-minerace-doctor"


def check_sign_on(visitor: Visitor) -> Finding:
    """On the handshake itself, since a proxy may treat that apart from all other requests."""
    try:
        plain = visitor.open_socket()
    except NoAnswer:
        plain = None
    if plain is None or plain.status != 101:
        return warn("Not checked, since that needs the WebSocket.", "")
    if not (header := plain.headers["Minerace-User-Header"]):
        return ok("It is not used: each browser keeps its own player.")
    user = plain.headers["Minerace-User"]
    forged = visitor.open_socket({header: _FORGED}).headers["Minerace-User"]
    overwrite = f"Let the proxy overwrite it, on every path. In nginx: proxy_set_header {header} $user;"
    if _FORGED in (forged or ""):
        narrow = "Keep --trusted-proxy to the proxy alone, and let nobody else reach the server's port."
        return fail(f"A forged {header} gets through, so anyone can be any player.", f"{overwrite}\n{narrow}")
    if user is None:
        advice = f"Check the proxy's address. Let it send {header} once, and give it as --trusted-proxy."
        return fail(f"A forged {header} is ignored, but no true one arrives, so nobody can play.", advice)
    if forged != user:
        return warn(f"A forged {header} is refused, but the proxy does not overwrite it.", overwrite)
    return ok(f"The proxy names you {unquote(user)}, and a forged {header} does not get through.")
