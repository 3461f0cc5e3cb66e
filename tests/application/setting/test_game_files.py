"""The Setting screen, in campaigns whose file is a whole game, a Foundry sheet or a setting."""

from contextlib import ExitStack

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.refusal import Refusal
from tests.application.seats.players import Person
from tests.application.setting.tables import OnTheScreen
from tests.support import Game

GAME = """\
name = "Night Shift"

[stats]
names = ["Nerve", "Wits", "Charm"]
starting = [2, 1, 0]

[roll]
dice = "2d6"
outcomes = [
    { id = "hit", name = "Full hit", min = 10 },
    { id = "miss", name = "Miss", add = { xp = 1 } },
]

[tracks.xp]
max = 5

[moves.sneak]
stat = "Nerve"
roll = { pool = "d6", score = "highest", outcomes = [{ id = "unseen", min = 5 }, { id = "seen" }] }
on.seen = { text = "A shout." }
"""
SHEET = """\
rollFormula = "2d6"
[rollResults]
    [rollResults.failure]
        range = "6-"
        label = "Miss"
    [rollResults.success]
        range = "7+"
        label = "Hit"
[character.stats]
    cool = "Cool"
    hard = "Hard"
[character.attributesTop.harm]
    type = "Clock"
    label = "Harm"
    max = 6
"""


class FromFile(OnTheScreen, Game):
    def reopen(self):
        super().reopen()
        self.gm = Person(GmController(self.library.games[self.folder.system], self.campaign))


@pytest.fixture
def start(library, tmp_path):
    def start(text):
        (path := tmp_path / "ours.toml").write_text(text, "utf-8")
        return stack.enter_context(FromFile(library, path, "Ours"))

    with ExitStack() as stack:
        yield start


def test_a_move_takes_its_stats_and_outcomes_from_the_game(start):
    game = start(GAME)
    game.open("Moves", "Add").fill(Name="Bluff", Rolled_with="Charm", Miss="They laugh.")
    game.do("pc add Ana nerve 2 wits 1 charm 0")
    assert "They laugh." in game.do("move Ana Bluff dice 1 1")


def test_a_move_keeps_its_own_roll_and_outcomes(start):
    game = start(GAME)
    game.open("Moves", "Sneak", "Edit").fill(Unseen="Not a sound.")
    assert game.text == GAME + 'on.unseen = { text = "Not a sound." }\n'


def test_a_track_that_the_games_roll_needs_cannot_be_removed(start):
    game = start(GAME)
    with pytest.raises(Refusal, match=r"roll\.outcomes"):
        game.open("Tracks", "Xp", "Remove", "Remove")
    assert game.text == GAME


def test_a_renamed_stat_keeps_its_values_and_its_moves(start):
    game = start(GAME)
    game.do("pc add Ana nerve 2 wits 1 charm 0")
    game.open("Names of").fill(Nerve="Grit")
    assert game.table.characters[0].stats["nerve"] == 2
    assert "Grit" in game.do("move Ana Sneak dice 1 1")
    with pytest.raises(Refusal, match=r"(?i)two stats"):
        game.open("Names of").fill(Wits="Grit")


def test_a_ready_made_character_has_the_games_stats(start):
    game = start(GAME)
    game.open("Ready-made").fill(Name="The Clerk", Nerve="+0", Wits="+2", Own_moves="sneak")
    game.open("Ready-made", "The Clerk", "Edit").fill(Nerve="+1")
    game.gm.act("new_character").choose("The Clerk").fill(Name="Ana")
    assert game.pc("Ana")["stats"] == {"nerve": 1, "wits": 2, "charm": 0}


def test_a_game_can_be_renamed_but_must_have_a_name(start):
    game = start(GAME)
    game.open("setting's name").fill(Name="Day Shift")
    assert game.bus.game.title == "Day Shift"
    with pytest.raises(Refusal, match="missing"):
        game.open("setting's name").fill(Name="")


def test_moves_are_added_to_a_foundry_sheet(start):
    game = start(SHEET)
    game.open("Moves").fill(Name="Brawl", Rolled_with="Hard", Hit="You win.", effect="harm 1")
    game.do("pc add Ana cool 0 hard 2")
    assert "You win." in game.do("move Ana Brawl dice 6 6")
    assert game.pc("Ana")["tracks"][0]["value"] == 1


def test_a_settings_lost_file_comes_back_with_the_next_change(start):
    game = start('name = "Ours"\nextends = "aprpg"\n[tracks.fuel]\nmax = 4\n')
    game.path.unlink()
    game.open("Money").fill(Name="Gold")
    game.reopen()
    assert [*game.rules.tracks] == ["fuel", "gold"]
