"""A game as someone types it who has never seen TOML, and what its rules reference then says."""

import pytest

from apocrypha_tui.application.menus.reference import reference_pages
from tests.games.from_file.files import checked, game_file, passing

DRAFT = """\
name = “Night Bakery”
about = "You bake for ghosts.

[stats]
names = ["Hands", "Small Talk"]
[roll]
dice = "2d6"
outcomes = [
    { id = "perfect", min = 10 }
    { id = "burnt" },
]
[tracks.sleep]
max = 4
states = { Nodding off = { at_most = 1 } }
[moves.bake a memory]
chose = 1
"""


def test_the_usual_slips_are_all_found_by_one_check():
    faults = checked(DRAFT).faults
    expected = {
        1: "straight ones",
        2: 'a " is missing',
        10: "a comma",
        14: "needs quotes",
        15: "needs quotes",
        16: '"moves.bake_a_memory.chose"',
    }
    assert [fault.line for fault in faults] == [*expected]
    assert all(expected[fault.line] in fault.cause for fault in faults)


def test_keys_that_share_a_line_are_not_also_said_to_be_missing():
    (fault,) = checked(game_file(f'pool = "d6", score = "highest"\n{passing(4)}')).faults
    assert (fault.line, "needs a line of its own" in fault.cause) == (6, True)


def test_a_text_that_runs_on_is_one_mistake():
    text = 'about = "You bake\nfor ghosts."\n' + game_file(f'dice = "2d6"\n{passing(7)}')
    assert len(checked(text).faults) == 1


def pages_of(game):
    return dict(reference_pages(game.plugin, game.bus.rules, game.table))


@pytest.mark.parametrize(
    ("least", "words"),
    [(5, "5 or more under the stat"), (0, "at or under the stat"), (-2, "at most 2 over the stat")],
)
def test_an_outcome_of_rolling_under_is_told_by_the_die(start, least, words):
    game = start(game_file(f'dice = "1d20"\nunder = true\n{passing(least)}'))
    assert f"**Pass**: {words}." in pages_of(game)["Rolls"]


def test_the_reference_has_a_groups_open_tracks(start):
    crew = """[groups.crew]
tracks.heat = { max = 6, states = { Wanted = { at_least = 6 } } }
tracks.moles = { hidden = true }
"""
    page = pages_of(start(game_file(f'dice = "2d6"\n{passing(7)}', crew)))["Tracks"]
    assert page == "- **Heat**: Crew's, from 0 to 6, starting at 0. Wanted at 6."
