"""Importing and exporting from the table."""

import shutil

import pytest
from textual import events

from tests.exchange.files import ADVENTURE, contents
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import WINDOWS

IMPORT, EXPORT = "<ctrl+p>import<enter>", "<ctrl+p>export<enter>"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    shutil.copytree(ADVENTURE, tmp_path / "work" / "salt road")
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def new(library):
    with Screen(table_with(library, "apocrypha")) as screen:
        yield screen


def test_an_import_shows_its_report_and_one_key_undoes_it(new):
    new.press(f"{IMPORT}salt road<enter>")
    assert ("Imported 2 characters" in new.screen, "Read world.md" in new.screen) == (True, True)
    new.press("<enter>")
    assert (new.at_table, "Smuggler of the Salt" in new.screen) == (True, True)
    assert new.press("u").state["characters"] == []


def test_tab_completes_a_path_and_lists_the_choices(new):
    new.press(f"{IMPORT}s<tab>c<tab><tab>")
    assert (new.said, "salt road/characters/" in new.lines[-1]) == ("mira.md or ode.md", True)
    assert new.press("o<tab><enter>").pc("Brother Ode")


@pytest.mark.parametrize("dropped", ["'salt road' ", "salt\\ road", "~/../work/salt road"])
def test_a_path_may_be_written_as_a_shell_has_it(new, tmp_path, dropped):
    if WINDOWS and "\\" in dropped:
        pytest.skip("a backslash is a separator on Windows")
    (tmp_path / "home").mkdir(exist_ok=True)
    new.press(IMPORT).post(events.Paste(dropped)).press("<enter>")
    assert new.state["fear"] == 4


def test_a_refused_import_says_why_and_keeps_the_path(new, here):
    (here / "bad.md").write_text("# [/] Tam\n## Keywords\n### Runaway")
    new.press(f"{IMPORT}bad.md<enter>")
    assert (new.said.startswith("bad.md, line 3:"), "bad.md" in new.lines[-1]) == (True, True)


@pytest.mark.parametrize(("key", "hope", "foes"), [("o", 1, 2), ("r", 3, 2), ("n", 1, 0)])
def test_names_that_are_there_are_asked_about(gm, key, hope, foes):
    gm.press(f"{IMPORT}salt road<enter>")
    assert "Mira Voss and Brother Ode" in gm.screen
    gm.press(key)
    assert (gm.pc("Mira").hope, len(gm.state["foes"])) == (hope, foes)


def test_imported_prose_can_be_read_and_searched(new):
    assert "no adventure notes" in new.press("<ctrl+p>imported notes<enter>").said
    new.press(f"{IMPORT}salt road<enter><enter><ctrl+p>imported notes<enter>")
    assert "The causeway floods" in new.screen
    new.press("CAFE")
    assert ("Low Ansey drowned" in new.screen, "causeway" in new.screen) == (True, False)


def test_an_export_is_for_the_gm_or_for_the_players(gm, here):
    gm.do("secret -- Xyzzy").press(f"{EXPORT}g<enter><enter>{EXPORT}p<enter>")
    assert "Exported Salt for the players" in gm.screen
    assert "Xyzzy" in repr(contents(here / "salt-export"))
    assert "Xyzzy" not in repr(contents(here / "salt-players"))


@pytest.mark.parametrize(("key", "overwritten"), [("n", False), ("<enter>", False), ("y", True)])
def test_an_export_asks_before_it_overwrites(gm, here, key, overwritten):
    gm.press(f"{EXPORT}g<ctrl+u>salt road<enter>")
    assert "adventure.md, world.md" in gm.screen
    gm.press(key)
    assert ("Marsh" not in contents(here / "salt road")["world.md"]) == overwritten


def test_an_aprpg_table_takes_its_own_export_back(aprpg_gm):
    aprpg_gm.press(f"{EXPORT}g<enter><enter>").do("pc remove Kit")
    assert aprpg_gm.press(f"{IMPORT}night-export<enter>").pc("Kit").skills.swift == 2
