"""Apocrypha with two more definitions, and no other change: both tracks can be corrected."""

import dataclasses

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.games.apocrypha.plugin import PLUGIN, Apocrypha
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APOCRYPHA_PARTY, Game


class AtSea(Apocrypha):
    def define_tracks(self, rules):
        added = Track("water", "Water", 6, 6), Track("hull", "Hull", 10, 10, scope="gm")
        return [*super().define_tracks(rules), *added]


@pytest.fixture
def library(tmp_path):
    plugin = dataclasses.replace(PLUGIN, game=AtSea())
    return CampaignLibrary({"apocrypha": plugin}, tmp_path / "data")


def test_they_are_corrected_by_a_typed_command(library):
    with Game(library, "apocrypha", "Sea", APOCRYPHA_PARTY) as game:
        assert game.do("correct Mira water -2").endswith("is corrected · Water 6→4")
        assert game.do("correct hull 3") == "The table is corrected · Hull 10→3"
        assert "keep it from 0 to 6" in game.refused("correct Mira water 7")


def test_a_player_asks_about_their_own_tracks_and_not_the_tables(library):
    with Game(library, "apocrypha", "Sea", APOCRYPHA_PARTY) as game:
        mira = Seat(game.table.characters[0].id)
        assert "asks the GM" in game.do("correct Mira water 1", seat=mira)
        assert '"fear" does not fit' in game.refused("correct Mira fear 0", seat=mira)
        assert "Water 6→1" in game.do("approve")


def test_the_party_menu_has_a_form_for_them(library):
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY)) as gm:
        gm.press("pt<tab>-2<tab><tab>3<ctrl+s>")
        assert gm.last.endswith("is corrected · Water 6→4 · Hull 10→3")
