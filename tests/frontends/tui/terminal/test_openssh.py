"""The GM at the far end of a real OpenSSH client and server."""

import json
import os
import shlex
import signal
from contextlib import ExitStack, suppress

import pytest

from apocrypha_tui.storage.lock import InUse, Lock
from tests import openssh
from tests.frontends.tui.terminal.playing import Console, app, campaign
from tests.support import cli

pytestmark = openssh.needs_sshd


@pytest.fixture
def ssh(library, tmp_path):
    """Runs the app over a new connection."""
    with openssh.server(tmp_path) as port, ExitStack() as clients:

        def connect(*words, flags=("-t",)):
            private = [f"{k}={v}" for k, v in os.environ.items() if k.startswith(("XDG_", "HOME"))]
            remote = shlex.join(map(str, ["exec", "env", *private, *app(library, *words)]))
            client = ["ssh", *flags, *openssh.options(tmp_path, port), "127.0.0.1", remote]
            return clients.enter_context(Console(client, (100, 30)))

        yield connect


def wait_until_free(folder):
    def free():
        with suppress(InUse):
            Lock(folder.path, folder.name).release()
            return True

    with Console(["cat"]) as idle:
        idle.wait_until(free, "the campaign to be free")


@pytest.mark.slow
def test_the_gm_plays_loses_the_line_reconnects_and_finds_everything(ssh, library):
    folder = campaign(library)
    first = ssh("play", "Salt").showing("Next roll")
    first.press(":fear 5\r2jsnThe bell — 鐘 — rang.\rd3 9\r", "FAILURE WITH FEAR")
    before = cli(library, "show", "Salt", "--json").stdout
    first.kill()
    wait_until_free(folder)

    second = ssh().showing("? help")
    assert "The bell — 鐘 — rang." in second.text and "Hope 3 Fear 9" in second.text
    assert "▸2 Brother Ode" in second.text and "▸Survived the Flood" in second.text
    assert cli(library, "show", "Salt", "--json").stdout == before
    second.resize(130, 42)
    second.showing("The whole party").press("eH12\r", "SUCCESS WITH HOPE").send("q")
    assert second.wait() == 0 and second.is_restored
    assert json.loads(cli(library, "show", "Salt", "--json").stdout)["last_roll"]["dice"] == [12, 9]


@pytest.mark.slow
def test_a_dead_connection_that_holds_the_table_is_taken_over(ssh, library):
    folder = campaign(library)
    dead = ssh("play", "Salt").showing("Next roll").press("nBefore.\r", "Note — Before.")
    dead.process.send_signal(signal.SIGSTOP)

    alive = ssh().showing("Salt is open elsewhere").showing("perhaps from a dropped")
    alive.press("y", "Note — Before.").press("nAfter.\r", "Note — After.")
    dead.process.send_signal(signal.SIGCONT)
    assert dead.wait() == 128 + signal.SIGTERM and dead.is_restored
    assert [entry.text for entry in folder.journal().entries[-2:]] == ["Before.", "After."]


def test_ssh_without_t_is_told_to_add_it(ssh, library):
    campaign(library)
    status, said = ssh(flags=()).parting()
    assert status == 1 and "add -t" in said and "\x1b" not in said


def test_nothing_crosses_the_line_while_a_prompt_waits(ssh, library):
    campaign(library)
    assert ssh("play", "Salt").showing("Next roll").press(":roll M", ":roll M").stays_silent()
