"""Setting up, making and amending a roll of Apocrypha, by key."""

import pytest

TOLLKEEPER = (
    'foe add Tollkeeper standard vs 15 threshold 5 "Debts +2" "Chain +1" "Patience +1" '
    'ability "Call In" 1 light ability Mend 1 heal 2'
)


def last_roll(gm):
    return gm.controller.table.last_roll


def test_r_rolls_what_is_set_up_with_no_dialog(gm):
    gm.press("r")
    roll = last_roll(gm)
    assert (roll.name, roll.using, roll.modifier, roll.difficulty) == (
        "Mira Voss",
        "Smuggler",
        2,
        14,
    )
    assert gm.at_table


def test_the_next_roll_shows_its_exact_odds(gm):
    gm.press("j")
    assert "Sister's Keeper +1 · ◂ Moderate 14 ▸" in gm.screen
    assert "54% success  Hope 25% Fear 25% crit 4%" in gm.screen


@pytest.mark.parametrize(
    ("keys", "who", "using"),
    [
        ("2", "Brother Ode", "Bell Priest"),
        ("]", "Brother Ode", "Bell Priest"),
        ("[[", "Mira Voss", "Smuggler"),
        ("<down>", "Mira Voss", "Sister's Keeper"),
        ("jj", "Mira Voss", "Owes the Tollkeeper"),
        ("<up>", "Mira Voss", ""),
        ("kk", "Mira Voss", "Owes the Tollkeeper"),
        ("j2jj1", "Mira Voss", "Sister's Keeper"),
    ],
)
def test_keys_choose_the_character_and_keyword(gm, keys, who, using):
    gm.press(keys + "r")
    assert (last_roll(gm).name, last_roll(gm).using) == (who, using)


@pytest.mark.parametrize(
    ("keys", "difficulty"),
    [
        ("<right>", 17),
        ("<left>", 10),
        ("<left><left>", 20),
        ("<right><right><right>", 10),
        ("+", 15),
        ("=-=-", 14),
        ("+<right>", 17),
        ("v23<enter>", 23),
    ],
)
def test_keys_set_the_difficulty(gm, keys, difficulty):
    gm.press(keys + "r")
    assert last_roll(gm).difficulty == difficulty


def test_a_missing_character_says_which_key_makes_one(gm):
    assert gm.press("7").said == "There is no character 7: P makes one."


@pytest.mark.parametrize("typed", ["10 4", "10,4", " 10  4 ", "10/4"])
def test_d_takes_real_dice_hope_first(gm, typed):
    gm.press(f"d{typed}<enter>")
    assert last_roll(gm).dice == (10, 4)
    assert "✓ SUCCESS WITH HOPE   Hope 10 Fear 4 +2 = 16 vs 14" in gm.screen


def test_a_face_of_13_is_refused_and_the_typing_is_kept(gm):
    gm.press("d13 4<enter>")
    assert "from 1 to 12" in gm.said
    assert "13 4" in gm.lines[-1]
    assert last_roll(gm) is None


def test_an_affordable_reroll_shows_its_odds_for_each_die(gm):
    gm.press("d2 5<enter>")
    assert "reroll for 1 Hope: Hope die 50% · Fear die 25% to succeed" in gm.screen


def test_the_hope_that_a_roll_gave_is_not_offered_for_its_reroll(gm):
    gm.do("hope Mira 0").press("d5 2<enter>")
    assert "No reroll: it costs 1 Hope held before the roll" in gm.screen
    assert "cannot pay for it" in gm.press("eh").said


def test_hope_lost_at_the_cap_does_not_hide_an_affordable_reroll(gm):
    (gm.controller.campaign.folder.path / "house-rules.toml").write_text("hope.max = 1")
    gm.press("d5 2<enter>")
    assert "reroll for 1 Hope" in gm.screen


@pytest.mark.parametrize(("keys", "kept"), [("eh", 1), ("ef", 0), ("hh", 1)])
def test_a_reroll_is_the_same_from_either_menu(gm, keys, kept):
    gm.press("d2 5<enter>" + keys)
    assert last_roll(gm).dice[kept] == (2, 5)[kept]
    assert (last_roll(gm).marks, last_roll(gm).spent) == (("reroll",), 1)


def test_a_reroll_takes_a_real_die(gm):
    gm.press("d2 5<enter>eH11<enter>")
    assert last_roll(gm).dice == (11, 5)


def test_forgo_trades_the_hope(gm):
    gm.press("d5 2<enter>egThe other door<enter>")
    assert gm.pc("Mira").hope == 1
    assert "The other door" in gm.last


def test_e_with_no_roll_says_why(gm):
    assert gm.press("e").said.startswith("No roll is open")


def test_overruling_needs_a_reason(gm):
    gm.press("d2 5<enter>O1<enter>")
    assert last_roll(gm).outcome == "failure_fear"
    gm.press("The door was ajar<enter>")
    assert last_roll(gm).outcome == "success_hope"
    assert (gm.state["fear"], gm.pc("Mira").hope) == (1, 2)


def test_stakes_go_with_one_roll_only(gm):
    gm.press(";Or it sinks<enter>")
    assert "Stakes: Or it sinks" in gm.screen
    assert gm.press("r").last.endswith("Or it sinks")
    assert "sinks" not in gm.press("r").last


def test_t_targets_sets_the_difficulty_and_forecasts(gm):
    gm.do(TOLLKEEPER).press("<left>t1")
    assert "◂ vs 15 ▸ · at Tollkeeper" in gm.screen
    assert "to defeat: 6.4 rolls, earning 3.0 Fear" in gm.screen
    gm.press("t0r")
    assert (last_roll(gm).target, last_roll(gm).difficulty) == ("", 14)


def test_a_success_stresses_the_keyword_that_the_gm_picks(gm):
    gm.do(TOLLKEEPER).press("tbd12 9<enter>")
    assert [k.stress for k in gm.foe("Tollkeeper").keywords] == [0, 2, 0]
    gm.press("e3")
    assert [k.stress for k in gm.foe("Tollkeeper").keywords] == [0, 0, 2]


def test_t_with_no_adversary_says_which_key_brings_one(gm):
    assert gm.press("t").said == "No adversary is in play: a brings one in."


def test_capital_d_declares_the_roll_to_the_players(gm):
    gm.press("<right>;Or else<enter>D")
    call = gm.controller.table.call
    assert (call.difficulty, call.stakes) == (17, "Or else")


def test_b_rolls_loose_dice_that_touch_no_pool(gm):
    before = gm.state
    assert gm.press("b2d6+1<enter>").last.startswith("Dice:")
    assert gm.state == before


def test_undo_says_what_it_undid_and_redo_brings_it_back(gm):
    gm.press("d10 4<enter>u")
    assert gm.said.startswith("Undid: Mira Voss rolls")
    assert "undone Mira Voss rolls" in gm.screen
    assert gm.pc("Mira").hope == 1
    assert gm.press("U").pc("Mira").hope == 2
