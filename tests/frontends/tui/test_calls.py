"""Calling for rolls at the GM's table, and what the players are shown of it."""

import pytest

from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.ui.events import Notice


def rolls(gm):
    return [entry.roll for entry in gm.controller.bus.journal.entries if entry.roll]


def test_the_dialog_calls_on_all_with_the_stakes_and_enter_rolls_for_them(gm):
    gm.press(";The bridge falls<enter>v17<enter>Aa<ctrl+s>")
    call = gm.controller.table.call
    assert (len(call.who), call.difficulty, call.stakes) == (2, 17, "The bridge falls")
    assert "Still to roll against 17: Mira Voss and Brother Ode" in gm.lines[1]
    assert "Mira Voss ?" in gm.screen and "? to roll" in gm.screen
    gm.press("v5<enter><enter>22")
    assert "Survived the Flood" in gm.screen
    gm.press("r")
    made = [(roll.using, roll.difficulty) for roll in rolls(gm)]
    assert made == [("Smuggler", 17), ("Survived the Flood", 17)]
    assert gm.at_table and "The call is answered" in gm.lines[1]


@pytest.mark.parametrize(("keys", "named"), [("<enter>", ["Dell"]), ("2<enter>", ["Kit"])])
def test_the_dialog_calls_on_those_ticked_or_else_the_selected(aprpg_gm, keys, named):
    aprpg_gm.press(f"A{keys}<ctrl+s>")
    assert aprpg_gm.controller.table.call.who == tuple(aprpg_gm.pc(name).id for name in named)


@pytest.mark.parametrize("called", ["", "all"])
def test_enter_withdraws_a_call_to_attack_once_no_enemy_is_left(aprpg_gm, called):
    gm = aprpg_gm.do("foe add Wolf takes 3 deals 1", "foe add Rat takes 1 deals 1")
    gm.do(f"call {called} at Wolf harm 3", "foe defeat Wolf fled")
    assert "Still to roll for 3 Harm" in gm.lines[1]
    assert "Nobody is left to attack" in gm.do("foe defeat Rat fled").lines[1]
    assert gm.press("<enter>").controller.table.call is None


def test_real_dice_are_typed_in_turn_and_the_tally_follows_an_amendment(aprpg_gm):
    gm = aprpg_gm.do("call all with swift").press("<enter>d")
    assert "Dell, Swift. The two dice:" in gm.screen
    assert "Kit, Swift. The two dice:" in gm.press("11<enter>").screen
    gm.press("66<enter>")
    assert "1 succeeded, 1 failed (Dell)" in gm.lines[1]
    assert "Dell ×*" in gm.screen and "Kit ✓*" in gm.screen
    assert "The call is answered: 2 succeeded" in gm.do("luck Dell roll").lines[1]


def test_nobody_has_the_mark_of_a_failure_in_the_calls_menu(aprpg_gm):
    gm = aprpg_gm.do("call all with swift").press("<enter>")
    assert "Roll for all 2" in gm.screen and "×" not in gm.screen
    assert "The call says what this roll is made with" in gm.press("1").said


def test_an_empty_answer_passes_someone_over_and_a_bad_one_is_asked_again(gm):
    gm.do("call all").press("<enter>d<enter>99 1<enter>")
    assert "out of range" in gm.said and not rolls(gm)
    gm.press("<ctrl+u>9 1<enter>")
    assert [roll.name for roll in rolls(gm)] == ["Brother Ode"]
    assert ": Mira Voss · 1 failed" in gm.lines[1]


def test_typed_dice_are_not_used_for_someone_who_has_rolled_meanwhile(gm):
    mira = SeatService(gm.controller).join(Seat(gm.pc("Mira").id))
    gm.do("call all").press("<enter>d5 ")
    gm.call(mira.send_line, "roll Mira Smuggler")
    gm.press("6<enter>")
    assert len(rolls(gm)) == 1 and "Mira Voss has rolled meanwhile" in gm.said


def test_r_on_a_called_character_uses_the_calls_terms_once(gm):
    gm.press("v9<enter>").do("call Mira vs 21 -- Or she falls").press("r")
    assert "vs 21" in gm.last and "Or she falls" in gm.last
    assert "vs 9" in gm.press("r").last


def test_a_declaration_can_be_rolled_for_on_its_terms_or_withdrawn(gm):
    gm.press("v19<enter>Dv5<enter><enter>r")
    assert [roll.difficulty for roll in rolls(gm)] == [19, 19]
    gm.press("D<enter>x")
    assert gm.controller.table.call is None and gm.at_table


def test_rolling_for_all_gives_the_modifier_to_the_selected_character_alone(gm):
    gm.do("call all").press("2M+2 rope<enter><enter>r")
    assert [(roll.bonus, roll.reason) for roll in rolls(gm)] == [(0, ""), (2, "rope")]
    assert gm.controller.selection.bonus == 0


def test_a_seat_is_told_when_it_is_called_and_when_it_has_had_its_roll(gm):
    service, told = SeatService(gm.controller), []
    mira, ode = (service.join(Seat(gm.pc(name).id)) for name in ("Mira", "Brother"))
    mira.events.subscribe(told.append)
    gm.do("call Ode vs 12")
    assert mira.cue().words == "Still to roll: Brother Ode"
    gm.do("call all vs 15 -- The bridge")
    assert [e.text for e in told if isinstance(e, Notice)] == ["You are called to roll against 15."]
    gm.call(mira.send_line, "roll Mira Smuggler dice 9 8")
    rest = "Still to roll: Brother Ode · 1 succeeded"
    assert mira.cue().words == f"You have had your roll: success with hope. {rest}"
    assert ode.cue().words == "You are called to roll against 15."
    room = ode.big_screen()
    assert (room.call, room.call_progress) == (
        "The GM calls for rolls against 15 — The bridge",
        rest,
    )


def test_a_call_with_no_target_is_no_blow_at_the_gms_target(aprpg_gm):
    gm = aprpg_gm.do("foe add Wolf takes 9 deals 1").press("t1").do("call all")
    gm.press("r2t1r")
    assert [roll.target for roll in rolls(gm)] == ["", "Wolf"]


@pytest.mark.parametrize("keys", ["d5 3<enter>", "r"])
def test_the_next_roll_on_a_call_is_for_the_next_who_has_yet_to_roll(gm, keys):
    gm.do('pc add Wren "A +2" "B +1" "C +1"').press("2Aa<ctrl+s>").press(keys * 3)
    assert [roll.name for roll in rolls(gm)] == ["Brother Ode", "Wren", "Mira Voss"]
    assert "The call is answered" in gm.lines[1]


def test_whoever_has_just_answered_a_call_stays_selected_until_the_next_roll(gm):
    gm.do("call all").press("d5 3<enter>e")
    assert "Mira Voss's roll" in gm.screen
    assert "Brother Ode. The Hope die" in gm.press("<escape>d").screen


def test_the_next_roll_pane_shows_who_will_roll_next_on_a_call(gm):
    gm.do("call all").press("r")
    assert gm.controller.who.name == "Mira Voss"
    assert "Brother Ode · Bell Priest" in gm.screen.split("Next roll")[1].split("Log")[0]


def test_someone_who_has_answered_a_call_rolls_again_if_they_are_selected_again(gm):
    gm.do("call all").press("r1r")
    assert [roll.name for roll in rolls(gm)] == ["Mira Voss", "Mira Voss"]


def test_a_call_on_others_selects_the_first_of_them(gm):
    gm.press("A2<enter><ctrl+s>r")
    assert [roll.name for roll in rolls(gm)] == ["Brother Ode"]


def test_rolling_for_all_is_one_step_of_undo_and_of_redo(gm):
    gm.do("roll Ode dice 3 9", "call all")
    before = gm.controller.table
    after = gm.press("<enter>r").controller.table
    assert gm.press("u").controller.table == before
    assert "Undid: the rolls of Mira Voss and Brother Ode" in gm.said
    assert gm.press("U").controller.table == after
    gm.press("uu")
    saved = gm.controller.campaign.folder.journal(1)
    assert (saved.table.call, saved.undone) == (None, {4, 5, 6})
