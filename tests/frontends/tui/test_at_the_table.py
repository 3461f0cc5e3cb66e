"""Digits, targets, meters and the end of a scene."""

from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.table.views.digits import NO_KEY, Digits
from apocrypha_tui.ui.events import Changed

CY = 'pc add Cy "Scout +2" "Orphan +1" "Liar +1"'
RATS = "foe add Rat takes 3 deals 1 count 3"


def selected(gm):
    return gm.controller.who.name


def target(gm):
    foe = gm.controller.state.target
    return foe and foe.name


def test_a_character_keeps_their_digit_while_others_come_and_go(gm):
    gm.do("pc bench Mira", CY)
    assert selected(gm.press("2")) == "Brother Ode" and "3 Cy" in gm.screen
    assert gm.press("1").said.startswith("Mira Voss is benched")
    gm.do("pc remove Ode", "pc return Mira")
    assert (selected(gm.press("1")), selected(gm.press("3"))) == ("Mira Voss", "Cy")
    assert selected(gm.do("undo", "undo").press("2")) == "Brother Ode"


def test_digits_are_the_same_when_the_session_is_opened_again(apocrypha):
    apocrypha.do("pc bench Mira")
    digits = Digits(apocrypha.bus.journal.opening, apocrypha.table)
    assert [digits.of_character(who.id) for who in apocrypha.table.characters] == ["1", "2"]


def test_a_tenth_adversary_gets_the_first_digit_that_falls_free(aprpg):
    aprpg.do("foe add Rat takes 3 deals 1 count 10")
    digits, tenth = Digits(aprpg.bus.journal.opening, aprpg.table), aprpg.table.foes[-1].id
    assert digits.of_foe(tenth) == NO_KEY
    aprpg.do('foe defeat "Rat 4"')
    digits.follow(aprpg.table)
    assert digits.of_foe(tenth) == "4"


def test_an_adversary_has_one_digit_in_its_pane_and_every_menu(aprpg_gm):
    gm = aprpg_gm.do("foe add Wolf takes 3 deals 1", "foe add Bear takes 3 deals 1")
    gm.do("foe defeat Wolf dead", "foe add Spy takes 1 deals 1 waiting", RATS, "foe enter Spy")
    gm.resize(120, 40)
    dell = SeatService(gm.controller).join(Seat(gm.pc("Dell").id))
    digits = {row.name: row.digit for row in dell.view().foes.rows}
    assert digits == {"Bear": "2", "Rat 1": "1", "Rat 3": "3", "Rat 2": "4", "Spy": "5"}
    for name, digit in digits.items():
        assert f"{digit} {name}" in gm.screen
        assert target(gm.press(f"t0t{digit}")) == target(gm.press(f"t0a{digit}t")) == name


def test_new_stakes_say_that_the_roll_is_still_aimed(aprpg_gm):
    gm = aprpg_gm.do(RATS).press("t2;Save the child<enter>")
    assert "still aimed at Rat 2: t changes or drops the target" in gm.said


def test_a_new_scene_drops_everyones_target(aprpg_gm):
    gm = aprpg_gm.do(RATS).press("t2")
    dell = SeatService(gm.controller).join(Seat(gm.pc("Dell").id))
    dell.toggle_target(gm.foe("Rat 1").id)
    gm.do("scene start -- Is the child safe?")
    assert (target(gm), dell.selection.target) == (None, None)
    assert "no longer aimed at Rat 2" in gm.said


def test_ending_a_scene_asks_what_became_of_its_adversaries_and_its_fight(aprpg_gm):
    gm = aprpg_gm.do("scene start -- Who wins?", RATS, "combat start")
    assert "What became of the rest?" in gm.press("oeWe do<enter>").screen
    gm.press("2d").press("df").press("<down><enter>")
    assert [foe.manner for foe in gm.controller.table.foes] == ["fled", "dead", "fled"]
    assert gm.controller.table.combat is None and gm.at_table


def test_an_empty_scene_ends_without_a_question(gm):
    assert gm.do("scene start -- Who?").press("oeNobody<enter>").at_table
    assert gm.controller.cue() is None


def test_a_scene_ended_by_command_leaves_the_question_to_the_cue(aprpg_gm):
    gm = aprpg_gm.do("scene start -- Who wins?", RATS, "scene end -- Nobody")
    assert gm.at_table and "The scene is over" in gm.lines[1]
    gm.press("<enter>k")
    assert gm.controller.cue() is None and len(gm.controller.state.foes_in_play) == 3


def test_marks_that_can_be_counted_are_never_scaled(gm):
    gm.do('foe add Hag major vs 14 threshold 8 "Claws +1" "Tide +2" "Old +1"')
    gm.do("foe edit Hag threshold 8", "foe stress Hag Claws deep", "foe stress Hag Tide deep")
    stress = gm.foe("Hag").hurt
    assert f"{'■' * stress}{'□' * (8 - stress)} {stress}/8" in gm.screen
    line = next(line for line in gm.do("foe edit Hag threshold 30").lines if "/30 " in line)
    assert "░" in line and "□" not in line


def test_overkill_shows_as_a_full_meter(aprpg_gm):
    gm = aprpg_gm.do("foe add Wolf takes 3 deals 1", "foe harm Wolf 9", "foe heal Wolf 2")
    gm.do("foe enter Wolf")
    assert "■□□ 1/3" in gm.screen


def test_conditions_and_clocks_that_do_not_fit_get_a_mark_and_a_key(aprpg_gm):
    gm = aprpg_gm.do(*(f"condition Dell {name} physical 1" for name in ("Cut", "Lame", "Singed")))
    gm.do(*(f"clock add {name} 4" for name in ("Dawn", "Tide", "Alarm", "Fire", "Flood")))
    assert "Singed physical" not in gm.screen and " i 2 more" in gm.screen
    assert "Clocks ↓" in gm.screen and "w all" in gm.screen
    assert "Singed" in gm.press("i").screen
    assert "Tick Flood" in gm.press("<escape>w").screen


def test_the_cue_offers_a_second_waiting_level_up(aprpg_gm):
    gm = aprpg_gm.do("correct Dell xp 5", "correct Kit xp 5")
    assert "level-up: Dell and Kit" in gm.lines[1]
    gm.press("<enter><enter><enter>")
    assert "level-up: Kit" in gm.lines[1]
    gm.press("<enter><enter><enter>")
    assert (gm.pc("Dell").level, gm.pc("Kit").level, gm.controller.cue()) == (2, 2, None)


def test_a_seat_is_drawn_again_when_the_gm_changes_its_harm(aprpg_gm):
    gm, heard = aprpg_gm.do(RATS).press("1t1"), []
    dell = SeatService(gm.controller).join(Seat(gm.pc("Dell").id))
    dell.events.subscribe(heard.append)
    gm.press("<right>")
    assert (heard, dell.selection.damage) == ([Changed()], {gm.pc("Dell").id: 2})
