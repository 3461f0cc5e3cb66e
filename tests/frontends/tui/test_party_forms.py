"""Making, changing and growing Apocrypha's characters."""

import pytest

from tests.frontends.tui.editors import edited, use_editor

SKIP_SCOPE = "<enter>" * 4


def sheet(gm, name):
    return [(k.name, k.modifier) for k in gm.pc(name).keywords]


def test_creation_follows_the_games_questions(gm):
    gm.press("PTam<enter>A thief<enter><enter>")
    assert "What are they good at?" in gm.screen
    gm.press("Quick<enter>locks<enter>magic<enter>the docks<enter>")
    assert "What have they come through?" in gm.screen
    gm.press(f"Branded{SKIP_SCOPE}Curious{SKIP_SCOPE}")
    assert sheet(gm, "Tam") == [("Quick", 2), ("Branded", 1), ("Curious", 1)]
    assert gm.pc("Tam").concept == "A thief"
    assert "Applies: locks" in gm.screen
    assert "Not: magic" in gm.screen


def test_any_keyword_can_be_the_strong_one(gm):
    gm.press(f"PTam<enter><enter><enter>A{SKIP_SCOPE}B +2{SKIP_SCOPE}C<ctrl+s>")
    assert sheet(gm, "Tam") == [("A", 1), ("B", 2), ("C", 1)]


def test_a_character_can_join_at_a_higher_level(gm):
    gm.press(f"PTam<enter><enter>2<enter>{SKIP_SCOPE.join(['A +3', 'B', 'C', 'D +2'])}<ctrl+s>")
    assert (gm.pc("Tam").level, len(sheet(gm, "Tam"))) == (2, 4)


def test_a_refused_form_stays_open_with_what_was_typed(gm):
    gm.press(f"PMira Voss<enter><enter><enter>Alpha{SKIP_SCOPE}B{SKIP_SCOPE}C<ctrl+s>")
    assert "Mira Voss" in gm.said
    assert "Alpha" in gm.screen


def test_one_escape_does_not_throw_typing_away(gm):
    assert not gm.press("PTam<escape>").at_table
    assert gm.press("<escape>").at_table


def test_rename_and_notes(gm):
    gm.press("pe<ctrl+u>Mira Vane<enter><enter>Tall.<enter>Tired.<ctrl+s>i")
    assert gm.pc("Mira Vane").notes == "Tall.\nTired."
    assert "Tired." in gm.screen


def test_bench_and_bring_back(gm):
    assert gm.press("pb").pc("Mira").status == "benched"
    assert "1 out of play" in gm.screen
    assert gm.press("p1b").pc("Mira").status == "active"


def test_death_is_recorded_with_its_story(gm):
    gm.press("pDHolding the door<enter>")
    assert gm.pc("Mira").status == "dead"
    assert "Holding the door" in gm.last


def test_removal_asks_first(gm):
    assert len(gm.press("pXn").state["characters"]) == 2
    assert [c["name"] for c in gm.press("pXy").state["characters"]] == ["Brother Ode"]


def test_a_keyword_is_edited_retired_and_replaced(gm):
    gm.press("jpw<enter><enter>family<ctrl+s>")
    assert gm.pc("Mira").keywords[1].applies == "family"
    assert "Every place is taken" in gm.press("pf").said
    gm.press("r1She sells the boat<enter>pfTrader<ctrl+s>")
    assert sheet(gm, "Mira")[1:] == [("Owes the Tollkeeper", 1), ("Trader", 1)]


def test_the_level_is_corrected_with_a_reason(gm):
    gm.press("p=3<enter>From paper<enter>")
    assert gm.pc("Mira").level == 3
    assert gm.last.endswith("From paper")


def test_the_level_up_form_counts_its_slots(gm):
    before = gm.pc("Mira")
    assert "3 of 3 slots left" in gm.press("gThe crossing<enter>").screen
    assert "2 of 3 slots left" in gm.press("s<enter>Pilot<enter>Fence<enter>d<enter><enter>").screen
    assert "1 of 3 slots left" in gm.press("Tide Reader").screen
    gm.press("<ctrl+s>")
    assert sheet(gm, "Mira") == [
        ("Pilot", 2),
        ("Fence", 1),
        ("Sister's Keeper", 2),
        ("Owes the Tollkeeper", 1),
        ("Tide Reader", 1),
    ]
    assert "Level 2 · The crossing" in gm.press("i").screen
    assert gm.press("<escape>u").pc("Mira") == before


@pytest.mark.parametrize(
    ("first", "second", "modifiers"), [("A +1", "B", [1, 2]), ("A", "B +2", [1, 2])]
)
def test_one_half_of_a_split_takes_what_the_other_leaves(gm, first, second, modifiers):
    gm.press(f"gWhy<enter>s<enter>{first}<enter>{second}<ctrl+s>")
    assert [modifier for _, modifier in sheet(gm, "Mira")[:2]] == modifiers


def test_a_sheet_is_edited_in_the_gms_editor(gm, monkeypatch):
    use_editor(monkeypatch, "Smuggler", "Pilot")
    assert sheet(edited(gm, "iE"), "Mira")[0] == ("Pilot", 2)
    assert sheet(gm.press("<escape>u"), "Mira")[0] == ("Smuggler", 2)


def test_a_bad_edit_is_explained_and_can_be_put_right(gm, monkeypatch):
    use_editor(monkeypatch, '"Smuggler"', '"Pilot')
    assert "That edit does not fit" in edited(gm, "pE").screen
    use_editor(monkeypatch, '"Pilot', '"Pilot"')
    assert sheet(edited(gm, "e"), "Mira")[0] == ("Pilot", 2)


def test_a_missing_editor_is_named(gm, monkeypatch):
    use_editor(monkeypatch, "", "")
    monkeypatch.setenv("VISUAL", "no-such-editor")
    assert '"no-such-editor" could not be started' in edited(gm, "pE").said


def test_house_rules_open_in_the_editor_and_take_effect(gm, monkeypatch):
    use_editor(monkeypatch, "# max = 12", "max = 9")
    edited(gm, "<ctrl+p>house rules<enter>e").press("<escape>")
    assert "1/9" in gm.screen


def test_an_unfinished_character_is_told_which_keyword_is_missing(gm):
    assert gm.press("PTam<enter><enter><enter>Quick<ctrl+s>").said.endswith("under Survived.")
