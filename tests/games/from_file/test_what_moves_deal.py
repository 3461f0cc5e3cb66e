"""A move's own `deals`, and how the shipped games use it."""

import pytest

from apocrypha_tui.application.menus.reference import reference_pages
from tests.features.tables import StoryGame
from tests.games.from_file.files import checked, game_file

ROLL = """dice = "2d6"
outcomes = [
    { id = "hit", min = 10, deals = 2 },
    { id = "mixed", min = 7, deals = 1 },
    { id = "miss" },
]"""
MOVES = """[moves.look]
deals = {}
on.hit = { text = "You see." }
[moves.smite]
deals = { Hit = 5, miss = 3 }
on.hit = { text = "It reels." }
[moves.shove]
on.hit = { text = "It slips." }
"""


@pytest.fixture
def fight(start):
    return start(game_file(ROLL, MOVES), "pc add Kit nerve 0", "foe add Ogre health 9")


@pytest.mark.parametrize(
    ("move", "dice", "harm"),
    [
        ("look", "6 6", 0),
        ("smite", "6 6", 5),
        ("smite", "4 4", 0),
        ("smite", "1 1", 3),
        ("shove", "6 6", 2),
    ],
)
def test_a_moves_deals_takes_the_place_of_the_outcomes(fight, move, dice, harm):
    fight.do(f"move Kit {move} with nerve at Ogre dice {dice}")
    assert fight.table.foes[0].harm == harm


def test_an_overruled_move_deals_what_it_has_for_the_new_outcome(fight):
    fight.do("move Kit smite with nerve at Ogre dice 4 4", "overrule hit -- It slips.")
    assert fight.table.foes[0].harm == 5


def test_the_reference_says_what_such_moves_deal(fight):
    page = dict(reference_pages(fight.plugin, fight.bus.rules, fight.table))["Adversaries"]
    assert "- **Look**: deals no Harm.\n- **Smite**: deals 5 Harm (Hit) or 3 Harm (Miss)." in page
    assert "Shove" not in page


def test_deals_names_only_outcomes():
    text = game_file(ROLL, MOVES.replace("Hit = 5", "hitt = 5"))
    (fault,) = checked(text).faults
    assert 'there is no outcome "hitt". Did you mean "hit"?' in fault.cause
    assert "hitt" in text.split("\n")[fault.line - 1]


@pytest.mark.parametrize(
    ("game", "playbook", "move", "harm"),
    [
        ("parish-watch", "sexton", "look with lore at Thing dice 6 6", 0),
        ("parish-watch", "sexton", "stand at Thing dice 6 6", 2),
        ("quiet-work", "cat", "case with talk at Thing dice 6", 0),
        ("quiet-work", "cat", "past with talk at Thing dice 6", 2),
        ("tallow", "porter", "ransack at Thing dice 1", 0),
        ("tallow", "porter", "fight with might at Thing dice 1", 4),
    ],
)
def test_in_a_shipped_game_only_facing_an_adversary_hurts_it(library, game, playbook, move, harm):
    script = [f"pc add Kit from {playbook}", "foe add Thing health 9", f"move Kit {move}"]
    with StoryGame(library, game, "Salt", script) as played:
        assert played.table.foes[0].harm == harm
        assert all(each.moves for each in played.bus.rules.playbooks.values())
