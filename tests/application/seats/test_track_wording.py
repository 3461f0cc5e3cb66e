"""Receipts and forms word tracks as the meters and the Setting screen do."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.tracks.menus.tracks import new_track
from apocrypha_tui.features.tracks.rules.subjects import WithheldTracks
from apocrypha_tui.ui.form_state import FormState


@pytest.mark.parametrize(
    "line",
    [
        "track add Debt start 12500",
        "track set Gold 12500",
        "track set Gold +12500",
        "track pass Gold 12500 from party to Dell",
        "track share Gold 12500",
        "track edit Gold max 12500",
        "correct gold 12500",
        "item add Boat to party pay 37500 Gold",
        "item add Nail to Dell count 12500",
    ],
)
def test_a_receipt_groups_thousands(night, line):
    told = night.do("track add Gold start 50000", line).replace("62,500", "12,500")
    assert "12,500" in told and "000" not in told.replace(",000", "")


@pytest.mark.parametrize(("name", "one"), [("Candles", "1 × Candles"), ("Stardust", "1 Stardust")])
def test_one_of_a_track_never_reads_as_a_plural(night, name, one):
    night.do(f"track add {name} start 5")
    assert f"passes {one} to" in night.do(f"track pass {name} 1 from party to Dell")


def test_an_edited_recap_loses_its_sentence_on_one_of_a_track_that_is_then_hidden(night):
    night.do("track add Candles start 5", "track hide Candles")
    assert WithheldTracks.at(night.table).recap("Rain fell. Dell lost 1 × Candles.") == "Rain fell."


def test_the_log_says_once_that_something_is_hidden(night):
    night.do("track add Doom hidden", "clock add Dawn 4 hidden", "track set Doom 2")
    receipts = night.gm.controller.receipts()
    assert [receipts[len(receipts) - back].secret for back in (3, 2, 1)] == [False, False, True]


def test_the_track_form_names_owners_as_the_setting_screen_does(night):
    gm = night.gm.follow(new_track(night.gm.controller))
    whose = next(field for field in gm.step.fields if field.label == "For")
    assert FormState(gm.step).value(whose) == "each character"
    assert {"the party", "the GM", "Dell"} <= {*whose.options}
    with pytest.raises(Refusal, match="give a name and a bound, such as"):
        gm.fill(Name="Doom", States="Bad")
    gm.fill(Name="Doom", For="the GM")
    assert night.state["gm"]["tracks"][0]["name"] == "Doom"
