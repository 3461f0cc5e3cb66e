import re

import pytest
import tomli_w

from apocrypha_tui.core.rules import overlay
from apocrypha_tui.exchange.setting_file import write_setting
from apocrypha_tui.features.playbooks.rules.sheets import playbook_faults, playbook_fields
from apocrypha_tui.files import parse_toml
from apocrypha_tui.ui.dialogs import Form, Menu
from tests.application.seats.players import Seated

SHARED = """
[tracks.oxygen]
max = 6
start = 6
[tracks.credits]
[moves.jury_rig]
text = "It holds."
"""
PILOT = """
[playbooks.pilot]
name = "The Pilot"
about = "Has never lost a ship, quite."
moves = ["jury_rig"]
items = ["Flight jacket"]
tracks = { Oxygen = 4, credits = 30 }
"""
SKILLS = "skills = { strong = -1, Swift = 2, smooth = 1, sharp = 0 }\n"
ASPECTS = """aspects = [
  { name = "Ace", kind = "Trait" }, { name = "Calm", kind = "trait" },
  { name = "Vain", kind = "flaw" },
]
"""
KEYWORDS = """keywords = [
  { name = "Ace", modifier = 2, applies = "flying" }, { name = "Calm", modifier = 1 },
  { name = "Vain", modifier = 1 },
]
"""
WHOLE = {"aprpg": SKILLS + ASPECTS, "apocrypha": KEYWORDS}


@pytest.fixture(params=[*WHOLE])
def table(request, library):
    with Seated(library, request.param) as table:
        table.house_rules(SHARED + PILOT + WHOLE[request.param])
        yield table


def test_a_ready_made_character_has_the_playbooks_sheet_moves_and_gear(table):
    line = table.do("pc add Wren from pilot")
    wren = table.table.characters[-1]
    assert (wren.name, wren.concept, wren.moves) == ("Wren", "The Pilot", ("jury_rig",))
    assert [item.name for item in wren.items] == ["Flight jacket"] and "Flight jacket" in line
    assert wren.tracks == {"oxygen": 4, "credits": 30}
    parts = wren.aspects if table.system == "aprpg" else wren.keywords
    assert [part.name for part in parts] == ["Ace", "Calm", "Vain"]
    assert table.bus.journal.entries[-1].kind == "pc_add"


@pytest.mark.parametrize(
    "words", ['"Wren Hale" from "the pilot"', "Wren Hale from The Pilot", "Wren Hale FROM pil"]
)
def test_a_playbook_is_named_as_anything_else_is(table, words):
    table.do(f"pc add {words}")
    assert table.names[-1] == "Wren Hale"


def test_the_prompt_completes_from_and_the_playbooks(table):
    assert "from" in table.gm.controller.completions("pc add Wren ")[1]
    assert table.gm.controller.completions("pc add Wren from ")[1] == ['"The Pilot"']
    assert "The Pilot" in table.refused("pc add Wren from cook")


def test_a_table_with_no_playbooks_is_not_offered_any(aprpg):
    assert "no ready-made characters" in aprpg.refused("pc add Wren from pilot")


def test_a_keyword_may_still_be_called_from(apocrypha):
    apocrypha.house_rules(SHARED + PILOT + KEYWORDS)
    apocrypha.do('pc add Wren from +2 "Calm +1" "Vain +1" origin from')
    assert apocrypha.table.characters[-1].keywords[0].name == "from"


def test_the_entry_plays_again_the_same_once_its_playbook_has_gone(table):
    reload = len(table.bus.journal.entries)
    table.do("pc add Wren from pilot")
    wren = table.table.characters[-1]
    table.do(f"retract {reload}")
    assert not table.bus.rules.playbooks and table.table.characters[-1] == wren
    table.reopen()
    assert table.table.characters[-1] == wren


def test_aprpg_says_what_a_playbook_leaves_out_and_takes_it_on_the_line(aprpg):
    aprpg.house_rules('[playbooks.cook]\nskills.sharp = 2\naspects = [{name="Fed", kind="trait"}]')
    assert "Give Strong, Swift and Smooth a value" in aprpg.refused("pc add Wren from cook")
    line = "pc add Wren from cook strong 1 swift 0 smooth -1"
    assert "add trait NAME flaw NAME" in aprpg.refused(line)
    assert "their own Sharp" in aprpg.refused(f"{line} sharp 2")
    assert "+2 does not fit" in aprpg.refused("pc add Wren from cook strong 2 swift 0 smooth -1")
    assert "already an Aspect" in aprpg.refused(f"{line} trait fed flaw Nosy")
    aprpg.do(f"{line} trait Kind flaw Nosy")
    wren = aprpg.table.characters[-1]
    assert dict(wren.skills) == {"strong": 1, "swift": 0, "smooth": -1, "sharp": 2, "strange": -2}
    assert [aspect.name for aspect in wren.aspects] == ["Fed", "Kind", "Nosy"]


def test_apocrypha_says_what_a_playbook_leaves_out_and_takes_it_on_the_line(apocrypha):
    apocrypha.house_rules('[playbooks.cook]\nkeywords = [{name = "Cook", modifier = 2}]')
    assert 'add "KEYWORD +1" "KEYWORD +1"' in apocrypha.refused("pc add Wren from cook")
    apocrypha.refused('pc add Wren from cook "Calm +2" "Vain +1"')
    apocrypha.refused('pc add Wren from cook level 5 "Calm +1" "Vain +1"')
    apocrypha.do('pc add Wren from cook concept "Hungry" "Calm +1" "Vain +1"')
    wren = apocrypha.table.characters[-1]
    assert (wren.concept, [k.modifier for k in wren.keywords]) == ("Hungry", [2, 1, 1])


def test_the_gm_picks_one_and_names_it(table):
    gm = table.gm.act("new_character")
    assert "Has never lost a ship" in gm.reads()
    gm.choose("The Pilot")
    assert [field.label for field in gm.step.fields] == ["Name"]
    gm.fill(Name="Wren")
    assert table.names[-1] == "Wren"
    assert "Concept" in [f.label for f in gm.act("new_character").choose("scratch").step.fields]


def test_a_newcomer_picks_names_and_sends_in_three_steps(table):
    tam = table.newcomer().act("new_character").choose("The Pilot").fill(Name="Tam")
    assert tam.step is None
    table.do("approve")
    assert table.names[-1] == "Tam" and not tam.controller.is_newcomer


def test_a_newcomer_is_asked_only_for_what_is_left_out_even_after_a_restart(table):
    part = SKILLS if table.system == "aprpg" else 'keywords = [{ name = "Ace", modifier = 2 }]'
    table.house_rules(SHARED + PILOT + part)
    table.newcomer("phone").act("new_character").choose("The Pilot").fill(Name="Tam")
    table.reopen()
    tam, asked = table.newcomer("phone").act("new_character"), []
    tam.choose("next question")
    while isinstance(tam.step, Form):
        asked.append(tam.step.only[0].label)
        tam.fill_anything()
    assert asked in (["Trait", "Trait", "Flaw"], ["Survived", "Drive"])
    tam.choose("send it")
    table.do("approve")
    assert table.table.characters[-1].moves == ("jury_rig",)


def test_a_newcomer_whose_playbook_has_gone_picks_again(table):
    tam = table.newcomer().act("new_character").choose("The Pilot").fill(Name="Tam")
    table.house_rules("[playbooks.cook]")
    assert "has gone" in table.refused("approve")
    assert isinstance(tam.act("new_character").step, Menu) and "Cook" in tam.reads()


def test_a_newcomer_learns_no_secret_from_a_playbook(table):
    about = 'about = "Sworn to [[The Sexton]].\\n\\nSecret: a spy."\ntracks.doom = 3\n'
    table.house_rules(f"[tracks.doom]\nhidden = true\n[playbooks.a]\n{about}{WHOLE[table.system]}")
    tam = table.newcomer().act("new_character")
    seen = tam.reads() + tam.choose("A").step.fields[0].question
    seen += tam.fill(Name="Tam").act("new_character").reads()
    assert "Sworn to" in seen and not re.search("(?i)sexton|spy|doom", seen)


def test_a_track_that_play_made_smaller_starts_within_its_size(table):
    table.do("track edit Oxygen max 3", "pc add Wren from pilot")
    assert table.table.characters[-1].tracks["oxygen"] == 3


def test_a_setting_is_written_with_its_playbooks_within_a_smaller_track(table, tmp_path):
    table.do("track edit Oxygen max 3")
    write_setting(table.campaign.folder, path := tmp_path / "handed-on.toml")
    assert parse_toml(path.read_text("utf-8"), "")["playbooks"]["pilot"]["tracks"]["Oxygen"] == 3


def test_a_saved_character_keeps_a_track_of_their_own_with_its_states(aprpg):
    aprpg.do('track add Mana for Dell max 4 start 4 states "Spent Out at most 0"')
    saved = playbook_fields(aprpg.bus.game, aprpg.bus.rules, aprpg.table, aprpg.table.characters[0])
    aprpg.house_rules(tomli_w.dumps({"playbooks": {"mage": saved}}))
    aprpg.do("pc add Wren from mage")
    assert aprpg.table.characters[-1].added_tracks == aprpg.table.characters[0].added_tracks


def faults(game, text):
    rules = game.bus.game.rules_type.model_validate(overlay(game.bus.pack, parse_toml(text, "")))
    return dict(playbook_faults(game.bus.game, rules))


def test_every_fault_of_a_playbook_is_found_with_its_keys(aprpg):
    found = faults(
        aprpg,
        SHARED
        + """
        [playbooks.a]
        moves = ["jury_rigg"]
        skils = 1
        status = "dead"
        luck = 50
        skills = { strong = "much", sharp = true }
        tracks = { oxygen = "7", fuel = 1, credits = -1 }
        added_skills = { pilot = 1 }
        aspects = [{ name = "A", kind = "trait" }, { name = "a" }]
        """,
    )
    assert {place[2:] for place in found} == {
        ("moves", 0), ("skils",), ("status",), ("luck",), ("skills", "strong"), ("skills", "sharp"),
        ("tracks", "oxygen"), ("tracks", "fuel"), ("tracks", "credits"),
        ("added_skills", "pilot"), ("aspects", 1),
        ("aspects", 1, "kind"),
    }  # fmt: skip
    assert 'Did you mean "skills"' in found["playbooks", "a", "skils"]
    assert "Did you mean" not in found["playbooks", "a", "tracks", "fuel"]
    assert faults(aprpg, SHARED + PILOT) == {}


def test_a_saved_character_keeps_money_and_gear_but_no_wounds_or_notes(table):
    table.do("pc add Wren from pilot", 'pc edit Wren notes "Secret: a spy"')
    table.do("harm Wren 5" if table.system == "aprpg" else "stress Wren Ace light -- A fall.")
    game, wren = table.bus.game, table.table.characters[-1]
    saved = playbook_fields(game, table.bus.rules, table.table, wren)
    own = {"skills", "aspects"} if table.system == "aprpg" else {"keywords"}
    assert saved.keys() == {"concept", "moves", "items", "tracks", *own}
    assert saved["tracks"] == {"credits": 30} and "light'" not in str(saved)
