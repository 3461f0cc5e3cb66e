"""The GM's own editor: how it is named, and that nothing typed in it is lost."""

import os
import sys
import tempfile

import pytest

from apocrypha_tui.frontends.tui.dialogs.external_editor import editor_command
from tests.frontends.tui.editors import edited, use_editor
from tests.support import WINDOWS


@pytest.fixture
def sheets(tmp_path, monkeypatch):
    """Lists the files that have been handed to an editor, and are still there."""
    folder = tmp_path / "Temporary Files"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return lambda: list(folder.glob("*/sheet.toml"))


def save(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def first_keyword(gm):
    return gm.pc("Mira").keywords[0].name


@pytest.mark.parametrize(
    ("setting", "command"),
    [
        (r'"C:\Program Files\ed.exe" --wait', [r"C:\Program Files\ed.exe", "--wait"]),
        ("'C:/Program Files/ed.exe' -multiInst", ["C:/Program Files/ed.exe", "-multiInst"]),
        (r"C:\O'Brien\#1\ed.exe -w", [r"C:\O'Brien\#1\ed.exe", "-w"]),
        (r'no-such-editor --dir="C:\My Notes"', ["no-such-editor", r"--dir=C:\My Notes"]),
    ],
)
def test_a_windows_editor_may_have_a_quoted_path(setting, command):
    assert editor_command(setting, windows=True) == command


@pytest.mark.parametrize("setting", ["code --wait", '"{path}" --wait', "{path}"])
def test_an_editor_that_is_a_script_starts_by_its_name_or_path(gm, sheets, monkeypatch, setting):
    script = use_editor(monkeypatch, "Smuggler", "Pilot")
    path = script.with_name("code.cmd" if WINDOWS else "code")
    start = f'"{sys.executable}" "{script}"'
    path.write_text(f"@{start} %*\n" if WINDOWS else f'#!/bin/sh\nexec {start} "$@"\n', "utf-8")
    path.chmod(0o700)
    monkeypatch.setenv("PATH", str(path.parent), prepend=os.pathsep)
    monkeypatch.setenv("VISUAL", setting.format(path=path))
    assert (first_keyword(edited(gm, "pE")), sheets()) == ("Pilot", [])


def test_an_editor_that_returns_at_once_keeps_its_file_until_it_is_read(gm, sheets, monkeypatch):
    use_editor(monkeypatch, "", "")
    assert "Nothing was changed" in edited(gm, "pE").screen
    assert "save there first" in gm.press("<enter>").screen
    (path,) = sheets()
    save(path, '"Smuggler"', '"Pilot')
    assert "That edit does not fit" in gm.press("<enter>").screen
    save(path, '"Pilot', '"Pilot"')
    assert (first_keyword(gm.press("r")), sheets()) == ("Pilot", [])


def test_a_sheet_that_is_left_as_it_was_leaves_no_file(gm, sheets, monkeypatch):
    use_editor(monkeypatch, "", "")
    before = gm.last
    assert (edited(gm, "pE").press("x").last, sheets()) == (before, [])


def test_a_sheet_saved_in_another_encoding_is_kept_to_be_saved_again(gm, sheets, monkeypatch):
    use_editor(monkeypatch, "", "")
    edited(gm, "pE")
    (path,) = sheets()
    text = path.read_text("utf-8").replace("Smuggler", "Café")
    path.write_text(text, "utf-16")
    assert "That edit does not fit" in gm.press("r").screen
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert first_keyword(gm.press("r")) == "Café"


@pytest.mark.parametrize(("answer", "keyword"), [("y", "Pilot"), ("n", "Smuggler")])
def test_what_an_editor_saved_before_it_failed_is_offered(gm, monkeypatch, answer, keyword):
    use_editor(monkeypatch, "Smuggler", "Pilot", status=1)
    assert "Use what was saved?" in edited(gm, "pE").screen
    assert first_keyword(gm.press(answer)) == keyword
