"""On a Mac, only F_FULLFSYNC reaches the disk. Its fcntl is a stand-in here."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from apocrypha_tui import files


@pytest.fixture
def mac(apocrypha, monkeypatch):
    """`flushed` lists the files that were flushed, and `fails` is an errno to fail with."""
    mac = SimpleNamespace(F_FULLFSYNC=51, flushed=[], fails=None)

    def fcntl(descriptor, command):
        assert command == mac.F_FULLFSYNC
        if mac.fails:
            raise OSError(mac.fails, os.strerror(mac.fails))
        mac.flushed.append(files.stamp(descriptor))

    mac.fcntl = fcntl
    monkeypatch.setitem(sys.modules, "fcntl", mac)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    return mac


@pytest.mark.parametrize(("line", "session"), [("fear 9", 1), ("session start", 2)])
def test_an_action_is_flushed_from_a_macs_disk_cache(apocrypha, mac, line, session):
    apocrypha.do(line)
    flushed = [stamp[:2] for stamp in mac.flushed]
    assert files.stamp(apocrypha.folder.session_path(session))[:2] in flushed


def test_a_macs_network_drive_still_saves(apocrypha, mac):
    mac.fails = errno.ENOTSUP
    apocrypha.do("fear 9")
    assert apocrypha.folder.journal().table.fear == 9


def test_an_action_that_a_mac_could_not_flush_is_not_done(apocrypha, mac):
    mac.fails = errno.EIO
    assert apocrypha.refused("fear 9").startswith("Not saved")
