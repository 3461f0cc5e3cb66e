"""Lanterns only declares its level-ups and describes its sheet. All the rest follows from that."""

import dataclasses

import pytest

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.seats.controller import SeatService
from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.features.advancement.menus import growth, level_up
from apocrypha_tui.features.history.menus.correction_forms import correction_form
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.ui.dialogs import Form, Refreshed
from apocrypha_tui.ui.form_state import FormState
from apocrypha_tui.ui.phrases import plain_text
from tests.features.tables import StoryGame
from tests.third_game.plugin import PLUGIN
from tests.third_game.rules import Lanterns

WICK, TALLOW = 1, 2
LIGHT, DARK = "roll Wick wits dice 5", "roll Wick wits dice 1"
DUE = DARK, LIGHT, LIGHT


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a campaign in which 2 Lore earn a level, with any changes to the declaration."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    games = []

    def start(*script, advancement=Lanterns.advancement, **changes):
        rules = Lanterns()
        rules.advancement = advancement and dataclasses.replace(advancement, **changes)
        plugin = dataclasses.replace(PLUGIN, game=rules)
        library = CampaignLibrary({"lanterns": plugin}, tmp_path / f"data{len(games)}")
        game = StoryGame(library, "lanterns", "Deep", ["pc add Wick nerve", "pc add Tallow wits"])
        games.append(game)
        game.house_rules("lore = 2")
        game.do(*script)
        return game, GmController(plugin, game.campaign)

    yield start
    for game in games:
        game.campaign.close()


def seat(gm, who):
    return SeatService(gm).join(Seat(who))


def choose(menu, label):
    return next(choice for choice in menu.choices if choice.label == label).run()


def test_a_full_track_stops_play_until_a_gain_is_chosen(start):
    game, gm = start(DARK, LIGHT)
    assert "Wick has 1 Lore: a level-up comes at 2" in game.refused("advance Wick oil")
    assert game.do(LIGHT).endswith("Lore 1→2 · Wick has a LEVEL UP to choose")
    assert game.pc("Wick")["level_up_pending"]
    assert gm.cue().words == seat(gm, TALLOW).cue().words == "Play waits for a level-up: Wick"
    assert seat(gm, WICK).cue().words == "You have levelled up!"
    assert "choose for Wick" in game.refused("roll Tallow wits")
    receipt = game.do("advance Wick knack wits")
    assert receipt == "Wick levels up: level 1→2 · now best at wits · Lore 2→0"
    assert "reached level 2" in game.recap
    game.do("roll Tallow wits")


def test_a_gain_that_would_do_nothing_is_refused(start):
    game, _ = start(LIGHT, LIGHT)
    assert "lantern is full" in game.refused("advance Wick oil")
    assert game.offered("advance Wick") == {"knack", "oil"}
    assert game.offered("advance Wick knack") == {"Wits"}


def test_where_play_goes_on_nobody_is_told_that_it_waits(start):
    game, gm = start(*DUE, stops_play=lambda _: False)
    assert gm.cue().words == "A level-up is still to be chosen: Wick"
    assert "waits" not in seat(gm, TALLOW).cue().words
    game.do("call Tallow with wits")
    assert "called to roll" in seat(gm, TALLOW).cue().words
    game.do("roll Tallow wits")


def test_the_gm_has_the_gains_in_groups_and_a_player_has_one_list(start):
    game, gm = start(*DUE)
    gm.select_character(TALLOW)
    menu = level_up(gm)
    assert menu.title == "Wick levels up"
    assert [(c.key, c.label) for c in menu.choices] == [
        ("k", "Another knack"),
        ("o", "A full lantern"),
    ]
    own = level_up(seat(gm, WICK))
    assert [choice.label for choice in own.choices] == ["Take up Wits", "A full lantern"]
    choose(own, "Take up Wits")
    assert game.pc("Wick")["knacks"] == {"nerve": 1, "wits": 3}
    with pytest.raises(Refusal, match="comes at 2"):
        level_up(seat(gm, TALLOW))


def test_a_menu_for_a_level_that_has_been_taken_only_refreshes(start):
    game, gm = start(*DUE)
    stale = level_up(gm)
    game.do("advance Wick knack wits", "roll Wick nerve dice 5", "roll Wick nerve dice 5")
    before = game.table
    assert isinstance(choose(stale, "A full lantern"), Refreshed)
    assert game.table == before


def test_without_a_track_it_comes_at_the_gms_word_and_a_player_asks(start):
    game, gm = start(*DUE, track="")
    assert "level_up_pending" not in game.pc("Wick")
    choose(level_up(seat(gm, WICK)), "A full lantern")
    assert game.table.characters[0].level == 1
    assert "accept a level-up" in gm.cue().words
    game.do("approve")
    assert game.table.characters[0].level == 2
    party = growth(gm, "Who has grown?")
    choose(choose(choose(party, "Tallow"), "Another knack"), "Take up Nerve")
    assert [choice.price for choice in party.refresh().choices[:2]] == ["", "✓ grown"]


def test_a_game_that_declares_no_level_ups_has_none(start):
    game, gm = start(advancement=None)
    assert "no command" in game.refused("advance Wick oil")
    with pytest.raises(Refusal, match="Lanterns has no level-ups"):
        level_up(gm)


def test_a_level_up_is_corrected_to_another_gain(start):
    game, _ = start(*DUE, "advance Wick oil")
    old = game.bus.command_of(game.bus.journal.entries[-1])
    correction = correction_form(game.bus.before_entry(game.last), old)
    form = FormState(Form("", correction.fields, correction.build))
    assert form.submit() == old
    form.set(form.shown[0], "Take up Wits")
    assert (form.submit().gain, form.submit().part) == ("knack", "wits")


def test_its_sheet_is_in_the_roster_and_goes_out_and_in_again(start, tmp_path):
    game, gm = start(DARK, 'pc add Rush concept "A poacher." wits')
    assert plain_text(gm.view().roster.rows[0].digest) == "Nerve +3 Wits +1"
    export_campaign(game.folder, PLUGIN.exchange(), tmp_path / "out")
    assert "| Wits | +3 |" in (tmp_path / "out/characters/rush.md").read_text(encoding="utf-8")
    other, _ = start()
    party = tmp_path / "out/party.toml"
    import_paths(other.campaign, PLUGIN.exchange(), [party], replace=True)
    assert other.table.characters == game.table.characters
