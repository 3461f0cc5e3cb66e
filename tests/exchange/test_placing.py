"""Where imported prose goes, and what an export gives back."""

import pytest

from apocrypha_tui.core.model import replace
from apocrypha_tui.features.story.state import Lore
from apocrypha_tui.markdown import outline
from tests.exchange.files import contents, export, import_into, refused, sample, saved, tried


def public(table):
    return repr((table.characters, table.lore and (table.lore.premise, table.lore.history)))


@pytest.mark.parametrize("name", ["adventure.md", "history.md", "mira.md"])
@pytest.mark.parametrize("title", ["## Session 3: GM notes", "## Loose ends", "### Who did it"])
def test_a_section_that_cannot_be_placed_stays_with_the_gm_until_it_is_marked(empty, name, title):
    table, report = tried(empty, name, f"{sample(name)}\n{title}\nZZ")
    assert "ZZ" not in public(table) and "ZZ" in repr(table.lore.world)
    assert "To publish it, add (public) to its title" in report
    assert "ZZ" in public(tried(empty, name, f"{sample(name)}\n{title} (public)\nZZ")[0])


@pytest.mark.parametrize(
    "secret",
    [
        "# Session 3 – GM notes\nZZ",
        "%%\n\nZZ\n\n## Session 8\nZZ\n%%",
        "> [!secret] The truth\n> ZZ\n>\n> ZZ",
        "They met the duke. (GM: ZZ)",
        "GM: ZZ",
        "<details><summary>Later</summary>\n\nZZ\n\n</details>",
    ],
)
def test_an_aside_for_the_gm_stays_with_the_gm(empty, secret):
    table, _ = tried(empty, "history.md", f"## Session 2\nOpen\n\n{secret}\n\n# Session 4\nShown")
    assert "ZZ" not in public(table) and "Open" in public(table) and "Shown" in public(table)


def test_naming_the_system_does_not_make_a_file_public(empty):
    table, _ = tried(empty, "plot.md", "---\nsystem: apocrypha\n---\nZZ")
    assert table.lore == Lore(world=["ZZ"])


def with_lore(game, lore):
    def store(context):
        context.say_to_gm("Imported")
        context.table = replace(context.table, lore=lore)

    game.campaign.perform("import", store)


def test_stored_history_is_exported_whole_to_the_gm_but_not_to_players(apocrypha, empty, tmp_path):
    lore = Lore(history=["## The Flood\nOpen", "## Session 3: GM notes\nZZ", "### Later\nZZ"])
    with_lore(apocrypha, lore)
    export(apocrypha.folder, tmp_path / "players", players=True)
    shown = contents(tmp_path / "players")["history.md"]
    assert "Open" in shown and "ZZ" not in shown
    export(apocrypha.folder, tmp_path / "gm")
    import_into(empty, [tmp_path / "gm"])
    assert "\n\n".join(empty.table.lore.history) == "\n\n".join(lore.history)


def test_a_story_among_the_sheets_is_kept_as_notes(empty):
    table, report = tried(empty, "characters/story.md", "# Character Story\nShe left at dawn.")
    assert (table.characters, table.lore.world) == ((), ("# Character Story\nShe left at dawn.",))
    assert "kept as notes" in report


@pytest.mark.parametrize(
    "value", [r'"\U00110000"', r'"\UFFFFFFFF"', r'"\ud800"', r'"\0"', "[a, b]", "{a: b}"]
)
def test_front_matter_that_is_not_text_is_refused_by_file_and_line(empty, value):
    path = saved(empty, "mira.md", f"---\nsystem: apocrypha\nname: {value}\n---\n## Keywords")
    assert "mira.md, line 3: " in refused(empty, path)


def test_a_long_file_reads_the_same_a_stretch_at_a_time(monkeypatch):
    text = "\n".join(map(sample, ("world.md", "mira.md", "ode.md"))) + "\n```\na\n\n# b\n```\n"
    whole = outline.outline(outline.without_comments(text))
    for window in (2, 3, 7):
        monkeypatch.setattr(outline, "_WINDOW", window)
        assert outline.outline(outline.without_comments(text)) == whole


def test_an_export_too_big_for_one_import_is_split(apocrypha, empty, tmp_path, monkeypatch):
    monkeypatch.setattr("apocrypha_tui.exchange.pages.TYPED_FILE_LIMIT", 100)
    parts = ("premise", "world", "history")
    lore = Lore(**{part: [f"## Act {n}\nThe {part} goes on." for n in range(12)] for part in parts})
    with_lore(apocrypha, lore)
    export(apocrypha.folder, tmp_path / "out")
    assert "world_02.md" in contents(tmp_path / "out")
    import_into(empty, [tmp_path / "out"])
    assert empty.table.lore == lore


def ages(game):
    return [condition.age(game.table) for condition in game.table.characters[0].conditions]


def test_conditions_keep_their_age_in_another_campaign(aprpg, empty_aprpg, tmp_path):
    aprpg.do("condition Dell Lame physical", "session start", "session start", "scene start -- A?")
    aprpg.do("condition Dell Afraid mental", "scene end", "scene start -- B?")
    export(aprpg.folder, out := tmp_path / "out")
    import_into(empty_aprpg, [out])
    assert ages(empty_aprpg) == ages(aprpg) == ["2 sessions old", "1 scene old"]
    aprpg.do("session start")
    assert "nothing new" in refused(aprpg, out)


def test_colour_codes_hide_no_heading(empty):
    text = sample("mira.md")
    coloured = text.replace("### ", "\x1b[1;32m### ").replace("\n", "\x1b[0m\n")
    assert tried(empty, "mira.md", coloured)[0] == tried(empty, "mira.md", text)[0]


def test_a_remark_on_a_keyword_stays_on_the_sheet(empty):
    table, _ = tried(empty, "ann.md", "# Ann\n## Keywords\n### Sly (+2) since the flood")
    assert "since the flood" in table.characters[0].notes
