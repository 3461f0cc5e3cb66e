"""Whatever an assistant sends, no roll changes unseen and no seated player pays."""

import random
from contextlib import suppress

import pytest

from apocrypha_tui.core.grammar.words import split_line
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.requests.rules.assistant_rights import Program
from apocrypha_tui.wiring import GAMES
from tests.core.test_fuzz_commands import by_completion, mangled
from tests.games.play import OPENING, memory_bus
from tests.support import SOAK

POINTS = {"apocrypha": "hope", "aprpg": "luck"}


def throws(journal):
    """The rolls that stand, each as it first fell."""
    return {e.n: e.roll.dice for e in journal.standing() if e.roll and e.amends is None}


@pytest.mark.long
@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(40 if SOAK else 2))
def test_an_assistant_takes_back_no_roll_and_spends_no_seated_players_points(system, seed):
    chance, bus = random.Random(seed), memory_bus(system, OPENING[system], seed=seed)
    seated, done = bus.table.characters[0].id, 0
    assistant = Program("assistant", "assistant", "1", [seated])

    def points():
        return next(getattr(c, POINTS[system]) for c in bus.table.characters if c.id == seated)

    for _ in range(600):
        line = mangled(chance, bus) if chance.random() < 0.6 else by_completion(chance, bus, None)
        had, rolls, session = points(), throws(bus.journal), bus.table.session
        with suppress(Refusal):
            entry = bus.send_for(assistant, split_line(line))
            done += 1
            # A montage spends nothing: it is the GM's to call, and sets every pool to 1.
            assert points() == 1 if entry.kind == "montage" else points() >= had, entry.line
            if bus.table.session == session:
                assert rolls.items() <= throws(bus.journal).items(), entry.line
    assert done > 30
