"""A kill before each and every file operation of starting a session, creating or importing."""

import os
import shutil
import signal
import sys
from itertools import count

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.checkup import examine
from apocrypha_tui.storage.shelf import Shelf
from tests.support import SOAK

OPERATIONS = {"open", "mkdir", "write", "flush", "fsync", "replace", "rename", "unlink", "rmdir"}


def killed_at(step, argv):
    """Run the command line in a child that is killed before its `step`th file operation."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    steps, status = count(1), 1

    def watch(_frame, event, function):
        if event == "c_call" and function.__name__ in OPERATIONS and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(watch)
        status = main(argv)
    finally:
        os._exit(status)


def outcomes(shelf, *args):
    """A copy of the shelf as each kill leaves it, and last as the whole command does."""
    for step in count(0, 1 if SOAK else 4):
        copy = Shelf(shelf.data_dir.with_name(f"killed-{step}"))
        shutil.copytree(shelf.data_dir, copy.data_dir)
        argv = ["--data-dir", str(copy.data_dir), *map(str, args)]
        if step == 0:
            # Once in this process, so that no child spends its steps on imports.
            assert main(argv) == 0
            continue
        killed = killed_at(step, argv)
        assert [fault for item in copy.everything() for fault in examine(item).faults] == []
        yield copy
        if not killed:
            return


def play_on(shelf, name):
    with Campaign(shelf.find(name), shelf.data_dir) as campaign:
        table = campaign.bus.table
        campaign.send("session start")
    assert shelf.find(name).latest() == table.session + 1
    return table


def test_a_session_has_started_or_it_has_not(apocrypha, tmp_path):
    (script := tmp_path / "script").write_text("session start")
    tables = [play_on(s, "Salt") for s in outcomes(apocrypha.shelf, "run", "salt", script)]
    assert {table.characters for table in tables} == {apocrypha.table.characters}
    assert {table.session for table in tables} == {1, 2}


def test_a_campaign_is_there_whole_or_its_name_is_still_free(apocrypha):
    made = set()
    for shelf in outcomes(apocrypha.shelf, "new", "Pepper"):
        made.add(there := len(shelf.everything()) == 2)
        if not there:
            shelf.create("Pepper")
        assert play_on(shelf, "Pepper").session == 1
    assert made == {False, True}


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_an_import_brings_in_everything_or_nothing(request, tmp_path, system):
    game, sheets = request.getfixturevalue(system), tmp_path / "sheets"
    shelf = game.shelf
    assert main(["--data-dir", str(shelf.data_dir), "export", game.folder.name, str(sheets)]) == 0
    shelf.create("Empty", system)
    parties = {
        len(play_on(s, "Empty").characters) for s in outcomes(shelf, "import", "Empty", sheets)
    }
    assert parties == {0, 2}
