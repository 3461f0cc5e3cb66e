"""An APRPG table, by key."""

import pytest

GHOUL = "foe add Ghoul takes 4 deals 2"


@pytest.fixture
def gm(aprpg_gm):
    return aprpg_gm


def test_creation_gives_each_value_once(gm):
    gm.press("PWren<enter><enter>-2<enter>0<enter>2<enter>-<enter><enter>")
    gm.press("Climber<enter>Any wall<enter>Kind<enter><enter>Nosy<enter><enter>")
    wren = gm.pc("Wren")
    assert dict(wren.skills) == {"strong": -2, "swift": 0, "smooth": 2, "sharp": -1, "strange": 1}
    assert [(a.kind, a.name) for a in wren.aspects] == [
        ("trait", "Climber"),
        ("trait", "Kind"),
        ("flaw", "Nosy"),
    ]
    assert wren.aspects[0].description == "Any wall"


def test_strange_is_renamed_or_dropped(gm):
    assert "Tinker" in gm.press("p5rTinker<enter>").screen
    assert gm.press("kr").controller.table.last_roll.using == "Tinker"
    gm.press("<ctrl+p>drop the skill<enter>d")
    assert "strange" not in gm.state["characters"][0]["skills"]


def test_the_grid_shows_each_skills_odds(gm):
    row = next(line for line in gm.lines if "Swift" in line)
    assert row.split()[-4:] == ["+1", "28%", "44%", "28%"]


@pytest.mark.parametrize("typed", ["12", "1 2"])
def test_a_failure_with_real_dice_gives_experience(gm, typed):
    gm.press(f"jd{typed}<enter>")
    assert "× FAILURE   1 + 2 +1 = 4" in gm.screen
    assert "■□□□□    1/5 earned" in gm.screen


@pytest.mark.parametrize("keys", ["el", "ll"])
def test_luck_is_the_same_from_either_menu(gm, keys):
    gm.press("d12<enter>" + keys)
    assert (gm.pc("Dell").luck, gm.pc("Dell").xp) == (7, 0)


def test_an_aspect_raises_the_roll_or_is_just_logged(gm):
    assert "invokes Loyal" in gm.press("I2<enter>").last
    gm.press("d12<enter>I1She stands firm<enter>")
    assert (gm.state["last_roll"]["outcome"], gm.pc("Dell").xp) == ("mixed_success", 0)


def test_harm_marks_unstable_in_the_roster_until_stabilized(gm):
    assert "UNSTABLE" in gm.press("h5").lines[2]
    assert "UNSTABLE" in gm.press("Ch3").lines[2]
    assert "UNSTABLE" not in gm.press("Cs").lines[2]
    assert gm.pc("Dell").harm == 2


def test_an_open_wound_says_what_can_be_done_about_it(gm):
    gm.press("h2xCut<enter><enter>2<enter>")
    assert "e Luck on the wound · Stress in place of Cut" in gm.screen
    gm.press("es")
    assert (gm.pc("Dell").conditions, gm.pc("Dell").stress) == ((), 2)
    gm.press("lw")
    assert (gm.pc("Dell").harm, gm.pc("Dell").luck) == (0, 7)


def test_stress_in_place_of_unstable_asks_for_its_severity(gm):
    gm.press("h5es2<enter>")
    assert (gm.pc("Dell").unstable, gm.pc("Dell").stress) == (False, 2)


def test_stress_is_marked_and_calmed(gm):
    assert "SHAKEN" in gm.press("sS4").lines[2]
    assert "SHAKEN" not in gm.press("c").lines[2]
    assert gm.press("Cc3").pc("Dell").stress == 1


def test_full_stress_offers_to_turn_a_mental_condition_into_a_flaw(gm):
    assert "can become a Flaw" in gm.press("xDread<enter>m<ctrl+s>S7").screen
    assert gm.press("C1w").pc("Dell").conditions[0].severity == 2
    gm.press("C1f<ctrl+s>")
    assert (gm.pc("Dell").conditions, gm.pc("Dell").aspects[-1].name) == ((), "Dread")


def test_the_gm_confirms_a_death(gm):
    assert "confirm the death" in gm.press("h7").screen
    assert gm.press("CDThe stairs<enter>").pc("Dell").status == "dead"


def test_several_level_ups_stop_play_until_each_is_chosen(gm):
    gm.do("correct Dell xp 4", "correct Kit xp 4").press("ox13")
    assert "+1 Experience each" in gm.screen
    assert "level-up: Dell and Kit" in gm.press("e").lines[1]
    assert "before the next roll: g opens it" in gm.press("r").said
    gm.press("<enter>s2<enter>tBold<ctrl+s>")
    assert (gm.pc("Dell").skills.swift, gm.pc("Kit").aspects[-1].name) == (2, "Bold")


@pytest.mark.parametrize(
    ("keys", "holds"),
    [
        ("i1<enter>", lambda who: who.aspects[0].improved == 1),
        ("c1", lambda who: who.conditions == ()),
        ("c2", lambda who: who.conditions[0].severity == 1),
        ("h", lambda who: who.harm == 4),
        ("r", lambda who: who.stress == 0),
        ("z", lambda who: not who.unstable),
    ],
)
def test_the_other_choices_of_a_level_up(gm, keys, holds):
    gm.do("harm Dell 5", "condition Dell Limp physical 2", "stress Dell 1", "correct Dell xp 5")
    assert holds(gm.press("g" + keys).pc("Dell"))
    assert gm.pc("Dell").xp == 0


def test_a_fight_keeps_the_order_that_the_players_chose(gm):
    gm.do(GHOUL).press("fs2<enter>")
    assert "Round 1: Kit → Dell" in gm.screen
    assert "✓Kit → Dell" in gm.press("fa").screen
    assert gm.press("f1").pc("Kit").harm == 2
    assert gm.press("fe").state["combat"] is None


def test_an_attack_exchanges_harm_and_a_waiting_bonus_is_shown(gm):
    assert "Only an attack" in gm.do(GHOUL).press("<right>").said
    gm.press("t1<right><right><left>d66<enter>e1")
    assert (gm.foe("Ghoul").harm, gm.pc("Dell").harm) == (2, 2)
    assert "+1 waits for the next roll" in gm.press("2").screen


def test_an_enemy_is_written_up_hurt_and_edited(gm):
    gm.press("anRat<enter>5<enter>0<ctrl+s>a1s3<enter>a1h1<enter>a1e<enter>6<ctrl+s>")
    rat = gm.foe("Rat")
    assert (rat.harm, rat.takes, rat.deals) == (2, 6, 0)


def test_aspects_are_gained_improved_edited_and_lost(gm):
    gm.press("pafHunted<ctrl+s>pa1i<enter>pa2e!<ctrl+s>pa3x")
    assert [a.title for a in gm.pc("Dell").aspects] == ["Brave (improved ×1)", "Loyal!", "Hunted"]


def test_any_number_is_corrected(gm):
    gm.press("p=<enter><enter>0<ctrl+s>")
    assert "DOOMED" in gm.lines[2]


def test_an_attacks_harm_is_each_characters_own(gm):
    gm.do(GHOUL, "foe add Rat takes 1 deals 0").press("1t1<right>")
    assert "◂ 1 Harm ▸" in gm.press("2").screen
    assert "◂ 2 Harm ▸" in gm.press("1t2").screen


def test_the_table_waits_for_an_option_and_then_for_the_manner_of_a_defeat(gm):
    gm.do("foe add Rat takes 1 deals 1").press("1t1d66<enter>")
    assert "Dell has earned an option" in gm.lines[1]
    assert "Say how Rat is defeated" in gm.press("<enter>a").lines[1]
    gm.press("<enter>few")
    assert (gm.foe("Rat").manner, gm.pc("Dell").harm, gm.controller.cue()) == ("fled", 0, None)


def test_stress_is_offered_for_both_a_condition_and_unstable(gm):
    gm.do("harm Dell 5", "condition Dell Limp physical").press("eu2<enter>")
    dell = gm.pc("Dell")
    assert (dell.unstable, dell.stress, len(dell.conditions)) == (False, 2, 1)


@pytest.mark.parametrize("keys", ["ll", "el", "I1<enter>"])
def test_luck_and_aspects_act_on_the_selected_character(gm, keys):
    gm.press("1d11<enter>2d11<enter>1" + keys)
    assert (gm.pc("Dell").xp, gm.pc("Kit").xp, gm.pc("Kit").luck) == (0, 1, 8)


def test_several_are_wounded_and_healed_at_once_and_each_wound_is_their_own(gm):
    gm.press("haa3")
    assert (gm.pc("Dell").harm, gm.pc("Kit").harm) == (3, 3)
    gm.press("1lwChaa2")
    assert (gm.pc("Dell").harm, gm.pc("Kit").harm, gm.pc("Kit").luck) == (0, 1, 8)


def test_the_form_says_whether_a_condition_is_part_of_the_wound(gm):
    gm.press("h3nLater<enter>xDread<tab><tab><tab>y<enter>lw")
    assert (gm.pc("Dell").harm, gm.pc("Dell").conditions) == (0, ())


def test_either_of_a_wounds_conditions_can_be_endured(gm):
    gm.do("harm Dell 1", "condition Dell Limp physical 2", "condition Dell Cut physical")
    dell = gm.press("e1").pc("Dell")
    assert (dell.stress, [held.name for held in dell.conditions]) == (2, ["Cut"])


def test_a_modifier_is_in_the_odds_before_the_roll_and_is_amended_after_it(gm):
    assert "full 58%" in gm.press("M+1 rope<enter>").screen
    assert gm.press("d12<enter>").state["last_roll"]["total"] == 6
    assert gm.press("em<ctrl+u>+2 pitons<enter>").state["last_roll"]["total"] == 7


def test_an_attack_is_declared_or_was_not_a_blow(gm):
    gm.do(GHOUL).press("t1<right>D")
    assert "at Ghoul, for 2 Harm" in gm.last
    gm.press("d44<enter>en")
    assert (gm.foe("Ghoul").harm, gm.pc("Dell").harm) == (0, 0)


def test_a_fight_does_not_outlive_its_scene_unasked(gm):
    gm.do("scene start -- Who?", "combat start", "scene end -- Them.")
    assert "End the fight" in gm.press("<enter>").screen
    assert gm.press("e").state["combat"] is None


def test_the_table_speaks_in_the_campaigns_own_names(gm):
    names = 'harm.name = "Damage"\nluck.name = "Fate"\n[[skills.added]]\nname = "Pilot"'
    (gm.controller.campaign.folder.path / "house-rules.toml").write_text(names, "utf-8")
    gm.do(GHOUL).press("t1kd11<enter>ll")
    assert "attacks with Pilot" in gm.screen and "h Damage" in gm.lines[-1]
    for keys in ("h", "e", "C", "i", "p="):
        shown = gm.press(keys).screen
        assert "Harm" not in shown and "Luck" not in shown, keys
        gm.press("<escape>")
