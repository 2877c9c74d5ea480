"""The addresses at which a phone might reach this computer, found without contacting anything."""

from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

ALL_INTERFACES = "0.0.0.0"

# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL_PREFIXES = ("br-", "bridge", "cni", "lxc", "lxd", "tap", "tun", "utun", "veth", "wg", "zt")
_VIRTUAL_WORDS = ("docker", "podman", "tailscale", "vbox", "virbr", "virtual", "vmnet", "vpn")


class Address(NamedTuple):
    host: str
    network: str = ""  # the adapter's name


def local_addresses(host: str) -> list[Address]:
    """Where a server that is bound to `host` can be found, likeliest first."""
    if host not in (ALL_INTERFACES, "::"):
        return [Address(host)]
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    return sorted(found, key=_unlikeliness) or [Address("127.0.0.1", "no network found")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, name = IPv4Address(address.host), address.network.lower()
    virtual = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
    return ip.is_link_local, virtual, not ip.is_private, not address.host.startswith("192.168.")
