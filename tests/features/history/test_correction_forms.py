"""What the form that corrects an entry offers in any game."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.features.history.menus.correcting import ways_to_correct
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.wiring import GAMES
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, Game

PARTIES = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY}
TO_ODE, TO_KIT = {"Who": "Brother Ode"}, {"Who": "Kit"}


@pytest.mark.parametrize(
    ("system", "before", "wrong", "answers", "right"),
    [
        (
            "apocrypha",
            ["card add Key thing"],
            "card give Key to Mira",
            TO_ODE,
            "card give Key to Ode",
        ),
        ("apocrypha", [], "levelup Mira new Bold -- Why", TO_ODE, "levelup Ode new Bold -- Why"),
        ("aprpg", [], "correct Dell xp 3", TO_KIT, "correct Kit xp 3"),
        (
            "aprpg",
            ["harm Kit 1", "harm Dell 1"],
            "condition Dell Limp physical",
            TO_KIT,
            "condition Kit Limp physical apart",
        ),
    ],
)
def test_one_changed_answer_gives_the_entry_that_was_meant(
    library, system, before, wrong, answers, right
):
    opening = [*PARTIES[system], *before]
    with (
        Game(library, system, "Corrected", [*opening, wrong]) as game,
        Game(library, system, "Straight", [*opening, right]) as straight,
    ):
        gm, n = GmController(GAMES[system], game.campaign), len(game.bus.journal.entries)
        form = FormState(ways_to_correct(gm, 1, n).choices[0].run())
        for label, answer in answers.items():
            form.set(next(field for field in form.shown if field.label == label), answer)
        form.submit().choices[0].run()
        assert game.state == straight.state
        told = next(entry for entry in game.bus.journal.standing() if entry.n == n)
        assert told.line == straight.bus.journal.entries[-1].line
