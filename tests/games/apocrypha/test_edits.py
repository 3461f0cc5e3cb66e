"""An edit changes what it names, and no clause of a line is silently lost."""

import pytest

from apocrypha_tui.features.adversaries.rules.describing import foe_figures
from tests.games.play import CRAB, TOLLKEEPER

HAG = 'foe add Hag minor vs 12 threshold 3 "Wet +1" "Old +1"'


@pytest.fixture
def game(apocrypha):
    apocrypha.do(TOLLKEEPER, CRAB, "clock add Dawn 6")
    return apocrypha


@pytest.mark.parametrize(
    ("line", "same", "other"),
    [
        ("roll Mira at Toll at {}", "Toll", "Crab"),
        ("roll Mira at Toll Ledger at Toll {}", "", "Cold"),
        ("roll Mira vs hard vs {}", "17", "12"),
        ("roll Mira dice 3 4 dice {}", "3 4", "4 3"),
        ("roll Mira +1 {}", "+1", "+2"),
        ("call vs 12 vs {}", "12", "13"),
        ("call at Toll at {}", "Toll", "Crab"),
        (HAG + " vs {}", "12", "13"),
        (HAG + " notes a notes {}", "a", "b"),
        (HAG + " count 2 waiting count {}", "2", "3"),
        (HAG + " ability Nip 1 effect a effect {}", "a", "b"),
        ("foe copy Crab count 2 count {}", "2", "3"),
        ("foe edit Crab threshold 3 name Prawn threshold {}", "3", "4"),
        ("foe edit Crab name Prawn name {}", "Prawn", "Krill"),
        ('foe edit Crab "Shell +1" name Prawn "Shell {}"', "+1", "+2"),
        ("keyword edit Mira Smuggler light 1 light {}", "1", "2"),
        ("keyword edit Mira Smuggler origin a light 1 origin {}", "a", "b"),
        ("clock edit Dawn segments 4 segments {}", "4", "8"),
        ("pc edit Mira notes a concept c notes {}", "a", "b"),
        ('pc add Tam concept a level 2 concept {} "A +1" origin a "B +1" origin b', "a", "b"),
    ],
)
def test_a_repeated_clause_is_refused_unless_nothing_is_lost(game, line, same, other):
    assert "given twice" in game.refused(line.format(other))
    assert game.do(line.format(same))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("ability Undertow 2 deep", (2, "deep", 1, "It drags.")),
        ("ability Undertow 2", (2, "heal", 3, "It drags.")),
        ("ability Undertow 2 heal", (2, "heal", 3, "It drags.")),
        ("ability Undertow 1 story", (1, "story", 1, "It drags.")),
        ("ability Undertow 1 story +1", (1, "heal", 3, "It drags.")),
        ('ability Undertow 1 effect ""', (1, "heal", 3, "")),
        ("drop Undertow ability Undertow 1", (1, "story", 1, "")),
    ],
)
def test_an_edit_of_an_ability_changes_only_what_it_names(game, words, expected):
    game.do(f'{HAG} ability Undertow 1 heal 3 effect "It drags."', f"foe edit Hag {words}")
    (ability,) = game.table.foes[-1].abilities
    assert (ability.cost, ability.does, ability.amount, ability.effect) == expected


@pytest.mark.parametrize(("foe", "threshold"), [("Crab", 2), ("Tollkeeper", 5)])
def test_overkill_is_not_shown_and_healing_starts_from_the_threshold(game, foe, threshold):
    assert f"takes 12 stress ({threshold}/{threshold})" in game.do(f"foe stress {foe} 12")
    assert game.foe(foe)["stress"] == 12
    sheet = next(each for each in game.table.foes if each.name == foe)
    assert f"stress {threshold}/{threshold}" in foe_figures(sheet, game.bus.rules)
    said = game.do(f"foe heal {foe} 1")
    assert f"heals 1 stress ({threshold - 1}/{threshold})" in said and "back in the fight" in said
    assert game.foe(foe)["stress"] == threshold - 1
