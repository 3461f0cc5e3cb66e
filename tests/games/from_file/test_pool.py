"""Lanterns has a pool of dice, and gets calls, modifiers, overruling and corrections."""

from fractions import Fraction

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.history.menus.correcting import ways_to_correct
from apocrypha_tui.features.history.views.totals import Statistics
from apocrypha_tui.features.rolls.menus.calling import answer_call
from apocrypha_tui.ui.form_state import FormState
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import LANTERNS_PARTY, Game

WICK = Seat(1)


@pytest.fixture
def game(library):
    with Game(library, "lanterns", "Deep", LANTERNS_PARTY) as game:
        yield game


@pytest.fixture
def gm(game):
    return GmController(game.plugin, game.campaign)


def oil(game, name):
    return next(track["value"] for track in game.pc(name)["tracks"] if track["name"] == "Oil")


@pytest.mark.parametrize(
    ("words", "size"), [("nerve", 3), ("wits", 1), ("nerve +2", 5), ("wits -1", 2), ("wits -5", 2)]
)
def test_the_value_and_the_modifier_say_how_many_dice_are_thrown(game, words, size):
    game.do(f"roll Wick {words}")
    assert len(game.table.last_roll.dice) == size


@pytest.mark.parametrize(
    ("words", "total", "outcome"),
    [
        ("nerve dice 6 2 6", 6, "blaze"),
        ("nerve dice 1 2 3 5 +1", 5, "light"),
        ("wits -1 dice 6 2", 2, "dark"),
        ("wits -1 dice 6 6", 6, "light"),
    ],
)
def test_real_dice_are_scored_by_the_games_own_way(game, words, total, outcome):
    game.do(f"roll Wick {words}")
    assert (game.table.last_roll.total, game.table.last_roll.outcome) == (total, outcome)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("nerve dice 6 2", "This roll takes 3 dice, not 2."),
        ("wits dice 6 2", "This roll takes 1 die, not 2."),
        ("wits dice 7", "a die's face is from 1 to 6"),
        ("nerve +28", "That is 31 dice, and a roll has 30 at most."),
        ("nerve vs 3", 'Type: roll WHO STAT [+N|-N [for "REASON"]] [dice A ...]'),
    ],
)
def test_dice_that_the_pool_does_not_have_are_refused(game, words, reason):
    assert reason in game.refused(f"roll Wick {words}")


def test_each_who_answers_a_call_is_asked_for_their_own_number_of_dice(game, gm):
    game.do("call all with nerve -- The stair gives way.")
    assert "calls for Nerve" in game.refused("roll Wick wits", seat=WICK)
    first = answer_call(gm).choices[1].run()
    second = first.answer("225")
    second.answer("1")
    assert (len(first.dice), len(second.dice)) == (3, 1)
    assert [result.outcome for result in game.table.call.results] == ["light", "dark"]


def test_a_modifier_after_the_roll_adds_dice_or_drops_the_last(game):
    game.do("roll Wick nerve dice 1 2 3")
    assert "throws 2 dice, not 1" in game.refused("adjust Wick +2 dice 6")
    assert "highest of 1, 2, 3, [6], [6] = 6 BLAZE" in game.do("adjust Wick +2 dice 6 6")
    assert oil(game, "Wick") == 3
    game.do("adjust Wick -1")
    assert (game.table.last_roll.dice, oil(game, "Wick")) == ((1, 2), 2)


def test_dice_that_a_late_modifier_adds_stay_as_they_fell_when_it_is_played_again(game):
    game.do("roll Tallow wits dice 1 1 1")
    game.do("roll Wick nerve dice 1 2 3", "roll Tallow nerve dice 5", "adjust Wick +3")
    dice = game.table.roll_of(WICK.character).dice
    game.do("retract 3")
    assert dice[:3] == (1, 2, 3) and len(dice) == 6
    assert game.table.roll_of(WICK.character).dice == dice


def test_overruling_takes_back_what_the_roll_did(game):
    game.do("roll Wick wits dice 1")
    assert "overruled: LIGHT · it was a dark · Wick's Oil 2→3" in game.do(
        "overrule light -- The moon."
    )


def test_a_roll_is_corrected_to_a_pool_of_another_size(game, gm):
    game.do("roll Wick wits dice 1", "roll Tallow nerve dice 6")
    form = FormState(ways_to_correct(gm, 1, 3).choices[0].run())
    fields = {field.label: field for field in form.shown}
    form.set(fields["Stat"], "Nerve")
    assert "Type three faces" in form.verdict.text
    form.set(fields["Dice"], "1 5 2")
    form.submit().choices[0].run()
    assert (game.table.roll_of(WICK.character).outcome, oil(game, "Wick")) == ("light", 3)


def test_the_statistics_weigh_each_roll_by_its_own_pool(game):
    game.do("roll Wick wits dice 1", "roll Wick wits +1 dice 1 1", "roll Wick wits -1 dice 1 1")
    expected = Statistics.of(game.bus.game, game.bus.journal, game.bus.rules_at).expected
    assert expected["blaze"] == Fraction(1, 36)
    assert expected["dark"] == Fraction(2, 3) + Fraction(4, 9) + Fraction(8, 9)


def test_the_banner_keeps_the_total_of_the_largest_pool(library):
    with Screen(table_with(library, "lanterns", LANTERNS_PARTY)) as screen:
        screen.press(f":roll Wick nerve +27 dice {'1 ' * 29}5<enter>")
        assert "LIGHT   highest of 30 dice = 5   Wick" in screen.screen
        screen.press(":scene start -- Onward?<enter>")
        assert "Last roll: LIGHT  Wick · highest of 30 dice = 5" in screen.screen


def test_the_screens_say_how_the_dice_were_scored_and_add_nothing_to_them(game, gm):
    game.do("roll Wick nerve +1 dice 2 5 1 3")
    shown = gm.view().last_roll
    assert [die.face for die in shown.dice] == [2, 5, 1, 3]
    assert [die.counts for die in shown.dice] == [False, True, False, False]
    assert (shown.method, shown.modifier, shown.total) == ("highest", 0, 5)
