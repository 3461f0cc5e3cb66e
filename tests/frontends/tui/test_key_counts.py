"""How few keys the everyday actions take, from wherever the selection was left."""

import pytest

from tests.frontends.tui.pilot import Screen, keys_of, table_with
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY

MOVES = ("", "j", "k", "jj", "kk")
SHEETS = {
    "apocrypha": APOCRYPHA_PARTY[0].replace('"Mira Voss"', "{}"),
    "aprpg": APRPG_PARTY[0].replace("Dell", "{}"),
}


def nine(library, system):
    return Screen(
        table_with(library, system, [SHEETS[system].format(f"P{n}") for n in range(1, 10)])
    )


@pytest.mark.long
@pytest.mark.parametrize("system", SHEETS)
def test_any_roll_by_the_first_nine_takes_at_most_four_keys(library, system):
    back = {"j": "k", "k": "j"}
    with nine(library, system) as gm:
        for place in (1, 9):
            rolled = set()
            for moves in MOVES:
                roll = gm.press(f"{place}{moves}r").controller.table.last_roll
                rolled.add((roll.name, roll.using))
                gm.press("u" + "".join(back[move] for move in moves))
            rows = len(gm.controller.view().grid.rows)
            assert {name for name, _ in rolled} == {f"P{place}"}
            assert len(rolled) == rows


def test_any_preset_difficulty_takes_at_most_two_more(gm):
    reached = set()
    for arrows in ("", "<left>", "<right>", "<left><left>", "<right><right>"):
        gm.controller.selection.difficulty = None
        reached.add(gm.press(f"{arrows}r").controller.table.last_roll.difficulty)
    assert reached == {10, 14, 17, 20}


@pytest.mark.parametrize(
    ("keys", "kind"), [("r", "roll"), ("2jjs", "stress"), ("ef", "reroll"), ("u", "undo")]
)
def test_a_repeat_takes_one_key_and_stress_a_reroll_and_undo_at_most_four(gm, keys, kind):
    gm.press("r").press(keys)
    assert len(keys_of(keys)) <= 4
    assert gm.controller.bus.journal.entries[-1].kind == kind
    assert gm.at_table
