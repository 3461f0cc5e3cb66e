import pytest

from tests.games.play import GHOUL

FAILURE, MIXED, FULL = (f"attack Dell sharp at Ghoul dice {d}" for d in ("3 3", "3 4", "4 6"))


@pytest.fixture
def fight(aprpg):
    """The Ghoul takes 3 and deals 2."""
    aprpg.do(GHOUL)
    return aprpg


def harm(game):
    """Dell's, then the Ghoul's."""
    return game.pc("Dell")["harm"], game.foe("Ghoul")["harm"]


def modifier(game, *lines):
    game.do(*lines)
    return game.table.last_roll.modifier


@pytest.mark.parametrize(("attack", "taken"), [(FAILURE, (2, 0)), (MIXED, (2, 1)), (FULL, (2, 1))])
def test_on_a_failure_only_the_enemy_deals_harm_and_on_any_success_both_do(fight, attack, taken):
    assert "Ghoul" in fight.do(attack)
    assert harm(fight) == taken


def test_an_attack_deals_one_harm_unless_another_amount_is_given(fight):
    fight.do("attack Dell smooth at Ghoul harm 2 dice 6 5")
    assert harm(fight) == (2, 2)


def test_an_enemy_that_cannot_fight_back_deals_nothing(fight):
    fight.do("foe edit Ghoul deals 0", FAILURE, MIXED)
    assert harm(fight) == (0, 1)
    assert "cannot fight back" in fight.refused("strike Ghoul Dell")


def test_an_enemy_given_an_opening_strikes_and_luck_can_cancel_it(fight):
    fight.do("strike Ghoul Dell")
    assert harm(fight) == (2, 0)
    fight.do("luck Dell wound")
    assert harm(fight) == (0, 0)


def test_blows_land_together_and_a_defeated_enemy_cannot_be_attacked(fight):
    fight.do(f"{MIXED} harm 3")
    assert harm(fight) == (2, 3) and fight.foe("Ghoul")["defeated"]
    assert "already defeated" in fight.refused(MIXED)
    assert "back in the fight" in fight.do("foe heal Ghoul 1")


def test_house_rule_a_full_success_takes_no_harm(fight):
    fight.house_rules("rulings.full_success_takes_harm = false")
    fight.do(FULL)
    assert harm(fight) == (0, 1)


@pytest.mark.parametrize(
    ("option", "taken"), [("vicious", (2, 2)), ("guard", (1, 1)), ("force", (2, 1))]
)
def test_a_full_success_gives_one_option(fight, option, taken):
    assert "earns a combat option" in fight.do(FULL)
    fight.do(f"pick {option}")
    assert harm(fight) == taken
    assert "already picked" in fight.refused("pick advantage")


@pytest.mark.parametrize("roll", [MIXED, "roll Dell sharp dice 6 6"])
def test_there_is_no_option_without_a_full_success_in_an_attack(fight, roll):
    fight.do(roll)
    assert "only after a full success in an attack" in fight.refused("pick guard")


def test_guard_is_worked_out_from_before_the_attack_so_a_full_track_stays_full(fight):
    fight.do("correct Dell harm 6", FULL, "pick guard")
    assert harm(fight) == (7, 1)


def test_advantage_waits_for_their_own_next_attack_and_is_then_gone(fight):
    fight.do(FULL, "pick advantage")
    assert fight.pc("Dell")["next_attack"] == 1
    assert modifier(fight, "roll Dell sharp dice 6 6") == 0
    assert modifier(fight, "attack Kit sharp at Ghoul harm 0 dice 4 4") == 0
    assert [modifier(fight, MIXED), modifier(fight, FAILURE)] == [1, 0]


def test_reveal_waits_for_another_players_next_roll_and_is_then_gone(fight):
    fight.do(FULL)
    assert "another player" in fight.refused("pick reveal Dell")
    assert "+1 waits for Kit's next roll" in fight.do("pick reveal Kit")
    assert [modifier(fight, "roll Kit sharp dice 6 6") for _ in range(2)] == [1, 0]


def test_amending_a_roll_uses_its_waiting_bonus_once_and_can_earn_another(fight):
    fight.do(FULL, "pick advantage", "attack Dell sharp at Ghoul dice 1 1", "luck Dell roll")
    assert fight.pc("Dell")["next_attack"] == 0
    fight.do("pick advantage")
    assert fight.pc("Dell")["next_attack"] == 1


def test_luck_on_a_failed_attack_takes_back_all_it_caused_and_undoes_in_one_step(fight):
    def sheet():
        dell = fight.pc("Dell")
        return [dell[key] for key in ("xp", "level_up_pending", "luck", "harm", "unstable")]

    fight.do("correct Dell xp 4 harm 3", FAILURE)
    failed = fight.table
    assert sheet() == [5, True, 8, 5, True]
    fight.do("luck Dell roll")
    # The Harm is that of the new result alone: a full success is an exchange too.
    assert (sheet(), harm(fight)) == ([4, False, 7, 5, True], (5, 1))
    assert fight.state["last_roll"]["outcome"] == "full_success"
    fight.do("pick guard")
    assert sheet() == [4, False, 7, 4, False]
    fight.reopen()
    fight.do("undo", "undo")
    assert fight.table == failed


def test_luck_on_an_attacks_wound_keeps_the_harm_that_the_attack_dealt(fight):
    fight.do(MIXED, "condition Dell Bitten physical", "luck Dell wound")
    assert harm(fight) == (0, 1)
    assert fight.pc("Dell")["conditions"] == []


def test_a_condition_given_after_an_attack_leaves_it_open_and_stays_with_its_wound(fight):
    fight.do(FAILURE, "condition Dell Bitten physical", "luck Dell roll")
    assert (harm(fight), len(fight.pc("Dell")["conditions"])) == ((2, 1), 1)


def test_a_condition_goes_with_a_wound_that_an_option_prevents(fight):
    fight.do("foe edit Ghoul deals 1", FULL, "condition Dell Bitten physical")
    assert "taken back: Bitten" in fight.do("pick guard")


def test_an_overruled_attack_gives_back_its_option(fight):
    fight.do(f"{FULL} harm 2", "pick vicious")
    assert "back in the fight" in fight.do("overrule mixed_success -- It was braced.")
    assert harm(fight) == (2, 2)


def test_the_players_choose_the_order_and_any_roll_counts_as_acting(fight):
    fight.do("combat start Kit", "roll Dell sharp dice 6 6")
    assert fight.state["combat"] == {"round": 1, "order": ["Kit", "Dell"], "acted": ["Dell"]}
    fight.do("combat acted Kit")
    assert fight.state["combat"] == {"round": 2, "order": ["Kit", "Dell"], "acted": []}
    fight.do("combat end")
    assert fight.state["combat"] is None


def test_amending_the_roll_that_ended_a_round_does_not_end_another(fight):
    fight.do("combat start", "combat acted Kit", FAILURE, "luck Dell roll", "pick guard")
    assert (fight.state["combat"]["round"], fight.state["combat"]["acted"]) == (2, [])


def test_saying_how_an_enemy_fell_leaves_the_roll_open_and_outlasts_an_amendment(fight):
    fight.do("attack Dell sharp at Ghoul harm 3 dice 3 4", "foe defeat Ghoul surrendered")
    fight.reopen()
    fight.do("luck Dell wound")
    assert (harm(fight), fight.table.foes[0].manner) == ((0, 3), "surrendered")
    fight.do("overrule failure -- It was a feint.")
    assert (fight.table.foes[0].status, fight.table.foes[0].manner) == ("in_play", "")


def test_an_amendment_keeps_what_was_said_of_an_earlier_defeat(fight):
    fight.do("foe harm Ghoul 3", "roll Dell sharp dice 1 2", "foe defeat Ghoul dead")
    fight.do("luck Dell roll")
    assert fight.table.foes[0].manner == "dead"


def test_defeating_an_enemy_outright_leaves_the_roll_to_its_own_character(fight):
    fight.do(MIXED, "foe defeat Ghoul fled")
    assert "say whose" in fight.refused("overrule failure -- A feint.")
    fight.do("luck Dell roll")
    assert (fight.pc("Dell")["luck"], fight.table.foes[0].manner) == (7, "fled")


def test_luck_on_a_wound_that_an_option_then_prevents_is_not_spent(fight):
    fight.do("foe edit Ghoul deals 1", FULL, "luck Dell wound", "pick guard")
    assert (fight.pc("Dell")["luck"], harm(fight)) == (8, (0, 1))


def test_more_harm_to_a_defeated_enemy_is_not_told_as_no_change(aprpg):
    aprpg.do("foe add Rat takes 1 deals 1", "attack Dell strong at Rat dice 6 6", "pick vicious")
    assert aprpg.bus.journal.entries[-1].line == "Dell picks vicious · Rat's Harm 1→2"
