"""The forms that correct Apocrypha's entries."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.features.history.menus.correcting import ways_to_correct
from apocrypha_tui.games.apocrypha.plugin import PLUGIN
from apocrypha_tui.ui.form_state import FormState
from tests.games.play import CRAB, TOLLKEEPER
from tests.support import APOCRYPHA_PARTY, Game

SET_UP = [TOLLKEEPER, CRAB, "fear 6", "stress Mira Smug light free", "stress Ode Bell light free"]
BLOW = "roll Mira Smuggler at Toll Ledger dice 12 9"


@pytest.mark.parametrize(
    ("wrong", "answers", "right"),
    [
        (BLOW, {"Who": "Brother Ode"}, "roll Ode Bell at Toll Ledger dice 12 9"),
        (BLOW, {"Keyword": "(no keyword)"}, "roll Mira at Toll Ledger dice 12 9"),
        (BLOW, {"Difficulty": "23"}, f"{BLOW} vs 23"),
        (BLOW, {"Target": "Crab"}, "roll Mira Smuggler vs 15 at Crab dice 12 9"),
        (BLOW, {"its keyword": "Cold"}, "roll Mira Smuggler at Toll Cold dice 12 9"),
        (BLOW, {"Modifier": "-9 mud", "Tokenless": "yes"}, f"{BLOW} -9 for mud tokenless"),
        (BLOW, {"Dice": "9 12"}, "roll Mira Smuggler at Toll Ledger dice 9 12"),
        (
            f"call Mira at Toll\n{BLOW}",
            {"Target": "(no target)"},
            "roll Mira Smuggler vs 15 dice 12 9",
        ),
        (f"{BLOW}\nreroll hope 2", {"Die": "fear"}, f"{BLOW}\nreroll fear 2"),
        (f"{BLOW}\nadjust Mira +1", {"Modifier": "-9"}, f"{BLOW}\nadjust Mira -9"),
        (
            f"{BLOW}\noverrule failure_hope -- No.",
            {"Outcome": "Failure with fear"},
            f"{BLOW}\noverrule failure_fear -- No.",
        ),
        ("call all vs 12", {"Difficulty": "hard"}, "call all vs 17"),
        (
            "stress Mira Sister light",
            {"Who": "Brother Ode", "Keyword": "Seeks Pardon", "Depth": "deep"},
            "stress Ode Seeks deep",
        ),
        ("soothe Mira Smug", {"Who": "Brother Ode"}, "soothe Ode Bell"),
        ("ability Toll Drown Mira Smug", {"Who": "Brother Ode"}, "ability Toll Drown Ode Bell"),
        ("hope Mira +1", {"Who": "Brother Ode", "Hope": "+2"}, "hope Ode +2"),
        ("fear 3", {"Fear": "-1"}, "fear -1"),
        ("foe stress Toll 1 Cold", {"Adversary": "Crab", "Stress": "2"}, "foe stress Crab 2"),
        (
            'foe add Hag minor vs 10 threshold 2 "Sly +1" ability Hex 1 light',
            {"Difficulty": "hard", "How many": "2"},
            'foe add Hag minor vs 17 threshold 2 "Sly +1" ability Hex 1 light count 2',
        ),
    ],
)
def test_a_corrected_entry_leaves_the_table_as_the_right_one_would(library, wrong, answers, right):
    opening = [*APOCRYPHA_PARTY, *SET_UP]
    with (
        Game(library, "apocrypha", "Mended", [*opening, *wrong.split("\n")]) as game,
        Game(library, "apocrypha", "Straight", [*opening, *right.split("\n")]) as straight,
    ):
        gm, n = GmController(PLUGIN, game.campaign), len(game.bus.journal.entries)
        game.do("complicate")
        straight.do("complicate")
        form = FormState(ways_to_correct(gm, 1, n).choices[0].run())
        for label, answer in answers.items():
            form.set(next(field for field in form.shown if field.label.strip() == label), answer)
        form.submit().choices[0].run()
        assert game.state == straight.state
        told = next(entry for entry in game.bus.journal.standing() if entry.n == n)
        assert told.line == straight.bus.journal.entries[-2].line
