"""`odds` and `dice`."""

from fractions import Fraction

import pytest


def test_apocrypha_odds_are_exact_fractions_against_moderate_by_default(app):
    [odds] = app("odds", "--mod", "+1", "--json").json
    assert odds == app("odds", "--mod", 1, "--vs", 14, "--json").json[0]
    assert odds["outcomes"]["success_hope"] == "1/4"
    assert (len(odds["outcomes"]), sum(map(Fraction, odds["outcomes"].values()))) == (6, 1)


def test_aprpg_odds_are_those_of_two_dice(app):
    [odds] = app("odds", "--mod", -1, "--system", "aprpg", "--json").json
    assert odds == {"outcomes": {"full_success": "1/12", "mixed_success": "1/3", "failure": "7/12"}}


def test_odds_in_words_end_with_the_chance_of_any_success(app):
    assert app("odds", "--mod", 1).out.splitlines()[-1].split()[2:] == ["13/24", "54.2%"]


def test_a_difficulty_is_refused_for_a_game_that_has_none(app):
    assert app("odds", "--mod", 0, "--vs", 9, "--system", "aprpg")[:2] == (1, "")


def test_dice_add_up_and_repeat_with_a_seed(app):
    [throw] = app("dice", "3d6", "+", "1d4-2", "--seed", 5, "--json").json
    faces = [group["faces"] for group in throw["groups"]]
    assert ([*map(len, faces)], throw["total"]) == ([3, 1], sum(map(sum, faces)) - 2)
    assert app("--seed", 5, "dice", "3d6+1d4-2").out.endswith(f"= {throw['total']}\n")


def test_dice_take_a_json_request(app):
    request = '{"groups": [{"n": 1, "d": 2, "label": "coin"}], "modifier": 3, "threshold": 4}'
    [throw] = app("dice", request, "--json").json
    assert (throw["groups"][0]["label"], throw["met"]) == ("coin", True)


@pytest.mark.parametrize("typed", ["banana", "1d1", "999999999d6", '{"groups": ', ""])
def test_dice_that_cannot_be_thrown_are_refused(app, typed):
    status, out, err = app("dice", typed)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
