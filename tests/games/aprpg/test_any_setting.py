"""A campaign's own names, skills and pages."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS
from apocrypha_tui.storage import game_files
from apocrypha_tui.storage.settings.house_rules import read_house_rules
from tests.games.play import GHOUL
from tests.support import cli

SPACE = """
[skills.strong]
name = "Heavy Metal"
about = "Exosuits"
[skills.strange]
name = "PSI"
[[skills.added]]
Name = "Pilot"
about = "ships"
value = -1
[harm]
name = "Damage"
[stress]
name = "Heat"
about = "unwanted attention"
[luck]
name = "Plot Armour"
[experience]
name = "Cred"
[[reference]]
title = "Vacuum"
text = "Strong lungs do {not.help}."
"""
ASPECTS = "trait A trait B flaw C"


@pytest.fixture
def space(aprpg):
    aprpg.do(GHOUL)
    aprpg.house_rules(SPACE)
    return aprpg


def pages(game):
    return dict(game_files.reference(game.folder.files, game.bus.rules))


def test_the_usual_skills_are_those_of_the_pack(aprpg):
    assert aprpg.bus.rules.skills.listed == USUAL_SKILLS


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["roll Dell Heavy Metal dice 1 1"], "rolls Heavy Metal: 1 + 1 +2 = 4 FAILURE · Cred 0→1"),
        (["roll Dell strong dice 6 6"], "rolls Heavy Metal"),
        (["roll Dell pilot dice 4 4"], "rolls Pilot: 4 + 4 -1"),
        (["damage Dell 2"], "takes 2 Damage · Damage 0→2"),
        (["harm Dell 2", "plot-armour Dell wound"], "spends Plot Armour on the wound"),
        (["roll Dell sharp dice 1 1", "roll Dell sharp dice 6 6", "retract 5"], "Dell: Cred 1→0"),
        (["attack Dell psi at Ghoul damage 2 dice 4 4"], "Ghoul takes 2 Damage"),
        (["foe damage Ghoul 1"], "takes 1 Damage"),
        (["correct Dell cred 2 stress 1 pilot 3"], "Cred 0→2 · Heat 0→1 · Pilot -1→3"),
        (["correct Dell xp 5", "advance Dell skill Pilot"], "Pilot -1→+0"),
    ],
)
def test_commands_take_either_name_and_receipts_give_the_new(space, lines, said):
    assert said in space.do(*lines)


def test_the_json_keeps_its_field_names_and_the_save_opens_again(space):
    space.do("damage Dell 2")
    space.reopen()
    dell = space.pc("Dell")
    assert [*dell["skills"]] == ["strong", "swift", "smooth", "sharp", "strange", "pilot"]
    assert (dell["harm"], space.state["strange"]) == (2, "PSI")


def test_undo_takes_the_names_back(space):
    space.do("undo")
    assert "pilot" not in space.pc("Dell")["skills"]
    assert "Harm 0→1" in space.do("harm Dell 1")


def test_an_added_skills_value_joins_the_starting_values(space):
    space.do(f"pc add Wren strong -1 swift -1 smooth 0 sharp 1 psi -2 pilot 2 {ASPECTS}")
    space.do(f"pc add Jo strong 2 swift 1 smooth 0 sharp -1 {ASPECTS}")
    assert space.pc("Wren")["skills"]["pilot"] == 2
    assert [*space.pc("Jo")["skills"].values()] == [2, 1, 0, -1, -2, -1]


def test_an_added_skill_keeps_its_values_when_it_is_renamed_or_comes_back(space):
    space.do("correct Dell pilot 3")
    space.house_rules("")
    space.house_rules('[[skills.added]]\nname = "Helm"\nfirst_name = "Pilot"')
    assert "rolls Helm: 1 + 1 +3" in space.do("roll Dell helm dice 1 1")


def test_the_fifth_skill_is_still_renamed_dropped_and_kept(space):
    space.do("strange rename Tinker")
    assert space.state["strange"] == "Tinker"
    assert "already a skill" in space.refused("strange rename pilot")
    assert "is PSI" in space.do("strange drop", "strange keep")


def test_the_reference_has_the_new_names_and_the_campaigns_pages_as_written(space):
    found = pages(space)
    assert "- Heavy Metal: Exosuits." in found["Skills"] and "- Pilot: ships." in found["Skills"]
    assert "fills with unwanted attention" in found["Heat"]
    assert found.pop("Vacuum") == "Strong lungs do {not.help}."
    assert not any(usual in text for text in found.values() for usual in ("Harm", "Luck"))


def test_a_page_takes_the_place_of_one_with_its_title_in_any_game(apocrypha):
    apocrypha.house_rules('[[reference]]\ntitle = "credits"\ntext = "Us."')
    assert "Credits" not in pages(apocrypha) and pages(apocrypha)["credits"] == "Us."


def test_an_export_has_the_new_names_and_its_party_can_be_imported(space, library, tmp_path):
    space.do("correct Dell pilot 3")
    assert cli(library, "export", space.folder.name, tmp_path / "out").returncode == 0
    sheet = next((tmp_path / "out").rglob("dell.md")).read_text("utf-8")
    assert "| Pilot | +3 |" in sheet and "Plot Armour" in sheet and "Luck" not in sheet
    other = library.create("Other", "aprpg")
    (other.path / "house-rules.toml").write_text(SPACE, "utf-8")
    assert cli(library, "import", "Other", tmp_path / "out" / "party.toml").returncode == 0
    assert "Pilot +3" in cli(library, "show", "Other").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('skills.swift.name = "strong"', "two skills are called"),
        ('skills.strog.name = "Might"', 'line 1: .* Did you mean "skills.strong"'),
        ('harm.name = "Stress"', "cannot be called Stress"),
        ('luck.name = ""', "cannot be empty"),
        ('[[skills.added]]\nabout = "ships"', "name"),
        ('skills.added = [{ name = "Pilot", value = 9 }]', "above max"),
        ("skills.starting = [1, 1, 0, 0, 0, 0]", "needs 5 values"),
        ('[[reference]]\ntitle = "Bare"', "text"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_the_reason(aprpg, text, cause):
    (aprpg.folder.path / "house-rules.toml").write_text(text, "utf-8")
    with pytest.raises(Refusal, match=cause):
        read_house_rules(aprpg.folder)
