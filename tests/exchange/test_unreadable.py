"""A file that cannot be read is refused by file, line and cause, and nothing comes in."""

import os
import re

import pytest

from tests.exchange.files import ADVENTURE, refused, sample, saved

FAULTS = [
    ("mira.md", "Keeper (+2)", "Keeper", 7, "needs a modifier"),
    ("mira.md", "[Stress: light]", "[Stress: heavy]", 11, '"heavy" is not a kind of stress'),
    ("mira.md", "3/6", "three", 16, 'Hope should be a whole number, not "three"'),
    ("mira.md", "3/6", "2.5", 16, "whole number"),
    ("mira.md", "3/6", "3/6\nHope: 4", 17, "given again"),
    ("mira.md", "| 2 |", "| two |", 23, "whole number"),
    ("mira.md", "Owes the Tollkeeper", "sister's  keeper", 1, "two keywords are called"),
    ("mira.md", "Mira Voss", "M" * 201, 1, "at most 200 characters"),
    ("mira.md", "## Tokens", "<!-- later\n## Tokens", 15, "comment is never closed"),
    ("mira.md", "## Tokens", "```\n## Tokens", 15, "code block is never closed"),
    ("world.md", "**Stress Threshold**: 2 (one good hit)", "", 23, "has no threshold"),
    ("world.md", "**: 15", "**: tough", 7, "whole number"),
    ("world.md", "(Standard)", "(Boss)", 5, "has no tier"),
    ("world.md", "Hungry (+1)", "Hungry", 29, "needs a modifier"),
    ("world.md", "[Stress: 1]", "[Stress: some]", 10, "whole number"),
    ("world.md", "Dry, warm", "x" * 20_001, 21, "at most 20,000 characters"),
    ("world.md", "Dry, warm", "[" * 300_000, 21, "at most 20,000 characters"),
    ("adventure.md", "fear: 4", "fear: lots", 4, "whole number"),
    ("adventure.md", "fear: 4", "fear: -1", 4, "whole number"),
    ("adventure.md", "name: The", "name: Salt: The", 2, "not valid YAML"),
    ("adventure.md", "4\n---", "4", 1, "front matter is never closed"),
    ("adventure.md", "apocrypha", "daggerheart", 3, 'is for "daggerheart"'),
    ("foes.toml", "threshold = 3", "treshold = 3", 7, 'Did you mean "threshold"'),
    ("foes.toml", "threshold = 3\n", "", 3, "threshold: this is missing"),
    ("foes.toml", "cost = 1", "cost = true", 13, "should be a whole number"),
    ("foes.toml", "Salt Teeth", "tireless", 4, "two keywords are called"),
    ("foes.toml", "system =", "title =", 1, "put this under"),
    ("dell.toml", "Dell", "Dell", 1, "this is a sheet for APRPG"),
]


@pytest.mark.parametrize(("name", "old", "new", "line", "cause"), FAULTS, ids=lambda v: str(v)[:20])
def test_a_fault_is_named_by_file_line_and_cause(empty, name, old, new, line, cause):
    path = saved(empty, name, sample(name).replace(old, new))
    where, _, why = refused(empty, ADVENTURE / "history.md", path).partition(": ")
    assert (where, cause in why) == (f"{path}, line {line}", True), why


def test_lines_are_counted_as_an_editor_counts_them(empty):
    text = "\ufeff---\nname: Tam\n---\n<!--\nA remark\n-->\n\n## Tokens\nHope: x"
    assert "line 9: " in refused(empty, saved(empty, "character.md", text.replace("\n", "\r\n")))


def test_another_encoding_is_named_with_its_line(empty):
    path = saved(empty, "world.md", sample("world.md").encode("cp1252"))
    assert refused(empty, path) == f"{path}, line 3: this is not UTF-8 text. Save it as UTF-8."


def test_broken_toml_is_named_with_its_line(empty):
    path = saved(empty, "foes.toml", sample("foes.toml").replace('"minor"', '"minor'))
    reason = refused(empty, path)
    assert reason.startswith(f"{path}, line 5: this is not valid TOML")


def test_a_sheet_that_nothing_names_is_refused(empty):
    assert "has no name" in refused(empty, saved(empty, "character.md", "## Tokens\nHope: 2"))


def test_what_is_no_file_to_import_is_refused_by_name(empty, empty_aprpg, tmp_path):
    (tmp_path / "bare").mkdir()
    assert re.search(r"gone\.md \(.*file.*\): check the path", refused(empty, tmp_path / "gone.md"))
    assert "only .md and .toml" in refused(empty, saved(empty, "sheet.docx", "PK"))
    assert "the folder is empty" in refused(empty, tmp_path / "bare")
    assert "world.md: it has nothing" in refused(empty, saved(empty, "world.md", ""))
    assert "APRPG imports TOML" in refused(empty_aprpg, ADVENTURE / "characters" / "mira.md")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes in folders")
def test_a_pipe_is_no_file_to_import(empty, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.md")
    assert "only .md and .toml" in refused(empty, pipe)


def test_a_folder_of_very_many_files_is_no_adventure(empty, monkeypatch):
    monkeypatch.setattr("apocrypha_tui.exchange.importing.sources.FILE_LIMIT", 4)
    assert "at most 4 files" in refused(empty, ADVENTURE)
