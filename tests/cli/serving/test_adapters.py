from ipaddress import IPv4Interface

import pytest

from minerace.cli.serving.adapters import Adapter, likeliest_first, of_this_machine


def adapter(name, interface, **facts):
    return Adapter(name, IPv4Interface(interface), **facts)


@pytest.mark.parametrize(
    "other",
    [
        adapter("docker0", "172.17.0.1/16"),
        adapter("wg0", "192.168.9.2/24"),
        adapter("tailscale0", "100.101.5.9/32"),
        adapter("office", "192.168.9.2/24", tunnel=True, default_route=True),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        adapter("Hyper-V Virtual Ethernet Adapter", "192.168.80.7/20"),
        adapter("bridge100", "192.168.64.1/24"),
        adapter("lab", "192.168.122.1/24"),
        adapter("work", "192.168.7.7/32"),
    ],
    ids=lambda it: it.name,
)
def test_the_real_network_comes_before_a_virtual_one(other):
    wifi = adapter("Local Area Connection", "10.0.0.23/24")
    unusable = [adapter("lo", "127.0.0.1/8"), adapter("eth1", "169.254.3.4/16")]
    assert likeliest_first([*unusable, other, wifi]) == [wifi, other]
    assert not wifi.is_virtual


def test_of_two_real_networks_the_one_with_the_router_comes_first():
    printer, office = adapter("eth1", "192.168.1.5/24"), adapter("br0", "10.1.0.5/16", default_route=True)
    assert likeliest_first([printer, office]) == [office, printer]


def test_this_machines_adapters_can_be_read():
    assert any(it.interface.ip.is_loopback for it in of_this_machine())
