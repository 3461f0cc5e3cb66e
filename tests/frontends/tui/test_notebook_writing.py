"""Writing, renaming and deleting cards. Nothing that was typed is lost."""

import pytest

from apocrypha_tui.features.notebook.menus.new_card import names_in
from tests.frontends.tui.editors import edited, use_editor
from tests.frontends.tui.notebooks import card, notebook_of, text_of, write_card
from tests.frontends.tui.pilot import Screen, launcher_on
from tests.support import APP
from tests.terminal import Terminal


def test_a_new_card_takes_its_name_and_two_keys(gm):
    gm.press("JOrsolya<ctrl+s>")
    assert gm.at_table and card(gm, "Orsolya").kind == "person"


def test_the_form_keeps_what_players_get_apart_from_the_secret(aprpg_gm):
    aprpg_gm.press("JThe Weir<enter>pl<enter>It roars.<enter>A body is in it.<enter>")
    assert card(aprpg_gm, "The Weir").kind == "place"
    assert "## Known\n\nIt roars.\n\n## GM\n\nA body is in it." in text_of(aprpg_gm, "The Weir")


def test_a_name_in_a_note_becomes_a_card_that_keeps_the_note_secret(gm):
    gm.press("nMira met Orsolya Venn at the weir<enter>J<ctrl+s>")
    assert text_of(gm, "Orsolya Venn").endswith("## GM\n\nMira met Orsolya Venn at the weir\n")
    assert "New person" not in gm.press("J").screen.partition("New card")[2].partition("╰")[0]


def test_a_promise_in_a_note_becomes_a_thread(gm):
    gm.press("nWe will bring back the goose. She doubts it.<enter>J<ctrl+s>")
    assert card(gm, "We will bring back the goose").kind == "thread"
    assert "She doubts it." in text_of(gm, "We will bring back the goose")


@pytest.mark.parametrize(
    ("note", "name", "secret"),
    [
        ("We owe Samphire an eel.", "We owe Samphire an eel", "See [[Mother Samphire]]."),
        ("Wick fears Hanne Lock", "Hanne Lock", "Wick fears Hanne Lock. See [[Wick]]."),
        ("[[Wick]] fears Hanne Lock", "Hanne Lock", "[[Wick]] fears Hanne Lock"),
    ],
)
def test_a_card_made_from_a_note_links_to_those_that_it_names(gm, note, name, secret):
    write_card(gm, "Wick", "A boy.")
    gm.press(f"JMother Samphire<ctrl+s>n{note}<enter>J<ctrl+s>")
    assert text_of(gm, name).endswith(f"## GM\n\n{secret}\n")


@pytest.mark.parametrize(("key", "link"), [("r", "[[Ilka]]"), ("l", "[[Orsolya]]")])
def test_renaming_writes_to_a_vaults_other_files_only_if_the_gm_says_so(gm, tmp_path, key, link):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Orsolya.md").write_text("Keeps it.", "utf-8")
    (vault / "Weir.md").write_text("[[Orsolya]]", "utf-8")
    notebook_of(gm).link(vault)
    assert "linked from 1 vault file" in gm.press("Gorsolya<enter>r").screen
    gm.press(f"{key}<ctrl+u>Ilka<enter>")
    assert (vault / "Weir.md").read_text("utf-8") == link
    assert [each.name for each in notebook_of(gm).backlinks(card(gm, "Ilka").id)] == ["Weir"]


def test_a_name_that_is_typed_owes_nothing_to_the_latest_note(gm):
    gm.press("nwe will bring back the goose<enter>JIlka<ctrl+s>")
    assert card(gm, "Ilka").kind == "person" and "goose" not in text_of(gm, "Ilka")


def test_tab_finishes_a_link_in_the_form_and_otherwise_moves_on(salt_road):
    assert "Captain Dunnock" in salt_road.press("JIlka<enter><enter>Fears [[dunn").said
    salt_road.press("<tab>.<tab>Spies.<enter>")
    assert "Fears [[Captain Dunnock]].\n\n## GM\n\nSpies." in text_of(salt_road, "Ilka")


def test_an_empty_notebook_says_how_to_begin(gm):
    assert "No cards yet" in gm.press("G").screen


@pytest.mark.parametrize(
    ("note", "names"),
    [
        ("Suddenly they see Ilka's Boat", ["Ilka", "Boat", "Suddenly"]),
        (
            "The Grey Sisters want [[the bell|it]]. Éowyn knows.",
            ["Grey Sisters", "the bell", "Éowyn"],
        ),
        ("nothing here, and I know it", []),
    ],
)
def test_the_names_in_a_note_come_likeliest_first(note, names):
    assert names_in(note) == names


def test_a_search_that_finds_nothing_offers_the_card(gm):
    gm.press("GOrsolya<enter><ctrl+s>")
    assert card(gm, "Orsolya") and "Nothing is written yet." in gm.screen


def test_a_missing_link_leads_to_writing_its_card(gm):
    write_card(gm, "Weir", "Kept by [[Old Orsolya|the keeper]].")
    assert "the keeper?" in gm.press("Gweir<enter>").screen
    gm.press("<tab><enter><ctrl+s>")
    assert [c.name for c in notebook_of(gm).backlinks(card(gm, "Old Orsolya").id)] == ["Weir"]
    assert "Kept by the keeper." in gm.press("<left>").screen


def test_a_link_is_completed_and_escape_saves(salt_road):
    assert "Captain Dunnock" in salt_road.press("Gwick<enter>eHe fears [[dunn").lines[-1]
    salt_road.press("<tab>.<enter>And [[new one<enter><escape>")
    assert text_of(salt_road, "Wick").endswith("He fears [[Captain Dunnock]].\nAnd [[new one\n")


def test_an_edit_keeps_the_rest_of_the_file_byte_for_byte(gm):
    path = write_card(gm, "Weir", "\ufeff---\r\nmine: 1\r\n---\r\n- a\r\n\t- b\r\n")
    before = path.read_bytes()
    gm.press("Gweir<enter>eMore<ctrl+s>")
    assert path.read_bytes() == before + b"More"


def test_reverting_can_itself_be_undone(salt_road):
    before = text_of(salt_road, "Wick")
    assert "Oops" not in salt_road.press("Gwick<enter>eOops<ctrl+r>").screen
    salt_road.press("<ctrl+z><escape>")
    assert text_of(salt_road, "Wick") == before + "Oops"


def test_a_change_made_meanwhile_stays_and_so_does_the_edit(salt_road):
    path = card(salt_road.press("Gwick<enter>eMine"), "Wick").path
    path.write_text("Theirs", "utf-8")
    assert "Your text is kept" in salt_road.press("<escape>").said
    assert path.read_text("utf-8") == "Theirs"
    assert text_of(salt_road, "Wick (my version)").endswith("Mine")


def test_another_persons_action_leaves_the_edit_alone(salt_road):
    salt_road.press("Gwick<enter>eHalf a ")
    salt_road.call(salt_road.controller.campaign.send, "note -- Meanwhile")
    assert text_of(salt_road.press("thought<escape>"), "Wick").endswith("Half a thought")


@pytest.mark.slow
def test_an_edit_outlives_a_dropped_line(library):
    folder = library.install_example("apocrypha")
    with Terminal([*APP, "--data-dir", library.data_dir, "play", folder.name]) as terminal:
        terminal.wait_for("Next roll")
        terminal.send("Gwick\reHalf a thought")
        terminal.wait_for("Half a thought")
        terminal.hang_up()
        terminal.wait()
    (launcher := launcher_on(library)).open(folder)
    with Screen(launcher) as gm:
        assert "Half" not in text_of(gm, "Wick")
        assert "An edit was not saved" in gm.press("Gwick<enter>").screen
        assert text_of(gm.press("e!<escape>"), "Wick").endswith("Half a thought!")
        assert "not saved" not in gm.screen


def test_a_save_that_is_refused_keeps_the_edit_for_later(salt_road):
    path = card(salt_road.press("Gwick<enter>eMine"), "Wick").path
    path.chmod(0o444)
    assert "read-only" in salt_road.press("<escape>").said and "Editing Wick" in salt_road.screen
    assert "An edit was not saved" in salt_road.press("<escape>").screen
    assert "1 problem" in salt_road.lines[0]
    path.chmod(0o644)
    assert text_of(salt_road.press("e<escape>"), "Wick").endswith("Mine")


def test_the_gms_own_editor_changes_the_card(salt_road, monkeypatch):
    use_editor(monkeypatch, "Nine years", "Ten years")
    assert "Ten years" in edited(salt_road, "Gwick<enter>E").screen
    assert "Ten years" in text_of(salt_road, "Wick")


def test_renaming_keeps_links_whole(salt_road):
    salt_road.press("Gdunnock<enter>r<ctrl+u>Major Dunn<enter>")
    assert "─ Major Dunn ─" in salt_road.screen
    assert "[[Major Dunn]]" in text_of(salt_road, "Mother Samphire")


def test_a_deleted_card_comes_back_from_the_trash(salt_road):
    before = text_of(salt_road, "Wick")
    assert not notebook_of(salt_road.press("Gwick<enter>Xy")).find("Wick")
    assert text_of(salt_road.press("<ctrl+p>T<enter>"), "Wick") == before


def test_a_cards_kind_is_changed_by_a_menu(salt_road):
    assert card(salt_road.press("Gwick<enter>c4"), "Wick").kind == "thing"
