"""Each way of rolling scores dice as the format says, and its odds are those of every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import Numbers
from apocrypha_tui.features.rolls.rules.scoring import odds
from tests.games.from_file.files import game_file, game_of

D4, D6, D8, D20, FUDGE = range(1, 5), range(1, 7), range(1, 9), range(1, 21), range(-1, 2)


# Each of these gives the dice for a stat, a modifier and an advantage, and a function from their
# faces to the score and the dice that can match. They are written from the format's own table.


def added(dice, plus=0, less=0, sign=1):
    def way(stat, bonus, side):
        def score(faces):
            best_first = sorted(faces, reverse=sign > 0)
            kept = {0: best_first, 1: best_first[:-1], -1: best_first[1:]}[side]
            return stat + bonus + sign * (sum(kept) + plus) - less, kept

        return [*dice, *dice[: abs(side)]], score

    return way


def highest(stat, bonus, _):
    if stat + bonus > 0:
        return [D6] * (stat + bonus), lambda faces: (max(faces), faces)
    return [D6, D6], lambda faces: (min(faces), [])


def fives(stat, bonus, _):
    return [D6] * max(stat + bonus, 1), lambda faces: (sum(f >= 5 for f in faces), faces)


def against(sign, size):
    def way(stat, bonus, _):
        return [D6] * max(size + bonus, 1), lambda faces: (
            sum(sign * (f - stat) > 0 for f in faces),
            faces,
        )

    return way


COUNT = 'pool = "d6"\nscore = "count"\n'
WAYS = {
    "2d6": ('dice = "2d6"', (10, 7), added([D6, D6])),
    "mixed dice": ('dice = "D8 + d4 - 1"', (9, 6), added([D8, D4], plus=-1)),
    "fudge": ('dice = "4dF"\ndifficulty = 2', (1, -1), added([FUDGE] * 4, less=2)),
    "under": ('dice = "1d20"\nunder = true', (2, -5), added([D20], sign=-1)),
    "under a sum": ('dice = "3d4+1"\nunder = true', (-4, -7), added([D4] * 3, plus=1, sign=-1)),
    "highest": ('pool = "d6"\nscore = "highest"', (6, 4), highest),
    "at least": (COUNT + "at_least = 5", (2, 1), fives),
    "count under": (COUNT + 'size = 1\nagainst = "under"', (2, 1), against(-1, 1)),
    "count over": (COUNT + 'size = 2\nagainst = "over"', (2, 1), against(1, 2)),
}


@pytest.mark.parametrize("matches", [0, 1, 2, 3])
@pytest.mark.parametrize("name", WAYS)
def test_the_odds_equal_a_count_of_every_throw(name, matches):
    table, (high, low), way = WAYS[name]
    outcomes = f"""outcomes = [
        {{ id = "best", min = {low}, matches = {matches} }},
        {{ id = "good", min = {high} }}, {{ id = "fair", min = {low - 1} }}, {{ id = "bad" }}]"""
    game, rules = game_of(game_file(f"{table}\n{outcomes}"))
    sides = (-1, 0, 1) if table.startswith("dice") else (0,)
    for (stat, bonus), side in product([(-1, 0), (0, 0), (1, 0), (3, -1), (2, 2)], sides):
        dice, read = way(stat, bonus, side)
        scoring = game.rolls.scoring(rules, Numbers(stat + bonus, None, bonus, side))
        counted = Counter()
        for faces in product(*dice):
            score, kept = read(faces)
            alike = kept.count(max(kept)) if kept else 0
            fits = {
                "best": score >= low and alike >= matches,
                "good": score >= high,
                "fair": score >= low - 1,
            }
            outcome = next((key for key, holds in fits.items() if holds), "bad")
            assert scoring.score(faces) == (score, outcome)
            counted[outcome] += 1
        assert odds(scoring) == {key: Fraction(n, counted.total()) for key, n in counted.items()}


CRITICAL = 'outcomes = [{ id = "crit", min = 6, matches = 2 }, { id = "rest" }]'
ANY = 'outcomes = [{ id = "some", min = 1 }, { id = "none" }]'


def test_thirty_dice_are_counted_without_going_through_their_throws():
    game, rules = game_of(game_file(f'pool = "d6"\nscore = "highest"\n{CRITICAL}'))
    under_two_sixes = Fraction(5**30 + 30 * 5**29, 6**30)
    assert game.odds(rules, 30, None) == {"crit": 1 - under_two_sixes, "rest": under_two_sixes}
    game, rules = game_of(game_file(f"{COUNT}at_least = 5\n{ANY}"))
    assert game.odds(rules, 30, None)["none"] == Fraction(2, 3) ** 30


def test_there_are_no_odds_for_more_than_thirty_dice():
    game, rules = game_of(game_file(f"{COUNT}at_least = 5\n{ANY}"))
    with pytest.raises(Refusal, match="That is 31 dice, and a roll has 30 at most"):
        game.odds(rules, 31, None)


def test_the_odds_take_another_difficulty_only_in_a_game_that_has_one():
    game, rules = game_of(game_file(f'dice = "4dF"\ndifficulty = 2\n{ANY}'))
    assert game.odds(rules, 2, None) == game.odds(rules, 5, 5) != game.odds(rules, 2, 0)
    game, rules = game_of(game_file(f'dice = "4dF"\n{ANY}'))
    with pytest.raises(Refusal, match="Trial has no difficulties"):
        game.odds(rules, 2, 2)
