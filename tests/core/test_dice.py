from collections import Counter
from itertools import product

import pytest
from pydantic import ValidationError

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal, does_not_fit, explain
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.features.rolls.menus.rolling import loose_dice
from apocrypha_tui.features.rolls.rules.dice import DiceRequest
from apocrypha_tui.features.rolls.rules.dice_notation import dice_in_prose
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.ui.fields import Answers
from apocrypha_tui.wiring import GAMES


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


def thrown_every_way(request, sides):
    ways = (iter(faces) for faces in product(*(range(1, n + 1) for n in sides)))
    return Counter(request.throw(lambda _, way=way: next(way)).total for way in ways)


@pytest.mark.parametrize(
    ("typed", "sides", "worth"),
    [
        ("d66", (6, 6), lambda a, b: 10 * a + b),
        ("D666", (6, 6, 6), lambda a, b, c: 100 * a + 10 * b + c),
        ("1d48%", (4, 8), lambda a, b: 10 * a + b),
        ("2d66+1", (6,) * 4, lambda a, b, c, d: 10 * (a + c) + b + d + 1),
        ("d[1,66]", (66,), lambda a: a),
        ("2d[3-5]", (3, 3), lambda a, b: a + b + 4),
        ("4dF", (3,) * 4, lambda *faces: sum(faces) - 8),
        ("4d6 count 5+", (6,) * 4, lambda *faces: sum(face >= 5 for face in faces)),
        ("3d6cs>4", (6,) * 3, lambda *faces: sum(face > 4 for face in faces)),
        ("3d6 count <3 + 1", (6,) * 3, lambda *faces: sum(face < 3 for face in faces) + 1),
        ("3d4 count =2", (4,) * 3, lambda *faces: faces.count(2)),
        ("4d4kh3", (4,) * 4, lambda *faces: sum(faces) - min(faces)),
        ("(1d4+1)*10", (4,), lambda a: 10 * (a + 1)),
        ("20 - 2x(d4 - (d6+1))", (4, 6), lambda a, b: 20 - 2 * (a - (b + 1))),
        ("10*d4 + d6 × 1,000", (4, 6), lambda a, b: 10 * a + 1_000 * b),
    ],
)
def test_dice_give_what_a_count_of_every_way_to_fall_gives(typed, sides, worth):
    request = DiceRequest.read(typed)
    counted = Counter(worth(*faces) for faces in product(*(range(1, n + 1) for n in sides)))
    assert thrown_every_way(request, sides) == counted
    assert request.totals() == sorted(counted)
    for group in request.groups:
        assert DiceRequest.read(str(group)).groups == (replace(group, times=abs(group.times)),)


def test_an_exploding_die_never_stops_on_its_highest_face():
    assert DiceRequest.read("d4!").totals()[:7] == [1, 2, 3, 5, 6, 7, 9]


def test_a_d66_is_two_d6_read_as_digits(apocrypha):
    throws = {apocrypha.campaign.send("dice d66").command["faces"][0][0] for _ in range(30)}
    assert len(throws) > 10
    assert throws <= {10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)}


@pytest.mark.parametrize("typed", ["5d6>=5", "5d6 >= 5", "5d6≥5", "5d6>4"])
def test_a_comparison_that_could_be_a_sum_or_a_count_names_both_and_both_work(apocrypha, typed):
    refusal = apocrypha.refused(f"dice {typed}")
    assert '"5d6 vs 5" to add the dice up, or "5d6 count 5+" to count' in refusal
    summed, counted = (apocrypha.campaign.send(f"dice 5d6 {how}") for how in ("vs 5", "count 5+"))
    assert summed.line.endswith(f"= {sum(summed.command['faces'][0])} vs 5: met")
    assert counted.line.endswith(f"= {sum(face >= 5 for face in counted.command['faces'][0])}")


@pytest.mark.parametrize(("place", "told"), [(0, " vs 5: met"), (1, "5d6 count 5+ [")])
def test_the_key_offers_the_sum_and_the_count_and_both_stay_secret(apocrypha, place, told):
    menu = loose_dice(GmController(GAMES["apocrypha"], apocrypha.campaign)).answer("5d6>=5 secret")
    menu.choices[place].run()
    entry = apocrypha.bus.journal.entries[-1]
    assert told in entry.line
    assert not entry.public_lines


@pytest.mark.parametrize("typed", ["1d20>=15", "2d20kh1>=15", "2d6>=8", "2d6+1 >= 5", "d20>14"])
def test_a_comparison_that_can_only_be_a_total_is_one(typed):
    assert highest(typed).met


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(dice, "throw from 1 to 100 dice of a kind") for dice in ("0d6", "999999999d6", "0d6>3")],
        *[(dice, "a die has from 2 to 1,000 sides") for dice in ("d1", "d99999", "d[5,2]")],
        ("+".join(["d6"] * 21), "throw from 1 to 20 kinds of dice"),
        ("(d6x99999)x99999", "multiply by 999,999,999 at most"),
        ("d20%", "each digit of such dice is a die of 2 to 9 sides, as in d66"),
        ('{"groups": [{"n": 0, "d": 6}]}', "throw from 1 to 100 dice of a kind"),
        ('{"groups": [{"n": 1}]}', '"d" is missing'),
    ],
)
def test_dice_past_a_limit_are_refused_in_plain_words(typed, cause):
    with pytest.raises(Refusal) as refusal:
        DiceRequest.read(typed)
    assert str(refusal.value) == f"Those dice do not work: {cause}."


@pytest.mark.parametrize(
    ("typed", "faces", "cause"),
    [
        ("d66", (17,), "cannot show 17"),
        ("2dF", (2, 0), "from -1 to 1"),
        ("d6!", (6,), "one more for each 6"),
        ("2d6", (3,), "one face for each die"),
    ],
)
def test_faces_that_the_dice_could_not_show_are_refused(apocrypha, typed, faces, cause):
    with pytest.raises(Refusal, match=cause):
        apocrypha.bus.send(LooseDice(dice=DiceRequest.read(typed), faces=(faces,)))


@pytest.mark.parametrize(("typed", "faces"), [("2dF", (-1, 0)), ("d6!", (6, 2)), ("d66", (61,))])
def test_the_form_that_corrects_dice_takes_any_faces_that_they_showed(apocrypha, typed, faces):
    command = LooseDice(dice=DiceRequest.read(typed), faces=(faces,))
    form = correction_form(apocrypha.bus, command)
    assert form.build(Answers({field: field.value for field in form.fields})) == command


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("1d4 wolves and a d6 of rats, 2W6+1 Wölfe", ["1d4", "d6", "2W6+1"]),
        ("3d6 × 1,000 cp, (1d4+1)x10 sp, 1d6 + 2d4 gp", ["3d6 × 1,000", "(1d4+1)x10", "1d6 + 2d4"]),
        ("Room D4, K9, R2-D2, the 3d level, 10k gold, add 6", []),
    ],
)
def test_dice_are_found_in_a_sentence(text, found):
    assert [dice[0] for dice in dice_in_prose(text)] == found
    assert all(map(DiceRequest.read, found))


def test_no_message_has_the_path_at_which_a_value_is_stored():
    with pytest.raises(ValidationError) as error:
        DiceRequest.model_validate({"groups": [{"n": 1, "d": 6}, {"n": 0, "d": 6}]})
    assert str(does_not_fit(error.value)) == 'That does not fit: "n" should be at least 1.'
    assert explain(error.value).startswith("groups 2, n: it should be")
