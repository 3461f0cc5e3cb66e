"""Rolling in a game from a file: its receipts, its terms, and the dice that count."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.history.menus.correcting import ways_to_correct
from apocrypha_tui.features.rolls.menus.adjusting import roll_options
from apocrypha_tui.features.rolls.menus.rolling import real_dice
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.ui.phrases import plain_text
from tests.games.from_file.files import KIT, NIGHT_SHIFT, THREE, game_file, game_of, passing

TWO_DICE = f'dice = "2d6"\n{THREE}'
FATE = f'dice = "4dF"\ndifficulty = 2\ndifficulties = {{ Hard = 4 }}\n{passing(0)}'
UNDER = f'dice = "1d20"\nunder = true\n{passing(0)}'
FIVES = f'pool = "d6"\nscore = "count"\nat_least = 5\n{passing(1)}'
LASERS = f'pool = "d6"\nscore = "count"\nsize = 1\nagainst = "under"\n{passing(1)}'
GEAR = """[fields.gear]
kind = "any_of"
options = ["Mop", { name = "Torch", modifier = 1 }, { name = "Good boots", modifier = 2 }]
start = ["Torch"]
[fields.angry]
kind = "flag"
modifier = -2
"""


def controller(game):
    return GmController(game.plugin, game.campaign)


@pytest.mark.parametrize(
    ("roll", "words", "result", "counting"),
    [
        (TWO_DICE, "dice 4 3", "4 + 3 +3 = 10 FULL HIT", "11"),
        (TWO_DICE, "adv dice 1 4 2", "best 2 of 1, [4], [2] +3 = 9 MIXED HIT", "011"),
        (TWO_DICE, "dice 6 1 6 dis -1", "worst 2 of [6], [1], 6 +2 = 9 MIXED HIT", "110"),
        (FATE, "dice -1 0 +1 -1 +1", "-1 + 0 + 1 - 1 +4 vs 2 = 1 PASS", "1111"),
        (FATE, "vs hard dice 0 0 0 0", "0 + 0 + 0 + 0 +3 vs 4 = -1 FAIL", "1111"),
        (
            FATE,
            "vs 3 dice 1 0 0 0 -1 adv",
            "best 4 of [1], [0], [0], [0], -1 +3 vs 3 = 1 PASS",
            "11110",
        ),
        (UNDER, "dice 3", "3 - 3 = 0 PASS", "1"),
        (UNDER, "dice 4", "3 - 4 = -1 FAIL", "1"),
        (UNDER, "adv dice 17 2", "3 - (best of 17, [2]) = 1 PASS", "01"),
        (FIVES, "dice 5 4 6", "count 5+ of [5], 4, [6] = 2 PASS", "101"),
        (FIVES, "-5 dice 4", "count 5+ of 4 = 0 FAIL", "0"),
        (LASERS, "+1 dice 3 2", "count under 3 of 3, [2] = 1 PASS", "01"),
    ],
)
def test_the_dice_are_told_and_drawn_as_they_fell_with_those_that_count_marked(
    start, roll, words, result, counting
):
    game = start(game_file(roll), "pc add Kit nerve 3")
    assert game.do(f"roll Kit nerve {words}").split(" · ")[0] == f"Kit rolls Nerve: {result}"
    dice = controller(game).view().last_roll.dice
    assert "".join(str(int(die.counts)) for die in dice) == counting
    assert [die.face for die in dice] == game.state["last_roll"]["dice"]


@pytest.mark.parametrize(
    ("roll", "words", "reason"),
    [
        (TWO_DICE, "adv dice 1 2", "This roll takes 3 dice, not 2."),
        (TWO_DICE, "dice 1 2 3", "This roll takes 2 dice, not 3."),
        (TWO_DICE, "adv dis", '"adv|dis" is given twice'),
        (TWO_DICE, "vs 3", '"vs" does not fit'),
        (FIVES, "adv", '"adv" does not fit'),
        (FATE, "dice 2 0 0 0", "from -1 to 1"),
        (f'dice = "d8+d6"\n{THREE}', "dice 8 7", "from 1 to 6"),
        (f'dice = "30d6"\n{THREE}', "adv", "That is 31 dice"),
    ],
)
def test_terms_and_dice_that_the_roll_does_not_have_are_refused(start, roll, words, reason):
    game = start(game_file(roll), "pc add Kit nerve 3")
    assert reason in game.refused(f"roll Kit nerve {words}")


def test_a_stat_of_any_size_shows_no_odds_and_rolls_no_more_than_thirty_dice(start):
    game = start(game_file(FIVES), "pc add Kit nerve 999 wits 30")
    assert "a roll has 30 at most" in game.refused("roll Kit nerve")
    too_many, most = controller(game).view().grid.rows
    assert (too_many.cells[1].text, most.cells[1].text) == ("-", "99%")
    game.do("roll Kit wits")


def test_the_value_stays_within_its_bounds(start):
    game = start(game_file(f"min_value = -1\nmax_value = 3\n{TWO_DICE}"), "pc add Kit nerve 3")
    assert "1 + 1 +3 = 5" in game.do("roll Kit nerve +2 dice 1 1")
    assert "1 + 1 -1 = 1" in game.do("roll Kit wits -3 dice 1 1")


def test_an_outcome_adds_to_tracks_and_an_overruling_takes_that_back(start):
    game = start(NIGHT_SHIFT, KIT)
    assert game.do("roll Kit charm dice 1 1").endswith("MISS · Xp 0→1")
    assert "Xp 1→0" in game.do("overrule mixed -- It was close.")
    assert game.state["last_roll"] == {"dice": [1, 1], "total": 2, "outcome": "mixed"}


def test_an_outcome_that_takes_more_than_there_is_never_refuses_the_roll(start):
    roll = 'dice = "d6"\noutcomes = [{ name = "Robbed", add = { coin = -2 } }]'
    game = start(game_file(roll, "[tracks.coin]\nstart = 1"), "pc add Kit")
    assert "ROBBED · Coin 1→0" in game.do("roll Kit wits")


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        (THREE, "+good +mixed -bad"),
        (passing(7), "+good -bad"),
        (
            'outcomes = [{ id = "a", matches = 2 }, { id = "b", min = 7 }, { id = "c" }]',
            "+triumph +good -bad",
        ),
        (
            'outcomes = [{id = "a", min = 9}, {id = "b", min = 3, success = false}, { id = "c" }]',
            "+good -bad -disaster",
        ),
        (
            'outcomes = [{ id = "a", min = 9, tone = "triumph" }, { id = "b", success = true }]',
            "+triumph +mixed",
        ),
    ],
)
def test_every_outcome_but_the_last_is_a_success_unless_it_says_otherwise(outcomes, expected):
    game, _ = game_of(game_file(f'dice = "2d6"\n{outcomes}'))
    assert [f"{'-+'[o.success]}{o.tone}" for o in game.outcomes.values()] == expected.split()


def test_a_game_with_no_stats_rolls_with_none(start):
    game = start(f'name = "Bare"\n[stats]\nnames = []\n[roll]\n{TWO_DICE}', "pc add Kit")
    assert game.do("roll Kit +1 dice 3 3").startswith("Kit rolls: 3 + 3 +1 = 7 MIXED HIT")
    assert game.pc("Kit")["stats"] == {}


def test_a_move_is_rolled_amended_and_counted_by_its_own_table(start):
    move = f"""[moves.luck]
stat = "Nerve"
on.pass = {{ text = "Lucky." }}
[moves.luck.roll]
{FIVES}"""
    game = start(game_file(TWO_DICE, move), "pc add Kit nerve 2")
    assert "count 5+ of 1, 2 = 0 FAIL" in game.do("move Kit luck dice 1 2")
    assert "count 5+ of 1, 2, [6] = 1 PASS" in game.do("adjust Kit +1 dice 6")
    assert "choose from pass or fail" in game.refused("overrule hit -- Why not.")
    assert controller(game).view().last_roll.outcome.label == "PASS"
    assert "does not fit" in game.refused("move Kit luck adv")


def test_a_moves_own_dice_have_the_games_outcomes_unless_it_gives_others(start):
    move = '[moves.big]\nroll = { dice = "2d10" }\non.hit = { text = "Yes." }'
    game = start(game_file(TWO_DICE, move), "pc add Kit")
    assert game.do("move Kit big with wits dice 10 1").endswith("= 11 FULL HIT · Yes.")


@pytest.mark.parametrize(("against", "best"), [("under", "Nerve"), ("over", "Wits")])
def test_a_move_is_set_up_with_the_stat_that_suits_its_dice_best(start, against, best):
    move = '[moves.try]\non.pass = { text = "Yes." }'
    game = start(game_file(LASERS.replace("under", against), move), "pc add Kit nerve 5 wits 2")
    gm = controller(game)
    gm.select_row(2)
    assert best in plain_text(gm.view().next_roll.setup[2])


def test_an_options_modifier_counts_only_when_it_is_chosen_and_only_for_who_has_it(start):
    game = start(game_file(TWO_DICE, GEAR), "pc add Kit", "pc set Kit angry yes")
    assert "3 + 3 +0 = 6" in game.do("roll Kit wits dice 3 3")
    receipt = game.do("roll Kit wits using torch using angry dice 3 3", seat=Seat(1))
    assert "3 + 3 -1 = 5 MISS · +1 for Torch · -2 for Angry" in receipt
    assert "3 + 3 +1 = 7" in game.do("adjust Kit +2")
    assert "boots" in game.refused("roll Kit wits using boots")


def test_an_option_adds_a_die_where_dice_are_rolled_against_the_stat(start):
    game = start(game_file(LASERS, GEAR), "pc add Kit nerve 3")
    assert "count under 3 of 3, [1] = 1" in game.do("roll Kit nerve using torch dice 3 1")


def test_options_and_advantage_are_offered_before_a_roll_and_last_for_that_one(start):
    game = start(game_file(TWO_DICE, GEAR), "pc add Kit")
    gm = controller(game)
    plain = gm.view().next_roll.odds
    torch, advantage, disadvantage, *_ = roll_options(gm).choices
    assert (torch.label, torch.price, disadvantage.label) == ("[ ] Torch", "+1", "[ ] Disadvantage")
    torch.run(), advantage.run()
    assert "+1 Torch, advantage" in map(plain_text, gm.view().next_roll.setup)
    assert gm.view().next_roll.odds[0][1] > plain[0][1]
    real_dice(gm).answer("1 3 3")
    assert (game.table.last_roll.total, gm.view().next_roll.odds) == (7, plain)


def test_a_call_gives_its_advantage_or_disadvantage_to_whoever_answers_it(start):
    game = start(game_file(TWO_DICE), "pc add Kit", "pc add Ode")
    assert game.do("call all with wits dis").endswith("with Wits, with disadvantage")
    player = SeatService(controller(game)).join(Seat(1))
    assert len(real_dice(player).dice) == 3
    assert "calls for a roll with disadvantage" in game.refused("roll Kit wits adv", seat=Seat(1))
    assert "worst 2 of 6, [5], [1]" in game.do("roll Kit wits dice 6 5 1", seat=Seat(1))
    assert "best 2 of" in game.do("roll Ode wits adv")
    rolled = game.table.last_roll
    game.do("replace 3 with call all with wits")
    assert game.table.last_roll == rolled


@pytest.mark.parametrize("typed", ["+ - 0 +", "+-0+", "1 -1 0 +1"])
def test_fudge_dice_are_typed_as_numbers_or_as_their_signs(start, typed):
    game = start(game_file(FATE), "pc add Kit")
    real_dice(controller(game)).answer(typed)
    assert game.table.last_roll.dice == (1, -1, 0, 1)


def test_a_correction_changes_the_options_and_the_advantage_of_a_roll(start):
    game = start(game_file(TWO_DICE, GEAR), "pc add Kit", "roll Kit wits dice 3 3")
    form = FormState(ways_to_correct(controller(game), 1, 2).choices[0].run())
    fields = {field.label: field for field in form.shown}
    for label, answer in {"Torch +1": "yes", "Advantage": "advantage", "Dice": "3 3 6"}.items():
        form.set(fields[label], answer)
    form.submit().choices[0].run()
    assert (game.table.last_roll.total, game.table.last_roll.outcome) == (10, "hit")
