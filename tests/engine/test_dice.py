import pytest

from apocrypha_tui.engine.dice import DiceRequest
from apocrypha_tui.engine.refusal import Refusal


def highest(typed):
    return DiceRequest.read(typed).throw(lambda sides: sides)


@pytest.mark.parametrize(
    ("typed", "total"),
    [("2d6+1", 13), (" 2D6 − 1 ", 11), ("d20", 20), ("d%", 100), ("1+d4+2d8-3", 18)],
)
def test_notation_is_read_as_people_type_it(typed, total):
    assert highest(typed).total == total


@pytest.mark.parametrize(("threshold", "met"), [(14, True), (15, False)])
def test_a_json_request_says_whether_its_threshold_was_met(threshold, met):
    throw = highest(f'{{"groups": [{{"n": 2, "d": 6}}], "modifier": 2, "threshold": {threshold}}}')
    assert (throw.faces, throw.total, throw.met) == ([[6, 6]], 14, met)


@pytest.mark.parametrize(
    "typed", ["7", "2d", "2d6 1", "0d6", "d1", "101d6", "d6-d4", "{", '{"groups": []}']
)
def test_dice_that_cannot_be_thrown_are_refused(typed):
    with pytest.raises(Refusal, match=r"[Dd]ice"):
        DiceRequest.read(typed)


def test_loose_dice_are_logged_and_touch_no_pool(apocrypha):
    before = apocrypha.table
    assert apocrypha.do("dice 2d12 + 1").startswith("Dice: 2d12 [")
    assert apocrypha.table == before
