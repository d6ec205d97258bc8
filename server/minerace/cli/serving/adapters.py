"""Which of this machine's addresses the friends on its network can reach."""

import contextlib
import re
from collections.abc import Iterable
from ipaddress import IPv4Interface, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr

_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge\d{3}|cali|cni|flannel|incus|ipsec|lx[cd]|mpqemu|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|docker|hamachi|hyper-v|nordlynx|tailscale|tunnel|vbox|virtual|vmnet|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_OVERLAY_RANGE = IPv4Network("100.64.0.0/10")
_HOME_RANGE = IPv4Network("192.168.0.0/16")
_LINUX_TUNNEL_TYPE = "65534"


class Adapter(NamedTuple):
    name: str
    interface: IPv4Interface
    default_route: bool = False
    tunnel: bool = False

    @property
    def is_virtual(self) -> bool:
        named_so = _VIRTUAL_NAME.search(self.name) is not None
        return self.tunnel or named_so or self.interface.ip in _OVERLAY_RANGE


def likeliest_first(adapters: Iterable[Adapter]) -> list[Adapter]:
    """A name does not give away every virtual adapter, but those seldom hold the way to the router."""
    usable = [it for it in adapters if not it.interface.ip.is_loopback and not it.interface.ip.is_link_local]
    return sorted(
        usable,
        key=lambda it: (
            it.is_virtual,
            not it.default_route,
            it.interface.network.num_addresses == 1,
            it.interface.packed[-1] == 1,  # A machine is usually the gateway only of its virtual networks.
            it.interface.ip not in _HOME_RANGE,
        ),
    )


def of_this_machine() -> list[Adapter]:
    routes = [line.split() for line in _from_linux("/proc/net/route").splitlines()]
    routed = {route[0] for route in routes if route[1] == route[7] == "00000000"}
    return [
        Adapter(
            adapter.nice_name,
            IPv4Interface((ip.ip, ip.network_prefix)),
            default_route=adapter.name in routed,
            tunnel=_from_linux(f"/sys/class/net/{adapter.name}/type") == _LINUX_TUNNEL_TYPE,
        )
        for adapter in ifaddr.get_adapters()
        if _from_linux(f"/sys/class/net/{adapter.name}/operstate") != "down"
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def _from_linux(path: str) -> str:
    """Empty on other systems."""
    with contextlib.suppress(OSError):
        return Path(path).read_text(errors="replace").strip()
    return ""
