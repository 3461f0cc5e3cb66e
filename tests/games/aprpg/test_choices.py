"""APRPG's choices and views, for the GM and for a seat, with no terminal."""

import pytest

from apocrypha_tui.application.action_lists import gm_actions
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.actions import seat_actions
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.games.aprpg.rules.amendments import Invoke, PickOption
from apocrypha_tui.games.aprpg.rules.aspects import NewAspect
from apocrypha_tui.games.aprpg.rules.corrections import CorrectSheet
from apocrypha_tui.games.aprpg.rules.experience import EndSession, LevelUp
from apocrypha_tui.games.aprpg.rules.new_character import AddCharacter
from apocrypha_tui.games.aprpg.rules.rolls import Attack, RollSkill
from apocrypha_tui.games.aprpg.rules.skills import ChangeFifthSkill
from apocrypha_tui.games.aprpg.rules.wounds import Endure
from apocrypha_tui.ui.dialogs import Form, Menu
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.wiring import GAMES
from tests.games.play import GHOUL

DELL, KIT, FOE = 1, 2, 3


@pytest.fixture
def gm(aprpg):
    aprpg.do(GHOUL)
    return GmController(GAMES["aprpg"], aprpg.campaign)


@pytest.fixture
def dell(gm):
    return SeatService(gm).join(Seat(DELL))


def act(actor, name):
    actor.mark_seen()
    actions = gm_actions if actor.is_gm else seat_actions
    return next(action for action in actions(actor.plugin) if action.name == name).run(actor)


def choose(menu, key):
    return menu.choices[menu.keys.index(key)].run()


def offers(menu):
    """Each command in a menu or beneath it, with how it is put."""
    found = {}
    for choice in menu.choices:
        if choice.command:
            found[repr(choice.command)] = choice.label, choice.price, choice.why_not
        elif not choice.why_not and isinstance(below := choice.run(), Menu):
            found |= offers(below)
    return found


def recorded(game):
    return game.bus.command_of(game.bus.journal.entries[-1])


@pytest.mark.parametrize(
    ("script", "action", "count"),
    [
        (["attack Dell strong at Ghoul dice 6 6"], "amend", 10),
        (["roll Dell sharp dice 1 1"], "amend", 4),
        (["roll Dell sharp dice 1 1"], "invoke", 6),
        ([], "invoke", 3),
        (["condition Dell Limp physical 2", "correct Dell xp 5 stress 1"], "level_up", 13),
    ],
)
def test_the_gm_and_a_seat_get_the_same_choices(aprpg, gm, dell, script, action, count):
    aprpg.do(*script)
    own = offers(act(dell, action))
    assert len(own) == count
    assert own.items() <= offers(act(gm, action)).items()


def test_the_gm_and_a_seat_get_the_same_answers_to_a_wound(aprpg, gm, dell):
    aprpg.do("harm Dell 5", "condition Dell Limp physical 2")
    for_gm = offers(act(gm, "amend"))
    assert len(for_gm) == 3
    assert for_gm.items() <= offers(act(dell, "amend")).items()


def test_the_gm_is_not_offered_stress_for_an_unstable_that_came_earlier(aprpg, gm):
    aprpg.do("harm Dell 5", "harm Dell 1")
    assert [choice.label for choice in act(gm, "amend").choices] == ["Luck: cancel the wound"]


def test_the_gm_chooses_by_letter_and_a_seat_by_number(aprpg, gm, dell):
    aprpg.do("attack Dell strong at Ghoul dice 6 6")
    assert act(gm, "amend").keys == [*"vgaf1lwiomn"]
    assert act(dell, "amend").keys == [*"123456789", ""]


def test_a_preview_does_not_tell_a_player_what_would_defeat_an_enemy(aprpg, gm, dell):
    aprpg.do("foe harm Ghoul 1", "attack Dell strong at Ghoul dice 6 6")
    assert "DEFEATED" in act(gm, "amend").choices[0].preview
    assert act(dell, "amend").choices[0].preview == ""


def test_a_seat_is_offered_nothing_for_another_characters_wound(aprpg, dell):
    aprpg.do("harm Kit 2")
    assert dell.view().amendments == ()
    with pytest.raises(Refusal, match="You have not rolled"):
        act(dell, "amend")


def test_an_attack_is_recorded_with_ids_its_faces_and_its_harm(aprpg, gm):
    aprpg.do("strange rename Tinker", "attack Dell Tinker at Ghoul -- The door.")
    roll = aprpg.table.last_roll
    wanted = Attack(who=DELL, skill="strange", foe=FOE, harm=1, faces=roll.dice, text="The door.")
    assert recorded(aprpg) == wanted
    assert (roll.option, roll.using, roll.foe) == ("strange", "Tinker", FOE)


def test_the_roll_that_is_set_up_is_sent_as_a_typed_command(aprpg, gm):
    gm.select_row(1)
    gm.toggle_target(FOE)
    act(gm, "more")
    act(gm, "real_dice").answer("66")
    assert recorded(aprpg) == Attack(who=DELL, skill="swift", foe=FOE, harm=2, faces=(6, 6))
    choose(act(gm, "amend"), "1")
    assert recorded(aprpg) == PickOption(option="reveal", ally=KIT, who=DELL)
    assert (aprpg.table.last_roll.marks, aprpg.table.last_roll.ally) == (("reveal",), KIT)


def test_enduring_is_recorded_with_the_stress_that_it_cost(aprpg):
    aprpg.do("condition Dell Limp physical 3", "endure Dell")
    assert recorded(aprpg) == Endure(who=DELL, condition="Limp", severity=3)


def test_a_renamed_aspect_keeps_its_id_and_a_namesake_gets_another(aprpg, gm):
    menu = act(gm, "invoke")
    aprpg.do("aspect edit Dell Brave name Fearless", "aspect add Dell flaw Brave")
    aspects = aprpg.table.characters[0].aspects
    assert (aspects[0].id, len({aspect.id for aspect in aspects})) == ("Brave", 4)
    choose(menu, "1").answer("")
    assert aprpg.bus.journal.entries[-1].line == "Dell invokes Fearless"
    assert "stable_id" not in str(aprpg.state)


def test_a_form_keeps_its_character_whoever_is_selected_or_renamed_meanwhile(aprpg, gm):
    form = FormState(act(gm, "condition"))
    form.set(form.shown[0], "Limp")
    aprpg.do("pc rename Dell Della")
    gm.select_character(KIT)
    form.submit()
    assert [c["name"] for c in aprpg.pc("Della")["conditions"]] == ["Limp"]


def test_the_order_of_a_fight_is_the_order_of_the_ticks(aprpg, gm):
    menu = choose(act(gm, "fight"), "s")
    for key in "1121":
        choose(menu, key)
        menu = menu.refresh()
        assert menu.selected == 2
    choose(menu, "b")
    assert (aprpg.state["combat"]["order"], gm.who.id) == (["Kit", "Dell"], KIT)


def test_a_seat_cannot_say_how_much_harm_its_attack_deals(aprpg, dell):
    with pytest.raises(Refusal, match="Only the GM"):
        dell.send(Attack(who=DELL, skill="strong", foe=FOE, harm=9))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (RollSkill(who=KIT, skill="strange"), "That skill has gone"),
        (Invoke(who=KIT, aspect="Brave"), "Aspect has gone"),
        (PickOption(option="reveal"), "names the player"),
        (PickOption(option="guard", ally=KIT), "no other option"),
        (Endure(who=DELL), "no severity of its own"),
        (LevelUp(who=KIT, gain="trait", trait=NewAspect(kind="flaw", name="Sly")), "the Trait"),
        (LevelUp(who=KIT, gain="improve", part="Nosy"), "Trait has gone"),
        (CorrectSheet(who=KIT, skills={"swift": 4}), "out of range"),
        (ChangeFifthSkill(change="rename"), "its new name"),
        (AddCharacter(name="Wren", skills={"strong": 2}), "a value too"),
        (EndSession(yeses=(6,)), "no question 6"),
    ],
)
def test_a_rule_checks_a_command_that_no_parser_has_read(aprpg, command, cause):
    aprpg.do("strange drop", "correct Kit xp 5", "harm Dell 5")
    assert cause in aprpg.bus.why_not(command)


def test_what_the_table_must_not_miss_is_marked_as_an_alert(aprpg):
    aprpg.do("harm Dell 7")
    entry = aprpg.bus.journal.entries[-1]
    alerts = [line for place, line in enumerate(entry.lines) if entry.role_of(place) == "alert"]
    assert alerts == ["Dell is DYING: only the GM confirms a death", "Dell is UNSTABLE"]


def test_a_seats_attack_deals_the_harm_that_the_gm_has_set_for_it(aprpg, gm, dell):
    gm.toggle_target(FOE)
    act(gm, "more")
    act(gm, "more")
    dell.toggle_target(FOE)
    act(dell, "real_dice").answer("44")
    assert recorded(aprpg).damage == aprpg.foe("Ghoul")["harm"] == 3


def test_a_seat_rolls_on_the_calls_terms_whatever_it_has_selected(aprpg, dell):
    aprpg.do("call Dell with sharp harm 2 at Ghoul")
    assert dell.view().grid.selected == 3
    act(dell, "real_dice").answer("44")
    assert recorded(aprpg).option == "sharp" and aprpg.foe("Ghoul")["harm"] == 2


def test_a_seat_amends_its_own_roll_after_others(aprpg, dell):
    aprpg.do("roll Dell sharp dice 1 1", "roll Kit sharp dice 1 1")
    choose(act(dell, "amend"), "1")
    assert (aprpg.pc("Dell")["luck"], aprpg.pc("Kit")["luck"]) == (7, 8)


def test_a_seat_holds_its_bonus_back_for_one_roll(aprpg, dell):
    aprpg.house_rules("rulings.bonus_can_be_held = true")
    aprpg.do("correct Dell bonus 1")
    choose(act(dell, "roll_options"), "1")
    for waiting in (1, 0):
        act(dell, "roll")
        assert aprpg.pc("Dell")["next_roll"] == waiting


def corrected(aprpg, gm, line, **changes):
    """The command that an entry's form makes, with some of its fields changed."""
    aprpg.do(line)
    n = len(aprpg.bus.journal.entries)
    correction = correction_form(aprpg.bus.before_entry(n), recorded(aprpg))
    form = FormState(Form("", correction.fields, correction.build))
    for label, value in changes.items():
        form.set(next(field for field in form.shown if field.label == label), value)
    return form.submit()


@pytest.mark.parametrize(
    ("line", "changes", "meant"),
    [
        (
            "roll Dell sharp dice 1 2 -- Fall.",
            {"Who": "Kit", "Skill": "Swift", "Target": "Ghoul", "Harm": "2", "Modifier": "+1 rope"},
            "attack Kit swift at Ghoul harm 2 +1 for rope dice 1 2 -- Fall.",
        ),
        ("harm Dell 2 -- Ow.", {"Who": "Kit", "Harm": "3"}, "harm Kit 3 -- Ow."),
        ("stress all 2", {"Dell": "no"}, "stress Kit 2"),
        ("condition Dell Cut physical", {"Severity": "2"}, "condition Dell Cut physical 2"),
        ("strike Ghoul Dell", {"Who": "Kit"}, "strike Ghoul Kit"),
        ("foe harm Ghoul 1", {"Harm": "2"}, "foe harm Ghoul 2"),
    ],
)
def test_an_entry_is_corrected_in_a_form(aprpg, gm, line, changes, meant):
    assert corrected(aprpg, gm, line, **changes) == aprpg.bus.parse(split_line(meant))


def test_an_attack_that_is_corrected_to_no_target_does_not_take_the_calls(aprpg, gm):
    aprpg.do("call Dell at Ghoul")
    command = corrected(aprpg, gm, "roll Dell sharp dice 4 4", Target="(no target)")
    aprpg.do("undo")
    gm.send(command)
    assert aprpg.foe("Ghoul")["harm"] == 0
