"""The checks, in the order in which a browser would meet their faults. A new one is a function and a line."""

import re
from collections.abc import Callable

from minerace.cli.doctor.findings import Finding, fail, ok, warn
from minerace.cli.doctor.sign_on import check_sign_on
from minerace.cli.doctor.visitor import Visitor

_BASE = re.compile(r'<base href="([^"]*)/">')
_SCRIPT = re.compile(r'src="(static/[\w/]*main\.js)"')
_CLAIMED_ADDRESS = "192.0.2.1"
_NOT_LOGGED_IN = warn("Not checked, since that needs the password.", "")


def _page(visitor: Visitor) -> Finding:
    status, headers, text = visitor.page
    if _BASE.search(text) and _SCRIPT.search(text):
        return ok(f"Minerace answers at {visitor.url}/" + (", behind a proxy." * visitor.is_behind_proxy))
    if "Location" in headers:
        advice = f"It leads to {headers['Location']}. If players end up there, check that address.\n"
        advice += "If it is a sign-on page, give a signed-in browser's cookie with --proxy-cookie NAME=VALUE."
    elif status == 401:
        advice = (
            "A proxy wants a login of its own. Give it with --proxy-login USER:PASSWORD, or --proxy-cookie."
        )
    elif status in (502, 503, 504):
        advice = (
            "The proxy cannot reach Minerace. Check that it runs, at the host and port that the proxy names."
        )
    else:
        advice = f"Check the address, and that the proxy passes {visitor.path}/ on to Minerace."
    return fail(f"{visitor.url}/ answers {status}, and not with Minerace's page.", advice, final=True)


def _base_path(visitor: Visitor) -> Finding:
    base = _BASE.findall(visitor.page.text)[0]
    if base != visitor.path:
        advice = f"Serve with --public-url {visitor.url}, and with no other --base-path."
        return fail(f"The server takes itself to be at {base}/, not {visitor.path}/.", advice, final=True)
    if visitor.page.status != 200:
        advice = "Let the proxy pass the path on as it is, or strip just the base path."
        return fail("The proxy rewrites the path to one that the server does not have.", advice, final=True)
    return ok(f"{base}/")


def _files(visitor: Visitor) -> Finding:
    script = _SCRIPT.findall(visitor.page.text)[0]
    status, headers, _ = visitor.ask(script)
    if status == 200 and "javascript" in headers.get_content_type():
        return ok("The page's scripts load.")
    if status == 404 and "Minerace-Client" in headers:
        return fail(
            "The nodes have different releases.", "Finish the upgrade: until then, pages may not load."
        )
    advice = f"Pass all of {visitor.path}/ on. In nginx, `location ^~` keeps rules for *.js or /static away."
    return fail(f"{script} answers {status}, as {headers.get_content_type()}.", advice)


def _store(visitor: Visitor) -> Finding:
    answer = visitor.ask("healthz")
    if answer.json.get("store_errors"):
        return fail(
            "It answers, but has refused other calls in the last few seconds.",
            "It may be full, or lack a replica. The server's log says more.",
        )
    if answer.status == 200:
        return ok("It answers.")
    if answer.json.get("error") == "unavailable":
        return fail(
            "The server cannot reach its store.", "Check Redis or the disk. The server's log says more."
        )
    return warn(f"/healthz answers {answer.status}.", "That is fine if the proxy hides it on purpose.")


def _websocket(visitor: Visitor) -> Finding:
    status = visitor.open_socket().status
    if status == 101:
        return ok("It opens, and carries frames.")
    if status == 403:
        advice = "Pass the Host header on. In nginx: proxy_set_header Host $http_host;\n"
        return fail("Pages of this site are refused.", f"{advice}Or serve with --public-url {visitor.url}")
    advice = (
        "Let the proxy pass WebSockets on. In nginx:\n  proxy_http_version 1.1;\n"
        "  proxy_set_header Upgrade $http_upgrade;\n  proxy_set_header Connection upgrade;"
    )
    return fail(f"The upgrade does not get through: the answer is {status}.", advice)


def _password(visitor: Visitor) -> Finding:
    status = visitor.ask("api/info").status
    if status not in (200, 401):
        return fail(f"/api/info answers {status}.", f"Let the proxy pass {visitor.path}/api/ on.", final=True)
    if visitor.password:
        return _log_in(visitor, visitor.password, let_in_without=status == 200)
    if status == 401:
        return warn("The server is private.", "Give --password, to check logging in and what lies behind it.")
    return ok("None is asked for: whoever can reach it can play.")


def _log_in(visitor: Visitor, password: str, *, let_in_without: bool) -> Finding:
    answer = visitor.ask("api/login", post={"password": password})
    if answer.status == 401:
        advice = "Compose cuts a password at ` #` and expands `$`. In .env, put it in single quotes."
        return fail("The server is private, but has another password.", advice)
    if answer.status != 200:
        advice = answer.json.get("message", "Let the proxy pass POST requests on.")
        return fail(f"Logging in answers {answer.status}.", str(advice))
    cookies = answer.headers.get_all("Set-Cookie", [])
    # A proxy's login may be the server's password too, so only the missing cookie shows that there is none.
    if let_in_without and not any("minerace" in cookie for cookie in cookies):
        return fail(
            "The server is open to all.", "Set MINERACE_PASSWORD where the server starts, and restart it."
        )
    held = [visitor.headers.get("Cookie"), *(cookie.partition(";")[0] for cookie in cookies)]
    visitor.headers["Cookie"] = "; ".join(filter(None, held))
    if visitor.ask("api/info").status != 200:
        advice = "Let the proxy pass Cookie and Set-Cookie on, and give all nodes one password and one store."
        return fail("The password is right, but the login does not last.", advice)
    if visitor.is_https and not any("; secure" in cookie.lower() for cookie in cookies):
        advice = "Tell the server of HTTPS. In nginx: proxy_set_header X-Forwarded-Proto $scheme;"
        return warn("Logging in works, but its cookie could travel over plain HTTP.", advice)
    return ok("The server is private, and logging in works.")


def _forwarded_address(visitor: Visitor) -> Finding:
    answer = visitor.ask("api/caller")
    if answer.status == 401:
        return _NOT_LOGGED_IN
    if answer.status != 200:
        return warn(f"Not checked: /api/caller answers {answer.status}.", "Upgrade the server.")
    address, source = answer.json.get("address"), answer.json.get("source")
    shared = f"All players count as one address, the proxy's ({address}), and share its limits."
    trust = f"Serve with --trusted-proxy {address}"
    send = "Let the proxy send it. In nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
    if source == "untrusted_proxy":
        return fail(shared, trust)
    if source != "forwarded" and visitor.is_behind_proxy:
        return fail(
            f"{shared} X-Forwarded-For is missing.", f"{send}\n{trust}" if source == "direct" else send
        )
    if (
        visitor.ask("api/caller", {"X-Forwarded-For": _CLAIMED_ADDRESS}).json.get("address")
        == _CLAIMED_ADDRESS
    ):
        advice = "That is fine on the proxy's own machine. Elsewhere, narrow --trusted-proxy to the proxy."
        return warn(f"This machine ({address}) can claim any address.", advice)
    return ok(f"The server sees this machine as {address}.")


def _invites(visitor: Visitor) -> Finding:
    answer = visitor.ask("api/info")
    if answer.status != 200:
        return _NOT_LOGGED_IN
    share_url = str(answer.json.get("share_url") or f"{visitor.url}/")
    if share_url.lower() == f"{visitor.url}/".lower() or not visitor.is_behind_proxy:
        return ok(f"They lead to {share_url}")
    return warn(
        f"They lead to {share_url}", f"If players cannot open that, serve with --public-url {visitor.url}"
    )


def _metrics(visitor: Visitor) -> Finding:
    if visitor.ask("metrics").status != 200:
        return ok("They are hidden.")
    if visitor.is_loopback and not visitor.is_behind_proxy:
        return ok("They are shown to this machine only.")
    advice = (
        "The server takes the proxy for a caller on its own machine. Set --trusted-proxy or --metrics-token."
    )
    return fail("Every visitor can read /metrics.", advice)


CHECKS: dict[str, Callable[[Visitor], Finding]] = {
    "Page": _page,
    "Base path": _base_path,
    "Files": _files,
    "Store": _store,
    "WebSocket": _websocket,
    "Password": _password,
    "Sign-on": check_sign_on,
    "Forwarded address": _forwarded_address,
    "Invites": _invites,
    "Metrics": _metrics,
}
