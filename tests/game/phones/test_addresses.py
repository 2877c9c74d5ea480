"""The interfaces here are made up. Nothing binds to them or contacts them."""

import ifaddr

from thumbdrive.components import JoinCode, OpenPhones
from thumbdrive.phones import party
from thumbdrive.phones.addresses import ALL_INTERFACES, Address, local_addresses


def pretend(monkeypatch, **networks):
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 1), 64, name)]
        )
        for name, ip in networks.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_home_network_comes_before_virtual_and_unconfigured_ones(monkeypatch):
    pretend(
        monkeypatch,
        lo="127.0.0.1",
        eth1="169.254.3.4",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        eth0="10.1.2.3",
        wlan0="192.168.1.20",
    )
    order = [address.network for address in local_addresses(ALL_INTERFACES)]
    assert order == ["wlan0", "eth0", "vboxnet0", "docker0", "eth1"]


def test_with_no_network_it_says_so(monkeypatch):
    pretend(monkeypatch, lo="127.0.0.1")
    assert local_addresses(ALL_INTERFACES) == [Address("127.0.0.1", "no network found")]


def test_a_chosen_host_is_the_only_address(monkeypatch):
    pretend(monkeypatch, wlan0="192.168.1.20")
    assert local_addresses("127.0.0.1") == [Address("127.0.0.1")]


def test_the_join_screen_offers_each_address_in_turn(make_host, monkeypatch):
    found = [Address("192.0.2.1", "wlan0"), Address("192.0.2.2", "eth0")]
    monkeypatch.setattr(party, "local_addresses", lambda _: found)
    host, shown = make_host(), []
    host.rig.send(OpenPhones())
    for _ in range(3):
        host.frame(2)
        code = host.session.world.single(JoinCode)
        shown.append((code.url, code.network))
        x, y, width, height = host.rig.placed("join_address").rect
        host.rig.click(x + width - 15, y + height / 2)
    first, second = zip(host.phones.urls, ["wlan0", "eth0"], strict=True)
    assert shown == [first, second, first]
