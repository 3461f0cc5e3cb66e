import random
from contextlib import suppress

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.storage.settings.house_rules import read_house_rules
from apocrypha_tui.ui.dialogs import Form, Menu
from apocrypha_tui.ui.form_state import FormState
from tests.application.setting.tables import Setting

NAMES = ["Air", "air", "Hull", "Gold", "A.b", 'Q"\\', "名", "1", "-", "name", "for", "x" * 300, ""]
ANSWERS = [
    *NAMES,
    *("0", "3", "-1", "9" * 12, "air -1", "gold 2, hull 1", "Hull 4/6, Gold 2", "Low at most 1"),
    *("Rope x2, Air", '"', ",", "A +2", "[[x]]", "'''", "#"),
]
LEFT_OUT = ("Edit the file", "Save as a file", "Undo", "Redo")


def change_something(table, chance):
    gm = table.open()
    while isinstance(gm.step, Menu):
        choices = [c for c in gm.step.choices if not (c.why_not or c.label.startswith(LEFT_OUT))]
        gm.follow(chance.choice(choices).run())
    if isinstance(gm.step, Form):
        state = FormState(gm.step)
        for _ in range(12):
            field = state.at_fault or chance.choice([state.shown[0], chance.choice(state.shown)])
            state.set(field, chance.choice(state.options(field) or [*ANSWERS, field.value]))
            _ = state.verdict
            with suppress(Refusal):
                if chance.random() < 0.6:
                    state.submit()
                    return


@pytest.mark.parametrize("system", ["apocrypha", "aprpg"])
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
def test_any_changes_leave_the_file_in_force_and_undo_takes_them_all_back(library, system, seed):
    with Setting(library, system) as table:
        table.house_rules("# Ours.\n")
        chance, before = random.Random(seed), table.table
        done = len(table.bus.journal.entries)
        for _ in range(40):
            with suppress(Refusal):
                change_something(table, chance)
            assert read_house_rules(table.folder, table.table) == table.table.house
        changes = len(table.bus.journal.entries) - done
        assert changes > 10 and table.text.startswith("# Ours.\n")
        table.reopen()
        table.do(*["undo"] * changes)
        assert (table.text, table.table) == ("# Ours.\n", before)
