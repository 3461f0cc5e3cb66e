import pytest

from tests.games.play import CRAB, TOLLKEEPER

QUEEN = (
    'foe add Queen major vs 18 threshold 14 "Crown +3" "Sting +2" "Wings +2" "Brood +2" '
    "ability Rally 2 summon Crab 3 ability Gloat 1"
)


def spread(game, place=0):
    foe = game.table.foes[place]
    return [keyword.stress for keyword in foe.keywords], foe.pool


def test_an_ability_can_come_back_to_a_character_whom_it_has_stressed(apocrypha):
    apocrypha.do("foe add Hag minor vs 9 threshold 2 ability Spray 0 light 3")
    apocrypha.do("ability Hag Spray Mira Smuggler Ode Bell Mira Sister")
    assert [keyword["light"] for keyword in apocrypha.pc("Mira")["keywords"]] == [1, 1, 0]


def test_an_adversary_is_defeated_at_its_threshold_and_the_gm_says_how(apocrypha):
    apocrypha.do(TOLLKEEPER, "foe stress Toll 4")
    assert not apocrypha.foe("Tollkeeper")["defeated"]
    assert "DEFEATED" in apocrypha.do("roll Mira at Toll dice 9 12")
    apocrypha.do("foe defeat Toll surrendered")
    assert apocrypha.table.foes[0].manner == "surrendered"


def test_a_roll_at_a_defeated_or_waiting_adversary_is_refused(apocrypha):
    apocrypha.do(CRAB, "foe stress Crab 2", f"{TOLLKEEPER} waiting")
    assert "already defeated" in apocrypha.refused("roll Mira at Crab")
    assert "not in play" in apocrypha.refused("roll Mira at Toll")


def test_a_minor_adversary_keeps_its_stress_as_one_pool(apocrypha):
    apocrypha.do(CRAB, "roll Mira at Crab Shell dice 9 12")
    assert spread(apocrypha) == ([0, 0], 1)


def test_stress_lowers_the_keyword_and_not_the_difficulty(apocrypha):
    apocrypha.do(TOLLKEEPER, "roll Mira at Toll Ledger dice 12 9")
    foe = apocrypha.foe("Tollkeeper")
    assert foe["keywords"][1] == {"name": "Ledger", "modifier": 1, "stress": 2, "effective": -1}
    assert foe["difficulty"] == 15


def test_stress_past_three_spills_in_sheet_order_and_then_to_the_pool(apocrypha):
    apocrypha.do(QUEEN, "foe stress Queen 4 Wings")
    assert spread(apocrypha) == ([1, 0, 3, 0], 0)
    apocrypha.do("foe stress Queen 10")
    assert spread(apocrypha) == ([3, 3, 3, 3], 2)
    assert apocrypha.foe("Queen")["defeated"]


def test_with_no_keyword_named_stress_starts_at_the_first_with_room(apocrypha):
    apocrypha.do(QUEEN, "foe stress Queen 3 Crown", "roll Mira at Queen dice 12 9")
    assert spread(apocrypha) == ([3, 2, 0, 0], 0)


def test_leaving_the_tier_warns_and_never_refuses(apocrypha):
    assert "warning" not in apocrypha.do(CRAB)
    assert "threshold 14 is outside the major tier (8-12)" in apocrypha.do(QUEEN)


def test_house_rule_an_adversary_keeps_to_its_tier(apocrypha):
    apocrypha.house_rules("rulings.tiers_are_advice = false")
    assert "threshold 14" in apocrypha.refused(QUEEN)


def test_an_abilitys_cost_covers_the_stress_it_inflicts_in_one_undo_step(apocrypha):
    apocrypha.do(TOLLKEEPER, "fear 2")
    before = apocrypha.table
    apocrypha.do("ability Toll Drown Mira Smuggler")
    assert apocrypha.table.fear == 0
    assert apocrypha.table.characters[0].keywords[0].deep == ("Tollkeeper's Drown",)
    assert "costs 1 Fear" in apocrypha.refused("ability Toll Call Mira Owes")
    apocrypha.do("undo")
    assert apocrypha.table == before


def test_an_ability_heals_its_adversary(apocrypha):
    apocrypha.do(TOLLKEEPER)
    assert "no stress to heal" in apocrypha.refused("ability Toll Mend")
    apocrypha.do("foe stress Toll 3", "ability Toll Mend")
    assert (apocrypha.foe("Tollkeeper")["stress"], apocrypha.table.fear) == (1, 0)


def test_an_ability_brings_in_prepared_minions_first_and_copies_the_rest(apocrypha):
    apocrypha.do(QUEEN, f"{CRAB} count 2 waiting", "fear 2")
    assert "Crab 1, Crab 2 and Crab 3 enter play" in apocrypha.do("ability Queen Rally")
    assert [foe.status for foe in apocrypha.table.foes] == ["in_play"] * 4


def test_an_ability_whose_minion_is_unknown_costs_nothing(apocrypha):
    apocrypha.do(QUEEN.replace("Crab", "Wumpus"), "fear 2")
    assert "prepare it" in apocrypha.refused("ability Queen Rally")


def test_healing_below_the_threshold_stands_a_defeated_adversary_up(apocrypha):
    apocrypha.do(CRAB, "foe stress Crab 3")
    assert "back in the fight" in apocrypha.do("foe heal Crab 1")


def test_changing_keywords_is_a_logged_correction_that_keeps_the_stress(apocrypha):
    apocrypha.do(TOLLKEEPER, "foe stress Toll 4")
    assert "corrected" in apocrypha.do('foe edit Toll "Ledger +3" drop Knows')
    assert spread(apocrypha) == ([1, 0], 3)


@pytest.mark.parametrize(
    ("fate", "defeated"), [("foe stress Crab 2", False), ("foe defeat Crab fled", True)]
)
def test_a_higher_threshold_revives_only_an_adversary_that_stress_defeated(
    apocrypha, fate, defeated
):
    apocrypha.do(CRAB, fate, "foe edit Crab threshold 3")
    assert apocrypha.foe("Crab")["defeated"] == defeated
