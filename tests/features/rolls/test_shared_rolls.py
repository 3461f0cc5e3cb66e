"""What holds for the rolls of both games, which share their commands."""

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.features.rolls.menus.rolling import real_dice
from apocrypha_tui.wiring import GAMES
from tests.games.play import CRAB, GHOUL


@pytest.mark.parametrize(
    ("system", "lines", "stored"),
    [
        (
            "apocrypha",
            [CRAB, "roll Mira Smug at Crab vs 9 tokenless dice 1 2"],
            {"faces": [1, 2], "keyword": "Smuggler", "difficulty": 9, "foe": 3, "tokenless": True},
        ),
        (
            "aprpg",
            [GHOUL, "attack Dell sharp at Ghoul harm 2 dice 1 2"],
            {"faces": [1, 2], "skill": "sharp", "foe": 3, "harm": 2},
        ),
        ("aprpg", ["call Dell with sharp harm 2"], {"who": [1], "skill": "sharp", "harm": 2}),
    ],
)
def test_a_command_is_saved_with_its_games_own_names_for_its_fields(request, system, lines, stored):
    game = request.getfixturevalue(system)
    game.do(*lines)
    game.reopen()
    entry = game.bus.journal.entries[-1]
    assert entry.command == {"who": 1} | stored
    assert game.bus.saved(game.bus.command_of(entry)).values == entry.command


@pytest.mark.parametrize(
    ("system", "lines"),
    [("apocrypha", [CRAB, "call Mira at Crab"]), ("aprpg", [GHOUL, "call Dell at Ghoul"])],
)
def test_a_roll_from_which_the_gm_has_taken_the_calls_target_is_no_blow(request, system, lines):
    game = request.getfixturevalue(system)
    game.do(*lines)
    foes, gm = game.table.foes, GmController(GAMES[system], game.campaign)
    gm.aim_at(None)
    real_dice(gm).answer("6 6")
    assert (game.table.last_roll.target, game.table.foes) == ("", foes)
