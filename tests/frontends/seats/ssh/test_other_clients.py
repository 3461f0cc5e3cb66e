"""Phones and graphical SSH clients, played by asyncssh's, which needs no terminal."""

import asyncio
from contextlib import ExitStack

import asyncssh
import pytest

from apocrypha_tui.frontends.seats.admission.address import Address
from apocrypha_tui.frontends.seats.ssh import server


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
    assert (len(refused), len(gm.terminals)) == (11, 1)


def test_a_phone_that_sleeps_frees_its_seat_and_one_that_is_idle_keeps_it(gm, dial, monkeypatch):
    monkeypatch.setattr(server, "_SECONDS_BETWEEN_KEEPALIVES", 0.5)
    gm.call(gm.server.move, Address(port=0))
    idle, sleeping = sit(gm, dial(gm.code("Mira"))), dial(gm.code("Brother"))
    sit(gm, sleeping)
    sleeping.data_received = lambda _: None
    gm.wait_until(lambda: not gm.seating.seated(gm.seat("Brother")))
    assert roll(gm, idle) == "Mira Voss"
