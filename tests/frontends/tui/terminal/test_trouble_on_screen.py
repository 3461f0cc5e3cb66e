"""The disk lets the real app down: it says so, shows what is saved, and play goes on."""

import os
import shutil
import sys
from contextlib import contextmanager

import pytest

from apocrypha_tui.files import write_whole
from tests.support import APP, WINDOWS
from tests.terminal import Terminal

# Permissions do not bind root until it gives up the right to override them.
ROOT = not WINDOWS and os.geteuid() == 0
BOUND = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if ROOT else []
permissions = pytest.mark.skipif(
    bool(BOUND) and not shutil.which("setpriv"), reason="root needs setpriv to obey permissions"
)


@contextmanager
def playing(game, prefix=()):
    game.campaign.close()
    with Terminal([*prefix, *APP, "--data-dir", game.library.data_dir, "play", "Salt"]) as terminal:
        yield terminal


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder.path, *folder.path.iterdir())}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def both_have(terminal, game, fear):
    terminal.send("\x1b")
    terminal.wait_until(
        lambda: f" {fear}/12" in terminal.text and " r roll " in terminal.text, f"Fear at {fear}"
    )
    return game.folder.journal().table.fear == fear


def set_fear(terminal, fear):
    terminal.send(f":fear {fear}\r")
    terminal.wait_for(f" {fear}/12")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk(apocrypha):
    import resource

    with playing(apocrypha) as terminal:
        terminal.wait_for("Next roll")
        set_fear(terminal, 3)
        pid, size = terminal.process.pid, apocrypha.folder.session_path(1).stat().st_size
        usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size + 40, usual[1]))
        terminal.send(":fear 9\r")
        terminal.wait_for("Not saved, so not done")
        assert both_have(terminal, apocrypha, 3)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
        set_fear(terminal, 5)
    assert apocrypha.folder.journal().table.fear == 5


@pytest.mark.slow
@permissions
def test_a_folder_that_turns_read_only(apocrypha):
    with playing(apocrypha, BOUND) as terminal:
        terminal.wait_for("Next roll")
        for line in ("fear 9", "session start"):
            with read_only(apocrypha.folder):
                terminal.send(f":{line}\r")
                terminal.wait_for("Not saved, so not done")
                terminal.wait_for("denied")
                assert both_have(terminal, apocrypha, 1)
        set_fear(terminal, 5)
    table = apocrypha.folder.journal().table
    assert (table.session, table.fear) == (1, 5)


@permissions
def test_a_folder_that_is_read_only_from_the_start(apocrypha):
    with read_only(apocrypha.folder), playing(apocrypha, BOUND) as terminal:
        assert terminal.wait() == 1
        assert "(permission denied)" in "".join(terminal.lines)


@pytest.mark.slow
def test_a_session_file_replaced_by_an_older_copy(apocrypha):
    path = apocrypha.folder.session_path(1)
    older = path.read_bytes()
    with playing(apocrypha) as terminal:
        terminal.wait_for("Next roll")
        set_fear(terminal, 3)
        write_whole(path, older)
        terminal.send("r")
        terminal.wait_for("changed outside the app")
        assert both_have(terminal, apocrypha, 1)
        set_fear(terminal, 5)
    assert [entry.kind for entry in apocrypha.folder.journal().entries[2:]] == ["fear"]
