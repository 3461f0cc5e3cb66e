"""If the write fails, the action did not happen."""

import errno
from contextlib import contextmanager

import pytest

from apocrypha_tui.core.refusal import Refusal


@contextmanager
def room_for(size):
    """The kernel writes up to `size` bytes of any file and then fails, as on a full disk."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_wherever_the_disk_fills_the_action_is_not_done_and_play_goes_on(apocrypha):
    path, heard = apocrypha.folder.session_path(1), []
    before = path.read_bytes()
    apocrypha.bus.subscribe(heard.append)
    for room in range(0, 400, 7):
        with room_for(len(before) + room):
            reason = apocrypha.refused("roll Mira Smuggler dice 10 4")
        assert reason.startswith(f"Not saved, so not done. Could not write {path}")
        assert (path.read_bytes(), heard) == (before, [])
    apocrypha.do("roll Mira Smuggler dice 10 4")
    assert apocrypha.campaign.notices == []
    assert apocrypha.folder.journal().table == apocrypha.table


def test_a_disk_that_fails_only_at_the_sync_keeps_nothing(apocrypha, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    assert "no space left on device" in apocrypha.refused("fear 9")
    assert apocrypha.folder.journal().table.fear == 1


def test_a_session_that_cannot_be_written_does_not_start(apocrypha):
    before = set(apocrypha.folder.path.iterdir())
    with room_for(100):
        reason = apocrypha.refused("session start")
    assert reason.startswith("Not saved")
    assert set(apocrypha.folder.path.iterdir()) == before
    apocrypha.do("session start")
    assert apocrypha.folder.latest() == 2


def test_a_campaign_that_cannot_be_written_leaves_nothing(library):
    with room_for(60), pytest.raises(Refusal, match="Could not write"):
        library.create("Salt")
    assert [*library.campaigns_dir.iterdir()] == []


def test_a_campaign_still_opens_on_a_full_disk(apocrypha):
    with room_for(0):
        apocrypha.reopen()
    assert len(apocrypha.state["characters"]) == 2


def test_house_rules_that_could_not_be_logged_are_taken_up_once_there_is_room(apocrypha):
    (apocrypha.folder.path / "house-rules.toml").write_text("fear.max = 20")
    with room_for(0):
        reason = apocrypha.refused("fear 15")
    assert reason.startswith("Not saved")
    apocrypha.do("fear 15")
    assert apocrypha.state["fear"] == 15
