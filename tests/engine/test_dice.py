import pytest

from apocrypha_tui.engine.dice import DiceRequest
from apocrypha_tui.engine.refusal import Refusal


def highest(typed):
    return DiceRequest.read(typed).throw(lambda sides: sides)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        *[("2d6+1", 13), (" 2D6 − 1 ", 11), ("d20", 20), ("d%", 100), ("1+d4+2d8-3", 18)],
        *[("1d6 + -1", 5), ("1d6–1", 5), ("２ｄ６＋１", 13), ("1d20+4 perception", 24)],
        *[("1d6 1d20", 26), ("4dF", 4), ("2W6", 12), ("2 d 6", 12), ("d6-d4", 2), ("3d6x10", 180)],
        ("1d8 slashing + 2d6 (fire) + 1", 21),
    ],
)
def test_notation_is_read_as_people_type_it(typed, total):
    assert highest(typed).total == total


@pytest.mark.parametrize(("threshold", "met"), [(14, True), (15, False)])
def test_a_json_request_says_whether_its_threshold_was_met(threshold, met):
    throw = highest(f'{{"groups": [{{"n": 2, "d": 6}}], "modifier": 2, "threshold": {threshold}}}')
    assert (throw.faces, throw.total, throw.met) == ([[6, 6]], 14, met)


@pytest.mark.parametrize(
    "typed",
    [
        *["7", "2d", "2d6 1", "0d6", "d1", "101d6", "{", '{"groups": []}', "3d6kh4", "2d6r1"],
        *["2d6 reroll ones", "2d6 / 2", "2d6 adv", "2d6+", "1d6 half"],
    ],
)
def test_dice_that_cannot_be_thrown_are_refused(typed):
    with pytest.raises(Refusal, match=r"[Dd]ice"):
        DiceRequest.read(typed)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("3d6kh2", "3d6kh2 [2, 6, 1] = 8"),
        ("3d6 drop highest", "3d6kl2 [2, 6, 1] = 3"),
        ("d20+1 adv vs 7", "2d20kh1 [2, 6] +1 = 7 vs 7: met"),
        ("2d6!", "2d6! [2, 6, 1] = 9"),
        ("hope 1d12 fear 1d12", "hope 1d12 [2] + fear 1d12 [6] = 8"),
    ],
)
def test_every_face_is_shown_and_only_those_kept_count(typed, told):
    faces = iter([2, 6, 1])
    assert str(DiceRequest.read(typed).throw(lambda _: next(faces))) == told


@pytest.mark.parametrize("words", ["1d20 secret", "secret 1d20", "1d20 SECRET insight"])
def test_secret_may_stand_anywhere(apocrypha, words):
    assert not apocrypha.campaign.send(f"dice {words}").public_lines


@pytest.mark.parametrize("word", ["secrte", "secretly", "hidden", "(private)"])
def test_a_word_that_may_mean_secret_is_no_label(apocrypha, word):
    assert "Players would see" in apocrypha.refused(f"dice 1d20 {word}")


def test_a_dash_before_a_number_subtracts_and_before_words_begins_the_text(apocrypha):
    assert " -1 = " in apocrypha.do("dice 1d6 – 1")
    assert apocrypha.campaign.send("dice 1d6 – 3 guards come").text == "3 guards come"


def test_loose_dice_are_logged_and_touch_no_pool(apocrypha):
    before = apocrypha.table
    assert apocrypha.do("dice 2d12 + 1").startswith("Dice: 2d12 [")
    assert apocrypha.table == before
