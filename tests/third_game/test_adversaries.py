"""A game declares its adversaries' sheet, and gets their commands, forms and views from that."""

import dataclasses
from typing import Annotated, Literal

import pytest
from pydantic import create_model

from apocrypha_tui.features.adversaries.state import Figure, Foe, HurtTrack
from apocrypha_tui.features.table.rules.json_and_text import state_lines
from apocrypha_tui.features.table.rules.public import public_foes
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import Game
from tests.third_game.plugin import PLUGIN
from tests.third_game.rules import Lanterns, LanternTable

PARTY = ["pc add Wick nerve"]


def library_with(foe_type, tmp_path):
    """Lanterns with other adversaries, put together at run time."""
    table_type = create_model("Table", __base__=LanternTable, foes=(tuple[foe_type, ...], ()))
    game = type("Variant", (Lanterns,), {"foe_type": foe_type, "table_type": table_type})()
    return CampaignLibrary({"lanterns": dataclasses.replace(PLUGIN, game=game)}, tmp_path / "data")


@pytest.fixture
def library(tmp_path):
    return CampaignLibrary({"lanterns": PLUGIN}, tmp_path / "data")


@pytest.fixture
def game(library):
    with Game(library, "lanterns", "Deep", [*PARTY, "foe add Murk depth 7"]) as game:
        yield game


def test_a_declared_hurt_track_is_marked_beaten_and_healed(game):
    assert game.do("foe light Murk 2") == "Murk takes 2 Light (2/7)"
    assert game.do("foe light Murk 9") == "Murk takes 9 Light (7/7) · Murk is DEFEATED"
    assert game.do("foe heal Murk 1") == "Murk heals 1 Light (6/7) · Murk is back in the fight"
    game.reopen()
    sheet = {"name": "Murk", "depth": 7, "light": 6, "defeated": False, "status": "in_play"}
    assert game.foe("Murk") == sheet
    assert "Murk · Light 6/7" in state_lines(game.bus.game, game.table, game.bus.rules)


def test_a_declared_figure_has_its_default_and_its_range(game):
    game.do("foe add Gloom count 2 waiting")
    assert (game.foe("Gloom 2")["depth"], game.foe("Gloom 2")["status"]) == (2, "waiting")
    assert game.refused("foe add Night depth 10") == "10 is out of range: the depth is from 1 to 9."
    assert game.refused("foe edit Murk depth 0") == "0 is out of range: the depth is from 1 to 9."


def test_lowering_the_limit_to_the_hurt_defeats_it(game):
    line = game.do("foe light Murk 3", "foe edit Murk depth 3")
    assert line == "Murk is corrected · depth 7→3 · Murk is DEFEATED"


def test_the_bestiary_keeps_the_figures_and_not_the_hurt(game):
    game.do("foe light Murk 3", "bestiary save Murk", "foe summon Murk")
    assert (game.foe("Murk 2")["depth"], game.foe("Murk 2")["light"]) == (7, 0)


def test_players_see_the_hurt_and_never_the_limit(game):
    game.do("foe light Murk 2", "foe light Murk 9")
    assert public_foes(game.table)[0].details == ["Light 11"]
    told = [line for entry in game.bus.journal.entries for line in entry.public_lines]
    assert "Murk takes 9 Light" in told
    assert not any("7" in line for line in told)


def test_it_is_written_up_hurt_and_edited_by_key(library):
    with Screen(table_with(library, "lanterns", PARTY)) as gm:
        assert "A shade" in gm.press("an").screen
        gm.press("Murk<enter>5<ctrl+s>")
        assert gm.last == "Murk enters play"
        assert "Shades" in gm.screen and "0/5" in gm.screen
        assert "Add Light by hand" in gm.press("a1").screen
        assert gm.press("s3<enter>").last == "Murk takes 3 Light (3/5)"
        assert "3/5" in gm.screen
        gm.press("a1e<enter>3<ctrl+s>")
        assert gm.last == "Murk is corrected · depth 5→3 · Murk is DEFEATED"


@pytest.mark.parametrize(
    ("script", "keys", "field", "value"),
    [
        (["foe add Murk depth 7"], "<enter>4<ctrl+s>", "depth", 4),
        (["foe add Murk depth 7", "foe light Murk 2"], "5<ctrl+s>", "light", 5),
    ],
)
def test_its_entries_are_corrected_in_a_form(library, script, keys, field, value):
    with Screen(table_with(library, "lanterns", [*PARTY, *script])) as gm:
        gm.press("E<enter>c").press(keys).press("<enter>")
        assert getattr(gm.foe("Murk"), field) == value


def test_a_game_that_declares_nothing_has_plain_named_adversaries(tmp_path):
    with Game(library_with(Foe, tmp_path), "lanterns", "Deep", PARTY) as game:
        game.do('foe add Murk description "Cold." waiting', "foe edit Murk name Gloom")
        assert game.do("foe enter Gloom") == "Gloom enters play"
        assert "Gloom" in state_lines(game.bus.game, game.table, game.bus.rules)
        assert game.do("foe defeat Gloom fled") == "Gloom is defeated: fled"
        assert game.foe("Gloom") == {"name": "Gloom", "defeated": True, "status": "defeated"}
        assert 'After "foe" comes' in game.refused("foe heal Gloom 1")


def test_plain_adversaries_are_written_up_by_key(tmp_path):
    with Screen(table_with(library_with(Foe, tmp_path), "lanterns", PARTY)) as gm:
        assert gm.press("anMurk<ctrl+s>").last == "Murk enters play"
        assert "Heal it" not in gm.press("a1").screen
        assert gm.press("df").last == "Murk is defeated: fled"


def test_adversaries_can_be_declared_at_run_time(tmp_path):
    sizes = ("small", "huge")
    npc = create_model(
        "Npc",
        __base__=Foe,
        health=(Annotated[int, Figure("health", high=20)], ...),
        size=(Annotated[Literal[sizes], Figure("size", options=sizes)], ...),
        armour=(Annotated[int, Figure("armour", low=0, high=3)], 0),
        wounds=(Annotated[int, HurtTrack("Wounds", limit="health")], 0),
    )
    with Game(library_with(npc, tmp_path), "lanterns", "Deep", PARTY) as game:
        refusal = game.refused("foe add Troll huge")
        assert 'Missing: the health, as "health N"' in refusal
        assert "foe add NAME SIZE health N [armour N] [description" in refusal
        game.do("foe add Troll huge armour 2 health 4", "foe wounds Troll 1")
        game.do("foe edit Troll size small", "replace 3 with foe wounds Troll 3")
        game.reopen()
        lines = state_lines(game.bus.game, game.table, game.bus.rules)
        assert "Troll · Wounds 3/4 · small · armour 2" in lines
