from typing import get_args

import pytest

from apocrypha_tui.core.grammar.words import quote
from apocrypha_tui.games.apocrypha.rules.state import Ability
from apocrypha_tui.storage.bestiary import BestiaryFile
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.wiring import GAMES


def entries(game):
    return game.bus.services.bestiary.entries()


@pytest.mark.parametrize("system", GAMES)
def test_every_entry_has_a_description_and_notes(system, tmp_path):
    foes = BestiaryFile(tmp_path, Folder(tmp_path, "Salt", system, GAMES)).entries()
    assert len(foes) >= {"apocrypha": 14, "aprpg": 8}[system]
    assert [foe.name for foe in foes if not (foe.description and foe.notes)] == []


def test_every_adversary_keeps_to_its_tier(apocrypha):
    rules = apocrypha.bus.rules
    assert [(f.name, w) for f in entries(apocrypha) for w in f.tier_warnings(rules)] == []


def test_every_tier_and_every_kind_of_ability_is_there(apocrypha):
    foes = entries(apocrypha)
    assert {foe.tier for foe in foes} == set(apocrypha.bus.rules.tiers)
    kinds = get_args(Ability.model_fields["does"].annotation)
    assert {ability.does for foe in foes for ability in foe.abilities} == set(kinds)


def test_every_ability_can_be_used_straight_from_the_bestiary(apocrypha):
    for foe in entries(apocrypha):
        name = quote(foe.name)
        for ability in foe.abilities:
            victim = "Mira Smuggler" if ability.does in ("light", "deep") else ""
            lines = ["fear 3", f"foe summon {name}", f"foe stress {name} 1"]
            lines.append(f"ability {name} {quote(ability.name)} {victim}")
            apocrypha.do(*lines)
            assert apocrypha.state["fear"] == 3 - ability.cost
            minions = ability.amount if ability.does == "summon" else 0
            assert len(apocrypha.table.foes) == 1 + minions
            apocrypha.do(*["undo"] * len(lines))
