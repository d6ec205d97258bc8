"""Asks a server what a browser would."""

import base64
import json
import ssl
from email.message import Message
from functools import cached_property
from http.client import HTTPException
from typing import Any, NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin, Subprotocol

from minerace.cli.doctor.findings import fail
from minerace.protocol.wire import SUBPROTOCOL
from minerace_client import Address
from minerace_client._address import is_loopback, socket_url

_TIMEOUT_S = 10
_MOST_BYTES = 2**20


class Answer(NamedTuple):
    status: int
    headers: Message
    text: str

    @property
    def json(self) -> dict[str, Any]:
        """Empty for anything but an object, such as a proxy's error page."""
        try:
            value = json.loads(self.text)
        except (ValueError, RecursionError):
            return {}
        return value if isinstance(value, dict) else {}


class NoAnswer(Exception):
    def __init__(self, url: str, cause: object) -> None:
        if isinstance(cause, ssl.SSLCertVerificationError):
            advice = "Give the proxy a certificate for this name, with its whole chain."
        elif isinstance(cause, ssl.SSLError):
            advice = (
                "This port does not seem to speak TLS. Minerace itself serves http://, and a proxy adds TLS."
            )
        else:
            advice = "Check the name, the port and the firewall. Without a proxy, serve with --host 0.0.0.0."
        self.finding = fail(f"{url} does not answer: {cause}", advice, final=not url.startswith("ws"))


class _NoRedirects(HTTPRedirectHandler):
    """A redirect is a finding, and the password must go nowhere but to the given address."""

    def redirect_request(self, *_: Any) -> None:
        return None


class Visitor:
    def __init__(
        self, address: Address, password: str | None, proxy_login: str | None, proxy_cookie: str | None
    ) -> None:
        self.url = address.url
        self.path = urlsplit(address.url).path
        self.is_https = address.url.startswith("https:")
        self.is_loopback = is_loopback(address)
        self.password = password
        self.headers: dict[str, str] = {"Cookie": proxy_cookie} if proxy_cookie else {}
        """Sent with every request. Logging in adds the cookie."""
        if proxy_login:
            login = base64.b64encode(proxy_login.encode(errors="replace")).decode()
            self.headers["Authorization"] = f"Basic {login}"
        self._socket_url = socket_url(address)
        self._opener = build_opener(ProxyHandler({} if self.is_loopback else None), _NoRedirects)

    @cached_property
    def page(self) -> Answer:
        return self.ask("", {"Accept": "text/html"})

    @property
    def is_behind_proxy(self) -> bool:
        """Minerace itself has no TLS, and sends neither header."""
        return self.is_https or "Server" in self.page.headers or "Via" in self.page.headers

    def ask(self, path: str, headers: dict[str, str] | None = None, *, post: object = None) -> Answer:
        request = Request(f"{self.url}/{path}", headers=self.headers | (headers or {}))
        if post is not None:
            request.data = json.dumps(post).encode()
            request.add_header("Content-Type", "application/json")
        try:
            try:
                response = self._opener.open(request, timeout=_TIMEOUT_S)
            except HTTPError as error:
                response = error
            with response:
                text = response.read(_MOST_BYTES).decode(errors="replace")
                return Answer(response.status, response.headers, text)
        except (OSError, HTTPException, ValueError) as error:
            raise NoAnswer(request.full_url, error.reason if isinstance(error, URLError) else error) from None

    def open_socket(self, headers: dict[str, str] | None = None) -> Answer:
        """The handshake's answer. Its status is 101 only once a frame has gone there and back."""
        try:
            with connect(
                self._socket_url,
                origin=Origin(self.url.removesuffix(self.path)),
                subprotocols=[Subprotocol(SUBPROTOCOL)],
                additional_headers=self.headers | (headers or {}),
                proxy=None if self.is_loopback else True,
                open_timeout=_TIMEOUT_S,
                close_timeout=1,
            ) as socket:
                if not socket.ping().wait(_TIMEOUT_S):
                    raise TimeoutError("the socket opens, but no frame comes back")
                response = socket.response
        except InvalidStatus as error:
            response = error.response
        except (OSError, WebSocketException, ImportError) as error:  # The last is for a SOCKS proxy.
            raise NoAnswer(self._socket_url, error) from None
        assert response is not None
        answer = Answer(response.status_code, Message(), "")
        for name, value in response.headers.raw_items():
            answer.headers[name] = value
        return answer
