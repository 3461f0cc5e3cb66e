"""A kill at each file operation of the commands that write more than one entry or one file."""

import os
import shutil
import signal
import sys
from datetime import datetime
from itertools import count

import pytest

from apocrypha_tui.cli import main
from apocrypha_tui.features.notebook.rules.players_copies import revealed_cards
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.checking.check import examine
from apocrypha_tui.storage.unsynced_folders import records_dir
from apocrypha_tui.storage.upgrade.formats import FORMAT
from apocrypha_tui.wiring import GAMES
from tests.storage.upgrade.earlier_formats import SAVED, copy_into
from tests.support import WINDOWS

pytestmark = [pytest.mark.long, pytest.mark.skipif(WINDOWS, reason="Windows cannot fork")]
OPERATIONS = {"open", "mkdir", "write", "flush", "fsync", "replace", "rename", "unlink", "rmdir"}


def is_file_operation(function):
    """Texts and times have a `replace` too."""
    owner = getattr(function, "__self__", None)
    return function.__name__ in OPERATIONS and not isinstance(owner, str | bytes | datetime)


def killed_at(step, argv):
    """Run the command line in a child that is killed before its `step`th file operation."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    steps, status = count(1), 1

    def watch(_frame, event, function):
        if event == "c_call" and is_file_operation(function) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.setprofile(watch)
        status = main(argv)
    finally:
        os._exit(status)


def outcomes(library, *args):
    """A copy of the library as each kill leaves it, and last as the whole command does."""
    for step in count():
        copy = CampaignLibrary(GAMES, library.data_dir.with_name(f"killed-{step}"))
        shutil.copytree(library.data_dir, copy.data_dir)
        # Each copy is on a computer of its own, or each would read the records of all before it.
        shutil.rmtree(records_dir(), ignore_errors=True)
        argv = ["--data-dir", str(copy.data_dir), *map(str, args)]
        if step == 0:
            # Once in this process, so that no child spends its steps on imports.
            assert main(argv) == 0
            continue
        killed = killed_at(step, argv)
        assert [fault for item in copy.everything() for fault in examine(item, GAMES).faults] == []
        yield copy
        if not killed:
            return


def play_on(library, name):
    with Campaign(library.find(name), library) as campaign:
        table = campaign.bus.table
        campaign.send("session start")
    assert library.find(name).latest() == table.session + 1
    return table


def test_a_session_has_started_or_it_has_not(apocrypha, tmp_path):
    (script := tmp_path / "script").write_text("session start")
    tables = [play_on(s, "Salt") for s in outcomes(apocrypha.library, "run", "salt", script)]
    assert all(table.characters == apocrypha.table.characters for table in tables)
    assert {table.session for table in tables} == {1, 2}


def test_a_campaign_is_there_whole_or_its_name_is_still_free(apocrypha):
    made = set()
    for library in outcomes(apocrypha.library, "new", "Pepper"):
        made.add(there := len(library.everything()) == 2)
        if not there:
            library.create("Pepper")
        assert play_on(library, "Pepper").session == 1
    assert made == {False, True}


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
def test_an_import_brings_in_everything_or_nothing(request, tmp_path, system):
    game, sheets = request.getfixturevalue(system), tmp_path / "sheets"
    library = game.library
    assert main(["--data-dir", str(library.data_dir), "export", game.folder.name, str(sheets)]) == 0
    library.create("Empty", system)
    parties = {
        len(play_on(s, "Empty").characters) for s in outcomes(library, "import", "Empty", sheets)
    }
    assert parties == {0, 2}


@pytest.mark.parametrize("line", ["retract 4", "replace 4 with hope Ode 1", "reroll Mira fear 2"])
def test_a_correction_has_happened_whole_or_not_at_all(apocrypha, tmp_path, line):
    apocrypha.do("hope Mira 3", "roll Mira Smuggler dice 3 9", "roll Ode Bell dice 9 4")
    apocrypha.campaign.close()
    (script := tmp_path / "script").write_text(line)
    tables = [play_on(s, "Salt") for s in outcomes(apocrypha.library, "run", "salt", script)]
    assert apocrypha.table != tables[-1]
    assert all(table in (apocrypha.table, tables[-1]) for table in tables)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("card rename Ann Cat", {("Ann", "Hi."), ("Cat", "Hi.")}),
        ("card remove Ann", {("Ann", "Hi."), None}),
    ],
)
def test_a_revealed_card_is_whole_in_the_notebook_or_its_trash(aprpg, tmp_path, line, wanted):
    aprpg.do('card add Ann person known "Hi." -- Secret', "card add Bo -- [[Ann]]")
    aprpg.do("card reveal Ann")
    aprpg.campaign.close()
    (script := tmp_path / "script").write_text(line)
    name, card, seen = aprpg.folder.name, aprpg.table.cards[0].id, set()
    for library in outcomes(aprpg.library, "run", name, script):
        with Campaign(library.find(name), library) as campaign:
            notebook = campaign.notebook
            shown = revealed_cards(campaign.bus.table)
            assert [each.name for each in shown.values()] in (["Ann"], [])
            seen |= {(notebook.get(c).name, each.known) for c, each in shown.items()} or {None}
            notebook.restore(card)
            assert notebook.body(card).endswith("Secret") and len(notebook.cards()) == 2
            assert [each.name for each in notebook.backlinks(card)] == ["Bo"]
    assert seen == wanted


@pytest.mark.parametrize("old", SAVED)
def test_an_upgrade_loses_neither_an_entry_nor_a_file_as_it_was(library, tmp_path, old):
    folder = copy_into(library, "aprpg", old)
    entries, seen = folder.journal().entries, set()
    originals = {path.read_bytes() for path in folder.path.glob("*.toml")}
    (script := tmp_path / "script").write_text("note -- More")
    for copy in outcomes(library, "run", "night", script):
        after = copy.find("night")
        assert after.journal().entries[: len(entries)] == entries
        assert originals <= {path.read_bytes() for path in after.path.rglob("*.toml")}
        seen.add(after.session(5).format)
        play_on(copy, "night")
        assert after.manifest_format() == FORMAT
    assert seen == {old, FORMAT}
