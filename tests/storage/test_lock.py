"""One writer per campaign."""

import signal
import subprocess
import sys
from socket import gethostname

import pytest

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.lock import InUse
from tests.fork_server import on_pipes
from tests.support import APP, WINDOWS


@pytest.fixture
def holder(apocrypha):
    """Another process that has the campaign open, and has set Fear to 9."""
    apocrypha.campaign.close()
    command = [*APP, "--data-dir", apocrypha.library.data_dir, "run", "Salt"]
    with on_pipes(command) as process:
        process.stdin.write(b"fear 9\n")
        process.stdin.flush()
        process.stdout.readline()
        yield process
        process.kill()


def test_a_second_writer_is_told_who_has_it_until_that_process_dies(apocrypha, holder):
    with pytest.raises(InUse, match=f"Salt is open in process {holder.pid}.*--take-over"):
        apocrypha.reopen()
    assert apocrypha.folder.journal().table.fear == 9
    holder.kill()
    holder.wait()
    apocrypha.reopen()
    assert apocrypha.state["fear"] == 9


def test_taking_over_ends_the_holder_and_loses_nothing(apocrypha, holder):
    with Campaign(apocrypha.folder, apocrypha.library, take_over=True) as campaign:
        assert campaign.bus.table.fear == 9
    assert holder.wait() == (signal.SIGTERM if WINDOWS else -signal.SIGTERM)


@pytest.fixture
def bystander():
    """A process of this computer that has nothing to do with the campaign."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


@pytest.mark.parametrize("host", ["elsewhere", pytest.param(gethostname(), id="namesake")])
def test_a_holder_on_another_computer_is_never_signalled(apocrypha, holder, bystander, host):
    if WINDOWS and host != "elsewhere":
        pytest.skip("Windows computers that share a folder have different names")
    (apocrypha.folder.path / ".lock").write_text(f"{bystander.pid} {host}", "utf-8")
    with pytest.raises(InUse, match="another program"):
        Campaign(apocrypha.folder, apocrypha.library, take_over=True)
    assert (holder.poll(), bystander.poll()) == (None, None)


@pytest.mark.skipif(WINDOWS, reason="a Windows computer keeps its name until it restarts")
def test_a_holder_is_taken_over_after_the_computer_has_changed_its_name(apocrypha, holder):
    (apocrypha.folder.path / ".lock").write_text(f"{holder.pid} name-on-the-last-network", "utf-8")
    Campaign(apocrypha.folder, apocrypha.library, take_over=True).close()
    assert holder.wait() == -signal.SIGTERM


@pytest.mark.parametrize("text", ["", "0 x", "-1 x", f"{10**30} x", "² x"])
def test_a_lock_file_that_names_no_process_ends_nothing(apocrypha, holder, text):
    (apocrypha.folder.path / ".lock").write_text(text, "utf-8")
    with pytest.raises(InUse, match="another program"):
        Campaign(apocrypha.folder, apocrypha.library, take_over=True)
    assert holder.poll() is None


def test_one_process_cannot_open_a_campaign_twice(apocrypha):
    with pytest.raises(InUse):
        Campaign(apocrypha.folder, apocrypha.library, take_over=True)
    assert apocrypha.do("fear 2")


def test_an_open_campaign_cannot_be_deleted(apocrypha):
    with pytest.raises(InUse):
        apocrypha.library.delete(apocrypha.folder)


def test_a_closed_campaign_takes_no_command(apocrypha):
    apocrypha.campaign.close()
    assert "closed" in apocrypha.refused("fear 2")
