"""Opening the port, and the addresses at which it can be reached."""

import contextlib
import errno
import os
import socket
import sys
from ipaddress import ip_address

import click

from minerace.cli.serving import adapters

_EVERYWHERE = ("0.0.0.0", "::")
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")
_OTHER_FILES = 200
"""Kept free for the store and the solver's workers."""


def listen(host: str, port: int) -> socket.socket:
    advice = "Give --host an address of this machine, or 0.0.0.0 for all."
    if not host:  # To a socket this means every address, which `--host "$MISSPELT"` must not open.
        raise click.ClickException(f"--host is blank. {advice}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError) as error:  # The second is for a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is using it, or choose another with --port."
        elif code == errno.EACCES:
            problem = f"This user may not open port {port}. Choose one above 1023 with --port."
        else:
            problem = f"Cannot listen on {host!r}. {advice}"
        raise click.ClickException(problem) from None


def own_url(listener: socket.socket, base_path: str) -> str:
    host, port = listener.getsockname()[:2]
    return _url("localhost" if host in (*_EVERYWHERE, "127.0.0.1") else host, port, base_path)


def is_private(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def network_url(listener: socket.socket, base_path: str) -> str | None:
    """Where others on this machine's network can reach the server, if they can."""
    host, port = listener.getsockname()[:2]
    if host not in _EVERYWHERE:
        return None if is_private(listener) else _url(host, port, base_path)
    urls = adapter_urls(listener, base_path)
    return next((url for url, adapter in urls if not adapter.is_virtual), None)


def adapter_urls(listener: socket.socket, base_path: str) -> list[tuple[str, adapters.Adapter]]:
    """The addresses of a server that listens on all of them, the likeliest to reach friends first."""
    host, port = listener.getsockname()[:2]
    # A container's own address is of no use outside it.
    contained = "KUBERNETES_SERVICE_HOST" in os.environ or any(map(os.path.exists, _CONTAINER_MARKS))
    if host not in _EVERYWHERE or contained:
        return []
    found = adapters.likeliest_first(adapters.of_this_machine())
    return [(_url(str(adapter.interface.ip), port, base_path), adapter) for adapter in found]


def allow_many_sockets(count: int) -> tuple[int, int]:
    """Many systems start a process with room for 1,024 open files. Returns the new limit, and its share for sockets."""
    files = wanted = count + _OTHER_FILES
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        files = wanted if soft == resource.RLIM_INFINITY else soft
        # macOS calls the hard limit infinite, yet may refuse more than 10,240.
        for attempt in (wanted, min(wanted, 10_240 if hard == resource.RLIM_INFINITY else hard)):
            with contextlib.suppress(ValueError, OSError):
                if attempt > files:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
                    files = attempt
    return files, min(count, max(files - _OTHER_FILES, files // 2))


def _url(host: str, port: int, base_path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{base_path}/"
