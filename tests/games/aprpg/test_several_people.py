"""Everyone's own roll and wound, wounds for several, calls, and the GM's adjustments."""

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.rules.json_and_text import state_lines
from apocrypha_tui.features.table.rules.public import public_foes
from tests.games.play import GHOUL

DELL, KIT = Seat(1), Seat(2)
FULL = "attack Dell sharp at Ghoul dice 4 6"
ALLAN = "pc add Allan strong 2 swift 1 smooth -2 sharp 0 strange -1 trait A trait B flaw C"


@pytest.fixture
def game(aprpg):
    """The Ghoul takes 3 and deals 2."""
    aprpg.do(GHOUL)
    return aprpg


def each(game, field):
    return [who[field] for who in game.state["characters"]]


def conditions(game):
    return [held["name"] for held in game.pc("Dell")["conditions"]]


def from_seat(game, seat, line, seen=None):
    return game.bus.send_line(split_line(line), seat, seen)


def outcome(game, who=1):
    return game.table.roll_of(who).outcome


# Whose roll


@pytest.mark.parametrize(
    "line",
    [
        "luck Dell roll",
        "invoke Dell Brave raise",
        "overrule Dell mixed_success -- Ajar.",
        "overrule mixed_success Dell -- Ajar.",
        "adjust Dell +4 -- A map.",
    ],
)
def test_a_roll_is_amended_after_another_character_has_rolled(game, line):
    game.do("roll Dell sharp dice 1 2", "roll Kit sharp dice 1 2", line)
    assert each(game, "xp") == [0, 1]
    game.do("undo")
    assert each(game, "xp") == [1, 1]


@pytest.mark.parametrize("line", ["pick vicious by Dell", "pick vicious Dell"])
def test_an_option_is_not_forfeited_by_anothers_action(game, line):
    game.do(FULL, "roll Kit sharp dice 4 4", line)
    assert game.foe("Ghoul")["harm"] == 2


def test_a_bonus_that_is_picked_late_waits_for_a_roll_not_yet_made(game):
    game.do(FULL, "roll Kit sharp dice 3 3", "pick reveal Kit by Dell")
    assert (game.pc("Kit")["next_roll"], outcome(game, 2)) == (1, "failure")
    game.do("luck Kit roll", "roll Kit sharp dice 3 3")
    assert (game.pc("Kit")["next_roll"], outcome(game, 2)) == (0, "mixed_success")


def test_an_option_that_would_fell_anothers_target_is_picked_all_the_same(game):
    game.do(f"{FULL} harm 2", "attack Kit sharp at Ghoul dice 1 1")
    assert "Ghoul is DEFEATED" in game.do("pick vicious by Dell")
    assert (each(game, "harm"), each(game, "xp")) == ([2, 2], [0, 1])


def test_a_seat_picks_for_its_own_attack_and_no_other(game):
    game.do(FULL, "attack Kit sharp at Ghoul harm 0 dice 6 6")
    with pytest.raises(Refusal, match="you play Dell"):
        from_seat(game, DELL, "pick guard by Kit")
    from_seat(game, DELL, "pick guard")
    assert each(game, "harm") == [1, 2]


def test_a_seats_late_invocation_waits_for_the_gm(game):
    game.do("roll Dell sharp dice 1 2", "roll Kit sharp dice 1 2")
    from_seat(game, DELL, "invoke Dell Brave raise")
    game.do("harm Kit 1", "approve")
    assert (outcome(game), each(game, "xp")) == ("mixed_success", [0, 1])


# Whose wound


def test_harm_for_several_is_one_step_and_a_wound_each(game):
    assert "Dell's Harm 0→5 · Dell is UNSTABLE · Kit's Harm 0→5" in game.do("harm Dell Kit 5")
    game.do("luck Kit wound", "stress Kit 1")
    game.reopen()
    game.do("endure Dell unstable 2")
    assert (each(game, "harm"), each(game, "stress")) == ([5, 0], [2, 1])
    assert (each(game, "luck"), each(game, "unstable")) == ([8, 7], [False, False])
    game.do("undo", "undo", "undo", "undo")
    assert each(game, "harm") == [0, 0]


def test_one_players_luck_does_not_make_anothers_too_late(game):
    game.do("harm all 2")
    seen = len(game.bus.journal.entries)
    from_seat(game, DELL, "luck Dell wound", seen)
    from_seat(game, KIT, "luck Kit wound", seen)
    assert (each(game, "harm"), each(game, "luck")) == ([0, 0], [7, 7])


def test_each_of_several_wounds_takes_its_own_condition(game):
    game.do("harm all 2", "condition Kit Cut physical", "condition Dell Limp physical")
    game.do("luck Dell wound")
    assert (each(game, "harm"), [len(c) for c in each(game, "conditions")]) == ([0, 2], [0, 1])


@pytest.mark.parametrize(("mark", "clear"), [("harm", "heal"), ("stress", "calm")])
def test_a_remedy_for_several_passes_over_those_who_need_none(game, mark, clear):
    assert "None of them" in game.refused(f"{clear} all 1")
    game.do(f"{mark} Kit 3", f"{clear} Dell Kit 2")
    assert each(game, mark) == [0, 1]


def test_all_is_the_party_even_beside_an_allan(game):
    game.do(ALLAN, "harm all 1", "stress everyone 1")
    assert (each(game, "harm"), each(game, "stress")) == ([1, 1, 1], [1, 1, 1])


def test_two_words_of_one_name_are_one_character(game):
    game.do('pc rename Dell "Dell van Okoro"', "harm van Okoro 2")
    assert each(game, "harm") == [2, 0]


@pytest.mark.parametrize(
    ("between", "word", "harm_left"),
    [([], "", 0), ([], "apart", 3), (["note -- Later"], "", 3), (["harm Kit 1"], "wound", 0)],
)
def test_the_gm_says_whether_a_condition_belongs_to_the_wound(game, between, word, harm_left):
    game.do("harm Dell 3", *between, f"condition Dell Terrified mental 2 {word}", "luck Dell wound")
    assert (game.pc("Dell")["harm"], conditions(game)) == (harm_left, [])


def test_a_condition_cannot_belong_to_a_wound_that_is_not_there(game):
    assert "no open wound" in game.refused("condition Dell Cut physical wound")


def test_the_player_chooses_which_condition_to_endure_and_the_gm_sets_its_severity(game):
    game.do("harm Dell 1", "condition Dell Limp physical 3", "condition Dell Cut physical 1")
    game.do("roll Kit sharp dice 4 4")
    with pytest.raises(Refusal, match="severity of Limp at 3"):
        from_seat(game, DELL, "endure Dell Limp 1")
    from_seat(game, DELL, "endure Dell Limp")
    game.do("approve")
    assert (game.pc("Dell")["stress"], conditions(game)) == (3, ["Cut"])


# Calls


def test_a_call_gives_its_terms_to_one_roll_of_each(game):
    game.do("foe edit Ghoul takes 20 deals 0", "call all harm 3 at Ghoul -- The door.")
    assert from_seat(game, DELL, "attack Dell strong at Ghoul dice 4 4").text == "The door."
    with pytest.raises(Refusal, match="waits for Kit"):
        from_seat(game, DELL, "attack Dell strong at Ghoul dice 4 4")
    game.do("roll Kit swift dice 4 4")
    assert game.foe("Ghoul")["harm"] == 6
    from_seat(game, DELL, "attack Dell strong at Ghoul dice 4 4")
    assert (game.foe("Ghoul")["harm"], game.table.call) == (7, None)


def test_a_roll_keeps_the_harm_of_its_call_when_it_is_played_again(game):
    game.do("foe edit Ghoul takes 20", "roll Kit sharp dice 1 1", "call Dell harm 3 at Ghoul")
    from_seat(game, DELL, "roll Dell strong dice 4 4")
    game.do("luck Kit roll")
    assert game.foe("Ghoul")["harm"] == 3


@pytest.mark.parametrize("line", ["call all with swift", "call Dell Kit swift"])
def test_a_seat_rolls_the_skill_that_is_called_for(game, line):
    assert "calls on Dell and Kit to roll with Swift" in game.do(line)
    with pytest.raises(Refusal, match="calls for Swift"):
        from_seat(game, DELL, "roll Dell strong")


def test_a_seat_cannot_turn_a_call_for_a_plain_roll_into_an_attack(game):
    game.do("call all with swift -- Dodge")
    assert "plain roll" in game.refused("attack Dell swift at Ghoul", seat=DELL)


@pytest.mark.parametrize("end", ["call off", "scene start -- Next?"])
def test_a_call_is_withdrawn_or_ends_with_its_scene(game, end):
    game.do("call Dell harm 3", end)
    from_seat(game, DELL, "attack Dell strong at Ghoul dice 4 4")
    assert game.foe("Ghoul")["harm"] == 1


# Adjustments


@pytest.mark.parametrize(
    "line",
    [
        'roll Dell sharp +1 for "a map" dice 3 3',
        'attack Dell sharp at Ghoul dice 3 3 +1 for "a map"',
        'attack Dell sharp +1 at Ghoul for "a map" dice 3 3',
    ],
)
def test_a_modifier_counts_once_and_can_be_changed_afterwards(game, line):
    assert "+1 for a map" in game.do(line)
    assert outcome(game) == "mixed_success"
    game.do("adjust Dell 0 -- It was the wrong map.")
    assert (outcome(game), game.pc("Dell")["xp"]) == ("failure", 1)


def test_an_adjusted_roll_keeps_what_an_aspect_or_luck_gave(game):
    game.do("roll Dell sharp dice 3 3", "invoke Dell Brave raise", "adjust Dell +1")
    game.do("roll Kit sharp dice 1 1", "luck Kit roll", "adjust Kit -5")
    assert (outcome(game), outcome(game, 2)) == ("full_success", "full_success")


def test_a_tokenless_failure_gives_no_experience(game):
    game.do("roll Dell sharp tokenless dice 1 1", "adjust Dell +1")
    assert game.pc("Dell")["xp"] == 0


@pytest.mark.parametrize("words", ["+1", "tokenless"])
def test_a_seat_adjusts_no_roll(game, words):
    with pytest.raises(Refusal):
        from_seat(game, DELL, f"roll Dell sharp {words}")
    assert game.table.last_roll is None


def test_house_rule_a_waiting_bonus_can_be_held_back(game):
    game.do("correct Dell bonus 1")
    assert "bonus_can_be_held" in game.refused("roll Dell sharp hold")
    game.house_rules("rulings.bonus_can_be_held = true")
    assert from_seat(game, DELL, "roll Dell sharp hold dice 3 3").roll.total == 6
    game.do("luck Dell roll")
    assert game.pc("Dell")["next_roll"] == 1


def test_an_attack_that_was_not_a_blow_becomes_a_plain_roll(game):
    game.do("correct Dell advantage 1", "attack Dell sharp at Ghoul harm 3 dice 4 5")
    game.do("pick guard", "roll Kit sharp dice 4 4", "spare Dell")
    dell, ghoul = game.pc("Dell"), game.foe("Ghoul")
    assert (dell["harm"], dell["next_attack"], outcome(game)) == (0, 1, "mixed_success")
    assert (ghoul["harm"], ghoul["defeated"]) == (0, False)
    assert "no attack" in game.refused("spare Dell")


@pytest.mark.parametrize(
    "line",
    [
        "attack Dell sharp at Ghoul at Ghoul",
        "attack Dell sharp at Ghoul harm 1 harm 2",
        "attack Dell sharp +1 at Ghoul +2",
        "roll Dell sharp dice 1 1 dice 6 6",
        "roll Dell sharp +1 +2",
        "call all harm 1 harm 2",
        "harm Dell Dell 1",
        "foe add Rat takes 1 takes 2 deals 1",
        "correct Dell harm 1 harm 2",
        "correct Dell sharp 1 sharp 2",
    ],
)
def test_a_repeated_clause_is_refused(game, line):
    refusal = game.refused(line)
    assert "twice" in refusal or "Two modifiers" in refusal


def test_harm_beyond_what_an_enemy_takes_is_in_the_json_but_is_not_shown_or_healed(game):
    assert "(3/3)" in game.do("foe harm Ghoul 9")
    assert "Harm 3/3" in " ".join(state_lines(game.bus.game, game.table, game.bus.rules))
    assert game.foe("Ghoul")["harm"] == 9
    assert "heals 2 Harm (1/3) · Ghoul is back in the fight" in game.do("foe heal Ghoul 2")


def test_a_call_on_all_is_for_the_party_even_beside_an_allan(game):
    game.do(ALLAN, "call all -- The bridge gives way.")
    assert game.table.call.who == tuple(who.id for who in game.table.characters)


@pytest.mark.parametrize("wound", ["harm Dell 2", "attack Dell sharp at Ghoul dice 1 1"])
@pytest.mark.parametrize("between", ["note -- Ouch.", "roll Kit swift dice 6 6"])
def test_a_retracted_wound_takes_its_conditions_with_it(game, wound, between):
    n = game.bus.send_line(split_line(wound)).n
    game.do(between, "condition Dell Gash physical wound", "condition Dell Dread mental apart")
    game.do(f"retract {n}")
    assert (each(game, "harm"), conditions(game)) == ([0, 0], ["Dread"])
    game.do("undo")
    assert (each(game, "harm"), conditions(game)) == ([2, 0], ["Gash", "Dread"])


def test_players_cannot_tell_what_an_enemy_takes_from_the_blow_that_fells_it(game):
    game.do("foe harm Ghoul 9")
    assert public_foes(game.table)[0].details == ["Harm 9"]


def test_a_correction_shows_no_harm_beyond_what_an_enemy_takes(game):
    n = game.bus.send_line(split_line("foe harm Ghoul 9")).n
    assert "Ghoul: Harm 3→0" in game.bus.send_line(split_line(f"retract {n}")).lines
