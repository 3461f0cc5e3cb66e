"""What an export writes, and what it leaves alone."""

import pytest
from markdown_it import MarkdownIt

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.folder import RECORD, InTheWay
from tests.exchange.files import ADVENTURE, contents, export, import_into, refused, sheets
from tests.support import WINDOWS, Game

SHEET = '"A +2" "B +1" "C +1"'


def exported(game, out, **how):
    export(game.folder, out, **how)
    return contents(out)


def test_apocrypha_gets_the_games_own_files_and_a_journal_a_session(apocrypha, out):
    apocrypha.do("fear 7", "session start")
    files = exported(apocrypha, out)
    assert files.keys() == {
        *("adventure.md", "world.md", "history.md", RECORD),
        *("characters/mira-voss.md", "characters/brother-ode.md"),
        *("journals/session-001.md", "journals/session-002.md"),
    }
    assert files["adventure.md"].startswith("---\nname: Salt\nsystem: apocrypha\nfear: 7\n")


def test_a_sheet_has_the_games_own_layout(empty, out):
    import_into(empty, [ADVENTURE])
    lines = exported(empty, out)["characters/mira-voss.md"].splitlines()
    typed = (ADVENTURE / "characters" / "mira.md").read_text(encoding="utf-8").splitlines()
    assert [line.split() for line in lines if line] == [line.split() for line in typed]


def test_imported_prose_is_exported_again(empty, out):
    import_into(empty, [ADVENTURE])
    files = exported(empty, out)
    assert "The causeway floods" in files["adventure.md"]
    assert "## The Eel Loft\nDry, warm and watched." in files["world.md"]
    assert "nothing new" in refused(empty, out)


def test_an_acts_retrospective_is_in_the_history_once(apocrypha, out):
    apocrypha.do("act start -- Who cut the wall?", "session start", "act end -- The *Office*.")
    told = "## Act 1: Who cut the wall?\nThe \\*Office\\*.\n"
    assert exported(apocrypha, out)["history.md"] == told
    import_into(apocrypha, [out])
    assert exported(apocrypha, out)["history.md"] == told


def test_aprpg_gets_sheets_journals_and_toml(aprpg, out):
    aprpg.do("harm Dell 5", "condition Dell Limp physical 2", "strange rename Luckless")
    files = exported(aprpg, out)
    sheet = files["characters/dell.md"]
    assert {"party.toml", "characters/kit.md", "journals/session-001.md"} < files.keys()
    for words in ("**Harm**: 5 of 7 marked", "unstable", "| Luckless | -1 |", "- **Limp**: phys"):
        assert words in sheet


def test_a_journal_tells_a_session_scene_by_scene_without_what_was_undone(apocrypha, out):
    apocrypha.do("session start", "scene start -- Do they cross?", "roll Mira dice 12 9 -- Row.")
    apocrypha.do("note -- A slip", "undo", "secret -- It leaks.", "scene end -- Yes.", "fear 3")
    journal = exported(apocrypha, out)["journals/session-002.md"]
    assert [line for line in journal.splitlines() if line.startswith("#")] == [
        *("# Session 2", "## Recap", "## At the table"),
        *("## Scene 1: Do they cross?", "## After scene 1"),
    ]
    assert "21 vs 14 SUCCESS WITH HOPE\n  > Row.\n  - Hope 1→2" in journal
    assert ("Secret note *(secret)*\n  > It leaks." in journal, "slip" in journal) == (True, False)


def test_users_text_in_a_journal_stays_text(apocrypha, out):
    text = "# <b>x</b> [a](b) *c* `d` | e &amp; <!-- 1. ![f](g)"
    apocrypha.do(f"scene start -- {text}", f"note -- {text}", f'pc rename Mira "{text}"')
    tokens = MarkdownIt().parse(exported(apocrypha, out)["journals/session-001.md"])
    lines = [[c for c in t.children if c.type != "code_inline"] for t in tokens if t.children]
    told = [line for line in lines if "<b>" in "".join(c.content for c in line)]
    assert len(told) >= 4
    assert all(len(line) == 1 and text in line[0].content for line in told)


def test_names_cannot_leave_the_folder_or_take_each_others_file(empty, library, out):
    names = ["../../up", "/up", "UP!", "..", "*", "README", "con", "影の子", "𠀀" * 200]
    empty.do(*(f'pc add "{name}" {SHEET}' for name in names))
    files = [name for name in exported(empty, out) if name.startswith("characters/")]
    assert len({name.casefold() for name in files}) == len(names)
    assert {path.name for path in out.parent.iterdir()} == {"data", "home", "out"}
    with Game(library, "apocrypha", "Other") as other:
        import_into(other, [out])
        assert sheets(other.table) == sheets(empty.table)


def test_an_export_updates_its_own_files_and_removes_those_it_no_longer_needs(apocrypha, out):
    exported(apocrypha, out)
    (out / "map.png").write_text("mine")
    apocrypha.do("pc rename Mira Lise", "fear 5")
    report = [line.text for line in export(apocrypha.folder, out).report]
    files = contents(out)
    assert ("fear: 5" in files["adventure.md"], files["map.png"]) == (True, "mine")
    assert report[2:] == [
        "Removed what an earlier export left: characters/mira-voss.md",
        "Not part of this export, and left alone: map.png",
    ]


@pytest.mark.parametrize("exported_before", [False, True])
def test_a_file_of_someone_elses_is_overwritten_only_by_force(apocrypha, out, exported_before):
    exported(apocrypha, out) if exported_before else out.mkdir()
    (out / "world.md").write_text("mine")
    before = contents(out)
    apocrypha.do("fear 5")
    with pytest.raises(InTheWay, match=r"overwrite world\.md in .*--force"):
        exported(apocrypha, out)
    assert contents(out) == before
    assert exported(apocrypha, out, force=True)["world.md"] != "mine"


def test_an_edited_file_is_never_removed(apocrypha, out):
    exported(apocrypha, out)
    (out / "characters" / "mira-voss.md").write_text("mine")
    apocrypha.do("pc remove Mira")
    assert exported(apocrypha, out, force=True)["characters/mira-voss.md"] == "mine"


def test_another_campaigns_export_is_not_this_ones_to_overwrite(apocrypha, empty, out):
    before = exported(apocrypha, out)
    with pytest.raises(InTheWay):
        exported(empty, out)
    assert contents(out) == before


def test_an_edited_record_reaches_no_file_outside_the_folder(apocrypha, out):
    record = exported(apocrypha, out)[RECORD]
    (out / "world.md").rename(outside := out.with_name("outside.md"))
    (out / RECORD).write_text(record.replace('"world.md"', '"../outside.md"'), "utf-8")
    exported(apocrypha, out)
    assert outside.exists()


@pytest.mark.parametrize(
    ("obstacle", "cause"),
    [
        (lambda out: (out / "journals").write_text(""), "is a file, not a folder"),
        (lambda out: (out / "world.md").mkdir(), "is not a file"),
        pytest.param(
            lambda out: (out / "characters").symlink_to(out.parent),
            "is a link",
            marks=pytest.mark.skipif(WINDOWS, reason="only an administrator can make a link there"),
        ),
    ],
)
def test_what_cannot_be_written_is_found_before_anything_is(apocrypha, out, obstacle, cause):
    out.mkdir()
    obstacle(out)
    with pytest.raises(Refusal, match=cause):
        export(apocrypha.folder, out, force=True)
    assert len([*out.iterdir()]) == 1


def test_a_damaged_session_is_named_and_keeps_its_earlier_journal(apocrypha, out):
    apocrypha.do("session start", "session start")
    before = exported(apocrypha, out)
    apocrypha.folder.session_path(2).write_text("[")
    (reason,) = export(apocrypha.folder, out).unreadable
    assert "session-002.toml" in reason
    assert contents(out) == before
