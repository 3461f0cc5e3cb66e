"""One writer per campaign."""

import os
import signal
import subprocess

import pytest

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.lock import InUse
from tests.support import APP


@pytest.fixture
def holder(apocrypha):
    """Another process that has the campaign open, and has set Fear to 9."""
    apocrypha.campaign.close()
    command = [*APP, "--data-dir", apocrypha.library.data_dir, "run", "Salt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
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
    assert holder.wait() == -signal.SIGTERM


def test_a_holder_on_another_computer_is_never_signalled(apocrypha, holder):
    (apocrypha.folder.path / ".lock").write_text(f"{holder.pid} not-{os.uname().nodename}")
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
