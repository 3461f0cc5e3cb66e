"""Who can use the channel, and what a caller that misbehaves can do to it."""

import json
import socket
import stat
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

import pytest

from apocrypha_tui import open_campaign
from apocrypha_tui.frontends.programs.channel.address import open_socket, read_address
from apocrypha_tui.frontends.programs.channel.client import connect
from apocrypha_tui.frontends.programs.channel.messages import REQUEST_LIMIT
from apocrypha_tui.storage.lock import read_holder
from tests.frontends.programs.headless_app import headless_app
from tests.support import WINDOWS

FEAR = b'{"request": {"do": "send", "line": "fear 9"}}\n'


def private_folder(salt):
    return Path(read_holder(salt.path).address)


def raw(salt, *, greeted=True):
    address = read_address(private_folder(salt))
    opened = open_socket(private_folder(salt), address, 60)
    if greeted:
        opened.sendall(f"{address.key}\n".encode())
        assert opened.recv(100) == f"{address.proof}\n".encode()
    return opened


def answer(opened):
    """The next line, or nothing if the app has hung up."""
    with suppress(ConnectionError), opened.makefile("rb") as replies:
        return replies.readline()
    return b""


def test_the_key_is_in_a_private_folder_outside_the_campaign_that_goes_with_the_app(library, salt):
    with headless_app(library):
        folder = private_folder(salt)
        address = read_address(folder)
        assert library.data_dir not in folder.parents
        assert address.key not in repr(read_holder(salt.path))
        if not WINDOWS:
            assert (stat.S_IMODE(folder.stat().st_mode), address.port) == (0o700, None)
    assert not folder.exists()


@pytest.mark.parametrize("how", ["", "tcp"])
def test_a_caller_without_the_key_is_told_nothing_and_changes_nothing(library, salt, how):
    with headless_app(library, how=how), raw(salt, greeted=False) as opened:
        opened.sendall(b"0" * 32 + b"\n" + FEAR)
        assert answer(opened) == b""
    assert salt.journal().table.fear == 1


def test_no_command_is_sent_to_whatever_has_the_port_of_an_app_that_was_killed(library, salt):
    with headless_app(library, how="tcp") as app:
        app.kill()
    address = read_address(private_folder(salt))
    received = []

    def listen(stranger):
        with stranger.accept()[0] as caller, suppress(ConnectionError):
            received.append(caller.recv(1000))
            caller.sendall(b"0" * 32 + b"\n")
            received.append(caller.recv(1000))

    with socket.create_server(("127.0.0.1", address.port)) as stranger:
        (thread := Thread(target=listen, args=[stranger])).start()
        assert connect(salt) is None
        thread.join(60)
    assert b"".join(received) == f"{address.key}\n".encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"\xff\xfe",
        b"[" * 5000,
        b'{"request": {"do": "explode"}}',
        b'{"request": {"do": "send", "line": 7}}',
        b'{"request": {"do": "send", "line": "fear 9", "dice": [1, 2]}}',
        b'{"request": {"do": "send", "line": "fear 9", "sender": {"standing": "root"}}}',
        b'{"request": {"do": "send", "line": {"kind": "fear", "values": {"to": "x"}}}}',
    ],
    ids=lambda line: repr(line[-30:]),
)
def test_a_request_that_cannot_be_read_is_refused_and_the_next_is_answered(app_on_salt, line):
    with raw(app_on_salt) as opened:
        opened.sendall(line + b"\n")
        assert json.loads(answer(opened))["refusal"]
        opened.sendall(b'{"request": {"do": "state"}}\n')
        assert json.loads(answer(opened))["result"]["fear"] == 1


@pytest.fixture
def app_on_salt(library, salt):
    with headless_app(library):
        yield salt


def test_callers_that_stall_flood_or_never_read_do_not_keep_another_out(library, app_on_salt):
    with ExitStack() as stack:
        silent, half, deaf, endless = (stack.enter_context(raw(app_on_salt)) for _ in range(4))
        half.sendall(FEAR[:-1])
        deaf.sendall(b'{"request": {"do": "state"}}\n' * 2000)
        with suppress(ConnectionError):
            endless.sendall(b"x" * (REQUEST_LIMIT + 1000))
        assert answer(endless) == b""
        with open_campaign("Salt", data_dir=library.data_dir) as script:
            assert script.send("fear +1") == "Correction: Fear 1→2"
        half.close()
        silent.close()
    assert app_on_salt.journal().table.fear == 2
