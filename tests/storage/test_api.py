"""The Python API that `apocrypha_tui.__all__` offers."""

import pytest

import apocrypha_tui
from apocrypha_tui import OpenCampaign, Refusal, create_campaign, open_campaign


def test_the_api_is_these_names_and_no_more():
    assert apocrypha_tui.__all__ == ["OpenCampaign", "Refusal", "create_campaign", "open_campaign"]
    public = [name for name in dir(OpenCampaign) if not name.startswith("_")]
    assert public == ["close", "send", "state", "subscribe"]
    assert not hasattr(apocrypha_tui, "Campaign")


def test_what_is_sent_is_there_when_the_campaign_is_opened_again():
    with create_campaign("Salt") as campaign:
        assert "1→5" in campaign.send("fear 5")
    with open_campaign("salt") as campaign:
        assert campaign.state["fear"] == 5


def test_a_subscriber_hears_each_saved_line_until_it_stops(tmp_path):
    heard = []
    with create_campaign("Night", "aprpg", data_dir=str(tmp_path)) as campaign:
        stop = campaign.subscribe(heard.append)
        line = campaign.send("note -- heard")
        with pytest.raises(Refusal):
            campaign.send("roll Nobody strong")
        stop()
        campaign.send("note -- unheard")
    assert heard == [line]


def test_a_seed_repeats_the_dice():
    def throw(name, seed):
        with create_campaign(name, seed=seed) as campaign:
            return campaign.send("dice 20d20")

    assert throw("A", 1) == throw("B", 1) != throw("C", 2)


def test_changing_the_state_that_was_read_changes_nothing():
    with create_campaign("Salt") as campaign:
        campaign.state["characters"].append("ghost")
        assert campaign.state["characters"] == []


def test_an_unknown_campaign_or_game_is_a_refusal():
    with pytest.raises(Refusal, match="no campaign"):
        open_campaign("Salt")
    with pytest.raises(Refusal, match="apocrypha or aprpg"):
        create_campaign("Salt", "chess")
