"""Each character has their own open roll, and the keys act on the selected character's."""

from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.ui.phrases import plain_text

MIRA_FAILS, ODE_FAILS = "roll Mira Smuggler dice 2 3", "roll Ode Bell dice 1 4"


def test_the_roster_marks_who_can_amend_until_the_scene_ends(gm):
    gm.do(MIRA_FAILS, "fear +1")
    assert "Mira Voss *" in gm.screen and "Brother Ode *" not in gm.screen
    assert "* can amend" in gm.screen
    gm.do("scene start -- What next?")
    assert "Mira Voss *" not in gm.screen and "can amend" not in gm.screen


def test_e_rerolls_the_selected_characters_roll_after_anothers(gm):
    gm.do("hope Mira 3", "hope Ode 3", MIRA_FAILS, ODE_FAILS)
    assert "Brother Ode" in gm.lines[-3] and "Mira Voss's 7:" in gm.lines[-2]
    gm.press("eH12<enter>")
    table = gm.controller.table
    assert table.roll_of(gm.pc("Mira").id).dice == (12, 3)
    assert table.roll_of(gm.pc("Brother").id).dice == (1, 4)
    assert "SUCCESS WITH HOPE" in gm.lines[-3] and "Mira Voss" in gm.lines[-3]


def test_selecting_a_character_brings_their_open_roll_to_the_banner(gm):
    gm.do(MIRA_FAILS, ODE_FAILS).press("1")
    assert "Hope 2 Fear 3" in gm.lines[-3]
    assert "Hope 1 Fear 4" in gm.press("2").lines[-3]


def test_a_key_never_acts_on_anothers_roll_and_says_how_to_reach_it(gm):
    gm.do("hope Ode 3", ODE_FAILS)
    assert "Brother Ode can amend this roll: 2 selects them" in gm.lines[-2]
    for key in "eO":
        assert "The last roll is Brother Ode's: 2 selects them" in gm.press(key).said
        assert gm.at_table
    assert "reroll" in gm.press("2ef").last


def test_an_earlier_roll_can_be_overruled(gm):
    gm.do(MIRA_FAILS, ODE_FAILS).press("O1The rope holds<enter>")
    table = gm.controller.table
    assert table.roll_of(gm.pc("Mira").id).outcome != "failure_fear"
    assert table.roll_of(gm.pc("Brother").id).outcome == "failure_fear"


def test_anothers_roll_does_not_hide_a_seats_own(gm):
    gm.do("hope Mira 3", ODE_FAILS)
    mira = SeatService(gm.controller).join(Seat(gm.pc("Mira").id))
    assert plain_text(mira.view().amendments) == "Brother Ode can still amend this roll."
    gm.do(MIRA_FAILS, ODE_FAILS)
    offered = plain_text(mira.view().amendments)
    assert offered.startswith("Your 7:") and "to succeed" in offered


def test_the_cue_reaches_each_owed_choice_the_selected_characters_first(aprpg_gm):
    gm = aprpg_gm.do("foe add Ogre takes 20 deals 1")
    gm.do("attack Dell strong at Ogre dice 6 6", "attack Kit swift at Ogre dice 6 6")
    assert "Dell has earned an option: pick it · then Kit" in gm.lines[1]
    assert "Kit has earned an option: pick it · then Dell" in gm.press("2").lines[1]
    assert "Kit picks" in gm.press("<enter><enter>").last
    assert "Dell picks" in gm.press("<enter><enter>").last
    assert "has earned" not in gm.lines[1]


def test_the_log_pane_says_what_was_retracted_or_corrected(gm):
    gm.resize(120, 40).do("note -- Wrong", "note -- Mispelt")
    n = len(gm.controller.bus.journal.entries)
    gm.do(f"retract {n - 1}", f"reword {n} -- Misspelt")
    assert "retracted Note — Wrong" in gm.screen and "Note — Misspelt (corrected)" in gm.screen
    struck = [s.text for strip in gm.strips for s in strip if s.style and s.style.strike]
    assert "Note — Wrong" in struck
    assert "(corrected)" not in gm.press("u").screen


def test_a_menu_whose_wound_is_no_longer_the_latest_opens_afresh(aprpg_gm):
    gm = aprpg_gm.do("harm Dell 4").press("e")
    gm.call(gm.controller.campaign.send, "harm Dell 1")
    gm.press("w")
    assert "the wound has changed" in gm.screen and "Harm 5→4" in gm.screen
    assert gm.pc("Dell").luck == 8
    assert (gm.press("w").pc("Dell").luck, gm.pc("Dell").harm) == (7, 4)
