"""Adversaries in a game from a file, and in one that declares other sheets for them."""

import dataclasses
from typing import Annotated, Literal

import pytest
from pydantic import create_model

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.adversaries.state import Figure, Foe, HurtTrack
from apocrypha_tui.features.table.menus.game_choices import GameChoices
from apocrypha_tui.features.table.rules.json_and_text import state_lines
from apocrypha_tui.features.table.rules.public import public_foes
from apocrypha_tui.games.from_file import plugin
from apocrypha_tui.games.from_file.rules.game import FileGame
from apocrypha_tui.games.from_file.rules.state import FileTable
from tests.frontends.tui.pilot import Screen, table_with
from tests.games.from_file.files import checked, game_file, passing
from tests.support import Game

PARTY = ["pc add Wick nerve 3"]
FIGHTS = game_file(
    """dice = "1d20"
difficulty = 10
outcomes = [{ id = "hit", min = 0, deals = 2 }, { id = "miss" }]""",
    """[foes]
hurt = "Wounds"
health = 4
[fields.tactic]
for = "adversaries"
[[adversaries]]
name = "Ogre"
difficulty = 14
fields = { tactic = "Throws carts" }
[[adversaries]]
name = "Rat"
health = 1
""",
)


@pytest.fixture
def library_with(library, monkeypatch):
    """Gives Lanterns other adversaries, which are put together at run time."""

    def library_with(foe):
        class Variant(FileGame):
            foe_type = foe
            table_type = create_model("Table", __base__=FileTable, foes=(tuple[foe, ...], ()))

            def own_books(self):
                return [book for book in super().own_books() if book.topic != "Adversaries"]

        usual = plugin.plugin_for("lanterns", "Lanterns")
        variant = dataclasses.replace(usual, game=Variant("lanterns", ""), choices=GameChoices())
        monkeypatch.setattr(plugin, "plugin_for", lambda *_: variant)
        return library

    return library_with


@pytest.fixture
def game(library):
    with Game(library, "lanterns", "Deep", [*PARTY, "foe add Murk health 7"]) as game:
        yield game


def test_a_roll_at_an_adversary_takes_its_difficulty_and_deals_what_its_outcome_says(start):
    game = start(FIGHTS, "pc add Kit nerve 2", "foe summon Ogre")
    assert game.do("roll Kit nerve at Ogre dice 11").endswith("11 +2 vs 14 = -1 MISS · at Ogre")
    assert game.do("overrule hit -- It slips.").endswith("Ogre's Wounds 0→2/4 — It slips.")
    game.do("call Kit at Ogre")
    assert "Ogre is DEFEATED" in game.do("roll Kit nerve dice 12", seat=Seat(1))
    assert "vs 10" in game.do("roll Kit nerve")


def test_the_files_adversaries_are_the_bestiary_and_have_its_usual_health(start):
    game = start(FIGHTS, "foe summon Ogre", "foe summon Rat", "foe add Bat")
    assert [game.foe(name)["health"] for name in ("Ogre", "Rat", "Bat")] == [4, 1, 4]
    assert game.foe("Ogre")["fields"] == {"tactic": "Throws carts"}


def test_only_the_gm_knows_an_adversarys_fields(start):
    game = start(FIGHTS, "foe add Bat vs 12", 'foe set Bat tactic "Bites ears"')
    assert "  Tactic: Bites ears" in state_lines(game.bus.game, game.table, game.bus.rules)
    assert game.players_log == "Bat enters play"
    assert public_foes(game.table, game.bus.rules)[0].details == ["Wounds 0"]


def test_a_game_with_no_difficulties_gives_adversaries_none_and_aims_at_none(game):
    assert "has no difficulties" in game.refused("foe add Gloom vs 12")
    assert '"at" does not fit' in game.refused("roll Wick nerve at Murk")


def test_a_files_adversary_is_checked_against_its_game():
    foe = '[[adversaries]]\nname = "Rat"\ndifficulty = 3\nfields = { tactc = "Runs" }'
    text = game_file(f'dice = "2d6"\n{passing(7)}', f'[fields.tactic]\nfor = "adversaries"\n{foe}')
    first, second = checked(text).faults
    assert "no roll of this game has a difficulty" in first.cause
    assert 'Did you mean "tactic"?' in second.cause


def test_a_declared_hurt_track_is_marked_beaten_and_healed(game):
    assert game.do("foe light Murk 2") == "Murk takes 2 Light (2/7)"
    assert game.do("foe light Murk 9") == "Murk takes 9 Light (7/7) · Murk is DEFEATED"
    assert game.do("foe heal Murk 1") == "Murk heals 1 Light (6/7) · Murk is back in the fight"
    game.reopen()
    sheet = {"name": "Murk", "health": 7, "harm": 6, "defeated": False, "status": "in_play"}
    assert game.foe("Murk") == sheet | {"tracks": [], "items": []}
    assert "Murk · Light 6/7" in state_lines(game.bus.game, game.table, game.bus.rules)


def test_a_declared_figure_has_its_default_and_its_range(game):
    game.do("foe add Gloom count 2 waiting")
    assert (game.foe("Gloom 2")["health"], game.foe("Gloom 2")["status"]) == (2, "waiting")
    assert (
        game.refused("foe add Night health 10000")
        == "10000 is out of range: the health is from 1 to 9999."
    )
    assert (
        game.refused("foe edit Murk health 0") == "0 is out of range: the health is from 1 to 9999."
    )


def test_lowering_the_limit_to_the_hurt_defeats_it(game):
    line = game.do("foe light Murk 3", "foe edit Murk health 3")
    assert line == "Murk is corrected · health 7→3 · Murk is DEFEATED"


def test_the_bestiary_keeps_the_figures_and_not_the_hurt(game):
    game.do("foe light Murk 3", "bestiary save Murk", "foe summon Murk")
    assert (game.foe("Murk 2")["health"], game.foe("Murk 2")["harm"]) == (7, 0)


def test_players_see_the_hurt_and_never_the_limit(game):
    game.do("foe light Murk 2", "foe light Murk 9")
    assert public_foes(game.table, game.bus.rules)[0].details == ["Light 11"]
    told = [line for entry in game.bus.journal.entries for line in entry.public_lines]
    assert "Murk takes 9 Light" in told
    assert not any("7" in line for line in told)


def test_it_is_written_up_hurt_and_edited_by_key(library):
    with Screen(table_with(library, "lanterns", PARTY)) as gm:
        assert "An adversary" in gm.press("an").screen
        gm.press("Murk<enter>5<ctrl+s>")
        assert gm.last == "Murk enters play"
        assert "Adversaries" in gm.screen and "0/5" in gm.screen
        assert "Add Light by hand" in gm.press("a1").screen
        assert gm.press("s3<enter>").last == "Murk takes 3 Light (3/5)"
        assert "3/5" in gm.screen
        gm.press("a1e<enter>3<ctrl+s>")
        assert gm.last == "Murk is corrected · health 5→3 · Murk is DEFEATED"


@pytest.mark.parametrize(
    ("script", "keys", "field", "value"),
    [
        (["foe add Murk health 7"], "<enter>4<ctrl+s>", "health", 4),
        (["foe add Murk health 7", "foe light Murk 2"], "5<ctrl+s>", "harm", 5),
    ],
)
def test_its_entries_are_corrected_in_a_form(library, script, keys, field, value):
    with Screen(table_with(library, "lanterns", [*PARTY, *script])) as gm:
        gm.press("E<enter>c").press(keys).press("<enter>")
        assert getattr(gm.foe("Murk"), field) == value


def test_a_game_that_declares_nothing_has_plain_named_adversaries(library_with):
    with Game(library_with(Foe), "lanterns", "Deep", PARTY) as game:
        game.do('foe add Murk description "Cold." waiting', "foe edit Murk name Gloom")
        assert game.do("foe enter Gloom") == "Gloom enters play"
        assert "Gloom" in state_lines(game.bus.game, game.table, game.bus.rules)
        assert game.do("foe defeat Gloom fled") == "Gloom is defeated: fled"
        assert {*game.foe("Gloom")} == {"name", "defeated", "status", "tracks", "items"}
        assert '"foe heal" is a command of' in game.refused("foe heal Gloom 1")


def test_plain_adversaries_are_written_up_by_key(library_with):
    with Screen(table_with(library_with(Foe), "lanterns", PARTY)) as gm:
        assert gm.press("anMurk<ctrl+s>").last == "Murk enters play"
        assert "Heal it" not in gm.press("a1").screen
        assert gm.press("df").last == "Murk is defeated: fled"


def test_adversaries_can_be_declared_at_run_time(library_with):
    sizes = ("small", "huge")
    npc = create_model(
        "Npc",
        __base__=Foe,
        health=(Annotated[int, Figure("health", high=20)], ...),
        size=(Annotated[Literal[sizes], Figure("size", options=sizes)], ...),
        armour=(Annotated[int, Figure("armour", low=0, high=3)], 0),
        wounds=(Annotated[int, HurtTrack("Wounds", limit="health")], 0),
    )
    with Game(library_with(npc), "lanterns", "Deep", PARTY) as game:
        refusal = game.refused("foe add Troll huge")
        assert 'Missing: the health, as "health N"' in refusal
        assert "foe add NAME SIZE health N [armour N] [description" in refusal
        game.do("foe add Troll huge armour 2 health 4", "foe wounds Troll 1")
        game.do("foe edit Troll size small", "replace 3 with foe wounds Troll 3")
        game.reopen()
        lines = state_lines(game.bus.game, game.table, game.bus.rules)
        assert "Troll · Wounds 3/4 · small · armour 2" in lines
