"""What each released version saved, in tests/fixtures/, opens whole in this one."""

import json
import shutil
import tomllib

import pytest

from apocrypha_tui.features.story.views.recap import recap_text
from apocrypha_tui.features.table.rules.json_and_text import state_json
from apocrypha_tui.frontends.tui.settings import load_config
from apocrypha_tui.storage.bestiary import BestiaryFile
from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.checking.check import examine
from apocrypha_tui.storage.upgrade.formats import FORMAT
from apocrypha_tui.wiring import GAMES
from tests.fixtures.beside_the_log import BESIDE_THE_LOG, at_home_in, beside_the_log
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.support import ROOT

VERSIONS = sorted(p.parent for p in (ROOT / "tests").glob("fixtures/*/states.json"))
WITH_A_NOTEBOOK = [version for version in VERSIONS if (version / BESIDE_THE_LOG).exists()]
with_a_notebook = pytest.mark.parametrize(
    "library", WITH_A_NOTEBOOK, ids=lambda path: path.name, indirect=True
)


def toml(path):
    return tomllib.loads(path.read_text("utf-8"))


def as_then(now, then):
    """`now` without the fields that have been added since `then`."""
    if isinstance(then, dict):
        return {key: as_then(now[key], value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def library(request, tmp_path):
    with at_home_in(data_dir := shutil.copytree(request.param, tmp_path / "data")):
        yield CampaignLibrary(GAMES, data_dir)


@pytest.fixture(params=GAMES)
def folder(request, library):
    return next(each for each in library.everything() if each.system == request.param)


def test_the_present_format_has_been_frozen():
    manifests = (path for version in VERSIONS for path in version.glob("*/*/campaign.toml"))
    assert FORMAT in {toml(path)["format"] for path in manifests}


def test_each_session_leaves_the_table_that_it_left_then(library, folder):
    then = json.loads((library.data_dir / "states.json").read_text("utf-8"))[folder.system]
    now = [state_json(folder.game, j.table, folder.rules(j.table)) for j in folder.journals([])]
    assert as_then(now, then) == then
    assert examine(folder, GAMES).faults == []


def test_two_computers_give_it_and_its_entries_the_same_ids(library, folder, tmp_path):
    def ids(of):
        return [of.id, *(entry.id for journal in of.journals([]) for entry in journal.entries)]

    here = ids(folder)
    there = folder.read(shutil.copytree(folder.path, tmp_path / "elsewhere"), GAMES)
    with Campaign(there, library) as campaign:
        new = campaign.send("note -- This writes the latest session in today's format.")
    assert all(here)
    assert ids(there.read_again()) == [*here, new.id]


def test_its_rolls_and_requests_have_what_todays_have(folder):
    journals = [*folder.journals([])]
    rolls = [entry.roll for journal in journals for entry in journal.entries if entry.roll]
    assert all(bool(roll.option) == bool(roll.using) for roll in rolls)
    assert all((roll.foe is not None) == bool(roll.target) for roll in rolls)
    assert {roll.held is not None for roll in rolls} == {folder.system == "apocrypha"}
    (request,) = journals[-1].table.requests
    assert request.number and request.command.kind


@pytest.mark.long
def test_every_entry_reads_as_it_was_written_and_has_its_table(folder):
    for number in folder.sessions():
        journal, written = folder.journal(number), toml(folder.session_path(number))["entry"]
        assert [(e.kind, [*e.lines], e.text, e.at) for e in journal.entries] == [
            (e["kind"], e["lines"], e.get("text", ""), e["at"]) for e in written
        ]
        assert {journal.table_after(e.n).session for e in journal.entries} == {number}


def test_it_opens_unchanged_under_its_house_rules_and_is_played_on(library, folder):
    path = folder.session_path(folder.latest())
    saved = path.read_bytes()
    with Campaign(folder, library) as campaign:
        journal, table = campaign.bus.journal, campaign.bus.table
        assert (campaign.notices, path.read_bytes()) == ([], saved)
        assert table.house and recap_text(folder, table).endswith("影の子")
        while journal.done[1:]:
            campaign.send("undo")
        assert journal.table.characters == journal.opening.characters
        while journal.redoable:
            campaign.send("redo")
        assert journal.table == table
        assert campaign.send("approve").by == table.characters[0].name


@with_a_notebook
def test_its_cards_allies_whispers_and_private_notes_read_as_they_did(library, folder):
    then = json.loads((library.data_dir / BESIDE_THE_LOG).read_text("utf-8"))[folder.system]
    now = beside_the_log(folder)
    assert all(then.values()) and then["cards"]["The Sexton"]["in_vault"]
    assert as_then(now, then) == then
    assert (now["cards"].keys(), now["revealed"]) == (then["cards"].keys(), then["revealed"])


@with_a_notebook
def test_its_notebook_is_played_on(library, folder):
    with Campaign(folder, library) as campaign:
        notebook, foes = campaign.notebook, len(campaign.bus.table.foes)
        for line in ("scene end -- She did.", "clock remove Matins", "scene start from Second"):
            campaign.send(line)
        table = campaign.bus.table
        assert (table.story.scene_question, len(table.foes)) == ("Who rang for Zoë Kész?", foes + 2)
        notebook.restore(next(c.id for c in notebook.trashed() if c.name == "Thrown Away"))
        assert "Kept in the trash." in notebook.find("Thrown Away")[0].text


def test_the_app_draws_its_table_and_searches_its_log(library, folder):
    launcher = launcher_on(library)
    launcher.open(folder)
    with Screen(launcher, (120, 40)) as app:
        assert "asks you to" in app.screen
        app.press('/"session 2 begins"').wait_for("1 of 1")


def test_its_bestiary_is_read(library, folder):
    (saved,) = toml(library.data_dir / "bestiary" / f"{folder.system}.toml")["foe"]
    entries = BestiaryFile(library.data_dir, folder).entries()
    assert as_then(next(e for e in entries if e.name == saved["name"]).plain(), saved) == saved


def test_its_config_is_read_with_every_action_that_it_names(library):
    config = load_config(path := library.data_dir / "config.toml", GAMES)
    assert (config.theme, config.keys.keys()) == ("light", toml(path)["keys"].keys())
