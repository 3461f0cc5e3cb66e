"""Apocrypha's keys when several characters have rolled, or are called on to."""

from tests.games.play import CRAB


def roll_of(gm, who):
    return gm.controller.table.roll_of(who)


def test_e_and_the_hope_menu_reroll_for_the_selected_character(gm):
    gm.do("hope Mira 2", "roll Mira dice 2 9", "roll Ode dice 3 8")
    gm.press("1e")
    assert "Mira Voss's roll" in gm.screen and "67% to succeed" in gm.screen
    gm.press("hhf")
    assert (roll_of(gm, 1).spent, roll_of(gm, 2).spent) == (2, 0)


def test_the_banner_counts_only_the_hope_held_before_the_roll(gm):
    gm.do("hope Mira 0", "roll Mira dice 2 9", "hope Mira 3", "roll Ode dice 3 8")
    gm.press("1")
    assert "No reroll: it costs 1 Hope held before the roll" in gm.screen


def test_a_late_reroll_is_offered_while_some_face_could_stand(gm):
    gm.do("fear 0", "roll Mira dice 2 9", "complicate")
    gm.press("1eF10<enter>")
    assert roll_of(gm, 1).dice == (2, 10)


def test_a_modifier_shows_in_the_odds_before_the_roll(gm):
    gm.press("jM+1 rope<enter>")
    assert "+1 rope" in gm.screen and "62% success" in gm.screen
    assert any("Sister's Keeper" in line and "62%" in line for line in gm.lines)
    gm.press("Ktr")
    assert (roll_of(gm, 1).modifier, roll_of(gm, 1).reason) == (2, "rope")
    assert (gm.pc("Mira").hope, gm.controller.table.fear) == (1, 1)


def test_e_adjusts_a_roll_and_says_that_it_was_not_a_blow(gm):
    gm.do(CRAB, "roll Mira at Crab dice 12 9", "roll Ode dice 3 8")
    gm.press("1enem-2 mud<enter>")
    assert (gm.foe("Crab").hurt, roll_of(gm, 1).total) == (0, 19)


def test_the_next_roll_is_on_the_calls_terms_until_the_gm_changes_them(gm):
    gm.do(CRAB, "foe edit Crab threshold 9", "call all vs 17 at Crab -- Or it bites.")
    assert all(words in gm.screen for words in ("Hard 17", "at Crab", "Or it bites."))
    gm.press("1+r2t0r")
    assert [(roll_of(gm, who).difficulty, roll_of(gm, who).target) for who in (1, 2)] == [
        (18, "Crab"),
        (14, ""),
    ]


def test_a_difficulty_of_zero_can_be_typed(gm):
    gm.press("v0<enter>")
    assert "100% success" in gm.screen
    gm.press("r")
    assert roll_of(gm, 1).difficulty == 0
