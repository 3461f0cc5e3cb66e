"""Phones and graphical SSH clients, played by asyncssh's, which needs no terminal."""

import asyncio
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import asyncssh
import psutil
import pytest

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.frontends.admission.address import Address, listen_on, reachable_at
from apocrypha_tui.frontends.ssh import server


def wait(gm, awaitable):
    async def waiting():
        return await awaitable

    return gm.run(waiting())


@pytest.fixture
def dial(gm):
    def dial(code, method="password"):
        alone = {"config": None, "known_hosts": None, "client_keys": None, "agent_path": None}
        login = {"username": "player", "password": code, "preferred_auth": method, "gss_host": None}
        connection = wait(gm, asyncssh.connect(*gm.server.address, **alone, **login))
        connections.callback(connection.abort)
        return connection

    with ExitStack() as connections:
        yield dial


def sit(gm, connection):
    seat = wait(gm, connection.create_process(term_type="xterm-256color", term_size=(100, 30)))
    wait(gm, seat.stdout.readuntil("leave"))
    return seat


def roll(gm, seat):
    seat.stdin.write("r")
    gm.wait_until(lambda: "Mira Voss rolls" in gm.last)
    return gm.entries[-1].by


@pytest.mark.parametrize("method", ["password", "keyboard-interactive"])
def test_either_way_of_asking_for_a_password_takes_the_code_and_no_other(gm, dial, method):
    with pytest.raises(asyncssh.PermissionDenied):
        dial("aaaa-aaaa", method)
    assert roll(gm, sit(gm, dial(gm.code("Mira"), method))) == "Mira Voss"


def test_wrong_codes_by_keyboard_interactive_count_towards_the_wait(gm, dial):
    for code in [*["aaaa-aaaa"] * 6, gm.code("Mira")]:
        with pytest.raises(asyncssh.PermissionDenied):
            dial(code, "keyboard-interactive")


def test_a_client_that_is_refused_sftp_before_and_after_still_has_its_seat(gm, dial):
    connection = dial(gm.code("Mira"))
    with pytest.raises(asyncssh.ChannelOpenError):
        wait(gm, connection.start_sftp_client())
    seat = sit(gm, connection)
    with pytest.raises(asyncssh.ChannelOpenError):
        wait(gm, connection.start_sftp_client())
    # A terminal that ends hangs up a second later, and a refused session must not.
    gm.go_on(1.2)
    assert roll(gm, seat) == "Mira Voss"


def test_a_connection_has_one_seat_however_many_it_asks_for_at_once(gm, dial):
    connection = dial(gm.code(None))

    async def ask():
        asking = (connection.create_process(term_type="xterm") for _ in range(12))
        return await asyncio.gather(*asking, return_exceptions=True)

    refused = [each for each in gm.run(ask()) if isinstance(each, asyncssh.ChannelOpenError)]
    assert (len(refused), len(gm.server.terminals)) == (11, 1)


def test_a_phone_that_sleeps_frees_its_seat_and_one_that_is_idle_keeps_it(gm, dial, monkeypatch):
    monkeypatch.setattr(server, "_SECONDS_BETWEEN_KEEPALIVES", 0.5)
    gm.call(gm.server.move, Address(port=0))
    idle, sleeping = sit(gm, dial(gm.code("Mira"))), dial(gm.code("Brother"))
    sit(gm, sleeping)
    sleeping.data_received = lambda _: None
    gm.wait_until(lambda: not gm.seating.seated(gm.seat("Brother")))
    assert roll(gm, idle) == "Mira Voss"


def test_a_busy_port_is_called_busy():
    with listen_on(Address(port=0)) as taken, pytest.raises(Refusal, match="already in use"):
        listen_on(Address(*taken.getsockname()))


@pytest.fixture
def interfaces(monkeypatch):
    """Give this machine these addresses, each on an interface. One that starts with - is down."""

    def have(*addresses):
        def entry(text):
            family = socket.AF_INET6 if ":" in text else socket.AF_INET
            return SimpleNamespace(family=family, address=text.lstrip("-"))

        stats = {text: SimpleNamespace(isup=not text.startswith("-")) for text in addresses}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {t: [entry(t)] for t in addresses})

    return have


@pytest.mark.parametrize(
    ("bound", "own", "offered"),
    [
        ("0.0.0.0", "127.0.0.1 172.17.0.1 10.0.0.7 fd00::7", "10.0.0.7 172.17.0.1"),
        ("0.0.0.0", "100.64.0.9 10.8.0.2 192.168.1.5", "192.168.1.5 10.8.0.2 100.64.0.9"),
        ("0.0.0.0", "127.0.0.1 169.254.3.3 -192.168.1.5", "127.0.0.1"),
        ("::", "::1 fe80::1%en0 fd00::7 10.0.0.7", "fd00::7"),
        ("10.8.0.2", "10.8.0.2 192.168.1.5", "10.8.0.2"),
    ],
)
def test_players_are_given_the_rooms_address_first(interfaces, bound, own, offered):
    interfaces(*own.split())
    assert reachable_at(Address(bound)) == offered.split()


def test_the_join_line_gives_addresses_when_the_table_is_open_to_the_room(gm, interfaces):
    interfaces("172.17.0.1", "192.168.1.5")
    # Only what the screen is told changes: the server stays on loopback.
    gm.server.address = Address("0.0.0.0", 2222)
    assert "ssh -p 2222 player@192.168.1.5  (or @172.17.0.1)" in gm.press("@").screen


def test_this_machines_real_interfaces_give_an_address():
    assert all(socket.inet_aton(host) for host in reachable_at(Address("0.0.0.0")))
