"""Who gets in, and what the server gives out."""

import socket
import ssl
import threading

import aiohttp
import pytest
from yarl import URL

from thumbdrive import BadInput
from thumbdrive.components import JoinCode, OpenPhones, Picture, SetPlainHttp, Widget
from thumbdrive.phones import DEFAULT_PORT, Phones, limits, party


def address(host):
    return "127.0.0.1", URL(host.url).port


def hung_up(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True


def test_nothing_listens_until_the_player_asks(make_host, tmp_path):
    host = make_host(start=False)
    host.frame(3)
    assert host.phones.urls == []
    assert "phones" not in [thread.name for thread in threading.enumerate()]
    assert not list(tmp_path.rglob("*.pem"))

    host.rig.send(OpenPhones())
    host.frame()
    assert host.session.world.single(JoinCode).url == host.url


def test_by_default_it_would_listen_on_every_interface(rig, monkeypatch):
    asked = []

    def refuse(*where):
        asked.append(where)
        raise BadInput("not in a test")

    monkeypatch.setattr(party, "bind", refuse)
    monkeypatch.setattr("ifaddr.get_adapters", list)
    with pytest.raises(BadInput):
        Phones(rig.session).start()
    assert asked == [("0.0.0.0", DEFAULT_PORT)]


def test_closing_frees_the_port_and_the_next_start_has_a_new_token(host, visitors, make_host):
    client, old, port = visitors.join(host), URL(host.url), address(host)[1]
    host.phones.close()
    host.frame()
    assert host.screens == []
    assert client.got("bye") == [{"type": "bye", "reason": "The game has closed.", "retry": False}]

    assert URL(make_host(port=port).url).path != old.path
    assert visitors.get(str(old))[0] == 403


def test_a_busy_port_is_named_on_the_command_line_and_on_the_join_screen(host, make_host):
    port = address(host)[1]
    second = make_host(start=False, port=port)
    with pytest.raises(BadInput, match=f"port {port} is in use.*--port"):
        second.phones.start()
    second.rig.send(OpenPhones())
    second.frame()
    assert f"port {port} is in use" in second.session.world.single(JoinCode).problem


def test_a_port_out_of_range_is_named(make_host):
    with pytest.raises(BadInput, match="port 70000 is outside"):
        make_host(port=70000)


@pytest.mark.parametrize("path", ["/", "/main.js", "/socket", "/wrong/", "/%C3%A9/", "//"])
def test_nothing_is_served_without_the_token(host, visitors, path):
    assert visitors.get(f"{URL(host.url).origin()}{path}")[0] == 403


def test_the_socket_needs_the_token(host, visitors):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        visitors.connect(host.url[:-2] + "0/")


@pytest.mark.parametrize("origin", [None, "null", "https://other.test", "https://127.0.0.1"])
def test_the_socket_refuses_another_origin(host, visitors, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        visitors.connect(host.url, origin)


def test_a_typed_link_with_no_last_slash_is_sent_on(host, visitors):
    status, _, headers = visitors.get(host.url[:-1])
    assert (status, headers["Location"]) == (308, URL(host.url).path)


def test_plain_http_is_refused_until_the_host_chooses_it(host, visitors):
    secure, plain = host.url, host.url.replace("https", "http")
    for allowed, status in ((False, 403), (True, 200), (False, 403)):
        host.rig.send(SetPlainHttp(allowed))
        host.frame()
        assert (visitors.get(plain)[0], visitors.get(secure)[0]) == (status, 200)


def test_only_the_page_and_images_that_were_shown_can_be_fetched(host, visitors, tmp_path):
    own = tmp_path / "badge.png"
    own.write_bytes(b"a game's own picture")
    for name in ("../__init__.py", "..%2Fimages%2Fui%2Fleft.png", str(own), "image-0.png"):
        assert visitors.get(host.url + name)[0] == 404

    client = visitors.join(host)
    host.session.world.spawn(Widget("badge", screen="phone-1"), Picture(str(own)))
    host.until(lambda: len(client.got("update")) > 1)
    assert str(tmp_path) not in str(client.messages)
    items = [item for update in client.got("update") for _, item in update["items"]]
    names = {item["name"] for item in items if item["type"] == "image"}
    assert own.read_bytes() in [visitors.get(host.url + name)[1] for name in names]


def test_connections_past_the_limit_are_closed_at_once(host, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 3)
    connections = [socket.create_connection(address(host), timeout=5) for _ in range(4)]
    assert hung_up(connections[3])
    connections[2].sendall(b"GET / HTTP/1.1\r\nHost: game\r\n\r\n")
    assert connections[2].recv(12) == b"HTTP/1.1 403"
    for connection in connections:
        connection.close()


def test_a_connection_that_says_no_hello_is_closed_but_a_phone_is_not(host, visitors, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_WITHIN", 1.0)
    phone, mute = visitors.join(host), visitors.connect(host.url)
    with socket.create_connection(address(host), timeout=5) as idle:
        assert hung_up(idle)
    host.until(lambda: mute.closed)
    assert not phone.closed


def test_a_flood_of_bytes_is_cut_off_whatever_it_spells(host):
    request = f"GET {URL(host.url).path} HTTP/1.1\r\nHost: game\r\nContent-Length: {2**30}\r\n\r\n"
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    with tls.wrap_socket(socket.create_connection(address(host), timeout=5)) as connection:
        connection.sendall(request.encode())
        with pytest.raises((ConnectionError, ssl.SSLError)):
            for _ in range(256):
                connection.sendall(bytes(64 * 1024))


def test_noise_on_the_port_prints_nothing_and_harms_nobody(host, visitors, capfd):
    for noise in (b"\x16\x03\x01\x00\x02no", b"\0" * 100, b"GET /\xff HTTP/9\r\n\r\n", b""):
        with socket.create_connection(address(host), timeout=5) as connection:
            connection.sendall(noise)
    assert visitors.join(host).rig.car
    host.close()
    assert capfd.readouterr() == ("", "")
