"""The first frame imports few of the rules, and no answer about an entry depends on that."""

import json
import sys

import pytest

from apocrypha_tui.core import kinds
from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait, declare, declare_later, kind_for, kind_has, kind_is
from tests.structure import first_frame
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, LANTERNS_PARTY, Game
from tests.terminal import Terminal

SHARED = """advancement.rules adversaries.rules.hurting history.rules.notes history.rules.undo
    story.rules.scenes table.rules.house_rules tracks.rules.clocks"""
OWN = {
    "apocrypha": "rules.hope_and_fear rules.progression rules.stress tracks.rules.corrections",
    "aprpg": "rules.aspects rules.experience rules.harm_and_stress rules.skills",
    "lanterns": "",
}
"""With `SHARED`, the modules of rules that the first frame may import. Each one slows it."""
ROLL = {"apocrypha": "roll Mira", "aprpg": "roll Dell sharp", "lanterns": "roll Wick nerve"}
PARTY = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY, "lanterns": LANTERNS_PARTY}


@pytest.mark.parametrize("system", PARTY)
def test_the_first_frame_imports_few_rules_and_knows_every_kind_all_the_same(
    library, tmp_path, system
):
    with Game(library, system, "Salt", PARTY[system]) as game:
        game.do(
            "scene start -- Who goes there?", "note -- Rain.", ROLL[system], "item add party Rope"
        )
        rules = game.bus.game.rulebook.rules.values()
    (report := tmp_path / "report.json").write_text(json.dumps([rule.kind for rule in rules]))
    play = ["--data-dir", library.data_dir, "play", "Salt"]
    with Terminal([sys.executable, first_frame.__file__, report, *play]) as terminal:
        assert terminal.wait() == 0, terminal.text
    found = json.loads(report.read_text())

    allowed = (*SHARED.split(), *OWN[system].split())
    too_soon = [name for name in found["modules"] if not name.endswith(allowed)]
    assert too_soon == [], "Import it in the function that needs it: see docs/architecture.md"
    assert found["early"] == found["late"]
    assert found["traits"] == {t.name: [r.kind for r in rules if t in r.traits] for t in Trait}


class Base(Command):
    pass


class Late(Base):
    pass


@pytest.mark.parametrize(
    "is_known",
    [
        lambda: kind_has("late", Trait.ANONYMOUS),
        lambda: kind_is("late", Late),
        lambda: kind_is("late", Base),
        lambda: kind_for(Late) == "late",
    ],
)
def test_a_question_about_a_rule_that_is_not_yet_imported_imports_it(monkeypatch, is_known):
    for name, empty in ("_TRAITS", {}), ("_TYPES", {}), ("_KINDS", {}), ("_loaders", set()):
        monkeypatch.setattr(kinds, name, empty)
    declare_later(lambda: declare("late", Late, Trait.ANONYMOUS))
    assert is_known()
