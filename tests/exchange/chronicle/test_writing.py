"""Asking for a chronicle, at the command line and from the palette."""

from pathlib import Path

import pytest

from apocrypha_tui.cli import main
from tests.exchange.chronicle.pages import Page
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APOCRYPHA_PARTY

PALETTE = "<ctrl+p>chronicle<enter>"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chronicle(apocrypha, capsys):
    """Run the command while the campaign is open, and return its status and all that it said."""

    def run(*args):
        status = main(["--data-dir", str(apocrypha.library.data_dir), "chronicle", "salt", *args])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def gm(library):
    lines = [*APOCRYPHA_PARTY, "note -- First.", "session start", "note -- Second."]
    with Screen(table_with(library, "apocrypha", lines)) as screen:
        yield screen


def test_it_says_what_it_wrote_and_writes_over_its_own(apocrypha, chronicle):
    status, said = chronicle("for the group/salt")
    assert status == 0 and "1 session, 2 sheets and 0 revealed cards" in said
    apocrypha.do("note -- More.")
    assert chronicle("for the group/salt.html")[0] == 0
    assert "More." in Page(Path("for the group/salt.html"))["story"]


def test_another_file_is_written_over_only_by_force(chronicle):
    (mine := Path("mine.html")).write_text("Mine")
    status, said = chronicle("mine.html")
    assert (status, "--force" in said, mine.read_text()) == (1, True, "Mine")
    assert chronicle("mine.html", "--force")[0] == 0
    assert "Mira Voss" in Page(mine)["party"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["."], "is a folder"),
        ([""], "is a folder"),
        (["x.html", "--session", "7"], "session 7"),
        (["x.html", "--session", "0"], "session 0"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(chronicle, args, cause):
    status, said = chronicle(*args)
    assert (status, cause in said, [*Path().glob("*.html")]) == (1, True, []), said


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("not = [toml")])
def test_a_session_that_cannot_be_read_is_marked_and_the_rest_is_told(apocrypha, chronicle, harm):
    apocrypha.do("session start", "session start", "note -- Third.")
    harm(apocrypha.folder.session_path(2))
    status, said = chronicle("x.html")
    assert (status, "session-002.toml" in said) == (1, True)
    story = Page(Path("x.html"))["story"]
    assert "Session 2The record could not be read." in story and "Third." in story


@pytest.mark.parametrize(
    ("key", "name", "told"),
    [
        ("a", "salt-chronicle.html", [True, True]),
        ("s", "salt-session-2.html", [False, True]),
        ("p", "salt-session-1.html", [True, False]),
    ],
)
def test_the_palette_writes_the_whole_story_or_one_session(gm, key, name, told):
    assert "Wrote the chronicle of Salt" in gm.press(f"{PALETTE}{key}<enter>").screen
    story = Page(Path(name))["story"]
    assert ["First." in story, "Second." in story] == told


@pytest.mark.parametrize(("key", "kept"), [("<enter>", True), ("y", False)])
def test_the_palette_asks_before_it_writes_over_another_file(gm, key, kept):
    (mine := Path("salt-chronicle.html")).write_text("Mine")
    assert "Another file is in the way" in gm.press(f"{PALETTE}a<enter>").screen
    gm.press(key)
    assert (mine.read_text("utf-8") == "Mine") == kept
