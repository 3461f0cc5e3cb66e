"""What the GM sets for one roll alone."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.rolls.menus.adjusting import read_modifier


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("+1 rope", (1, "rope")),
        ("-2: a bad leg", (-2, "a bad leg")),
        ("3 -- Ode helps", (3, "Ode helps")),
        ("0 never mind", (0, "")),
        ("", (0, "")),
    ],
)
def test_a_modifier_is_a_number_and_then_its_reason(typed, read):
    assert read_modifier(typed) == read


@pytest.mark.parametrize("typed", ["rope", "+100 wings", "1d6", "+"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match=r"such as|out of range"):
        read_modifier(typed)


@pytest.mark.parametrize("table", ["gm", "aprpg_gm"])
def test_a_modifier_shows_in_the_odds_and_is_spent_by_the_roll(request, table):
    gm = request.getfixturevalue(table)
    before = gm.controller.view()
    assert "+2 rope" in gm.press("M+2 rope<enter>").screen
    after = gm.controller.view()
    assert after.next_roll[1:] != before.next_roll[1:] and after.grid.rows != before.grid.rows
    roll = gm.press("r").controller.table.last_roll
    assert (roll.bonus, roll.reason, roll.modifier) == (2, "rope", 4)
    assert gm.press("r").controller.table.last_roll.bonus == 0


def test_a_roll_can_be_set_to_move_no_tokens(gm):
    fear = gm.controller.table.fear
    assert "tokenless" in gm.press("Kt").screen
    assert gm.press("d1 9<enter>").controller.table.fear == fear
    assert gm.press("d1 9<enter>").controller.table.fear > fear


def test_loose_dice_are_secret_if_the_gm_says_so(gm):
    entries = gm.controller.bus.journal.entries
    assert "1d20 secret" in gm.press("b").screen
    gm.press("2d6 + 1 Secret<enter>b1d20<enter>")
    assert [(e.kind, bool(e.public_lines)) for e in entries[-2:]] == [
        ("dice", False),
        ("dice", True),
    ]
