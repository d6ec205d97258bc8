"""Opening the port, and the addresses at which it can be reached."""

import contextlib
import errno
import os
import socket
import sys
from ipaddress import ip_address

import click
import ifaddr

_EVERYWHERE = ("0.0.0.0", "::")
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "lo")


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
    if any(map(os.path.exists, _CONTAINER_MARKS)):
        return None  # A container's own address is of no use outside it.
    adapters = [
        adapter for adapter in ifaddr.get_adapters() if not adapter.name.startswith(_VIRTUAL_ADAPTERS)
    ]
    found = [ip_address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not address.is_loopback and not address.is_link_local]
    usable.sort(key=lambda address: not str(address).startswith("192.168."))
    return _url(str(usable[0]), port, base_path) if usable else None


def allow_many_sockets(count: int) -> None:
    """Many systems start a process with room for only 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count + 200 if hard == resource.RLIM_INFINITY else min(count + 200, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _url(host: str, port: int, base_path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{base_path}/"
