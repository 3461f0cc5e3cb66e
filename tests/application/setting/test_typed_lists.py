import pytest

from apocrypha_tui.application.setting.typed_lists import (
    Named,
    amounts_in,
    amounts_text,
    gear_in,
    gear_text,
)
from apocrypha_tui.core.holders import GearItem
from apocrypha_tui.core.refusal import Refusal

TRACKS = [
    Named("oxygen", "Oxygen"),
    Named("harm", "Harm"),
    Named("deck_9", "Deck 9"),
    Named("loot", "Gold, and gems"),
    Named("pay", "Pay grade"),
]


def read(typed):
    return amounts_in(typed, TRACKS, "Oxygen -1", {})


@pytest.mark.parametrize(
    "typed",
    [
        "oxygen -1, harm 2",
        "-1 Oxygen; +2 HARM",
        "oxy −1 and 2 harm",
        "oxygen-1,harm+2,",
        "lose 1 oxygen, and take 2 harm",
        "Oxygen: - 1,  harm: 2",
    ],
)
def test_effects_are_read_as_people_write_them(typed):
    assert read(typed) == {"oxygen": -1, "harm": 2}


def test_a_comma_in_a_number_parts_nothing():
    assert read("oxygen 1,000, harm 1") == {"oxygen": 1000, "harm": 1}


@pytest.mark.parametrize(
    "typed", ["oxygen", "3", "oxygen 1.5", "oxygen 1, oxy 2", "fuel 1", "lose"]
)
def test_words_that_are_no_effect_are_refused(typed):
    with pytest.raises(Refusal):
        read(typed)


def test_any_names_are_read_back_as_they_are_shown():
    amounts = {"deck_9": -1, "loot": 3, "pay": 1}
    for signed in (True, False):
        assert read(amounts_text(amounts, TRACKS, signed=signed)) == amounts
    names = ['A "fine" hat', "Rope; long, thin", "Scope x4", "1,000 nails"]
    gear = (*(GearItem(name=name) for name in names), GearItem(name="Flare", count=3))
    assert gear_in(gear_text(gear), gear) == gear
