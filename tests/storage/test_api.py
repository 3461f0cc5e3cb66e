"""The Python API that `apocrypha_tui.__all__` offers."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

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
    with pytest.raises(Refusal, match="Choose apocrypha, aprpg"):
        create_campaign("Salt", "chess")


def test_threads_that_send_at_once_are_all_saved_and_heard_in_the_order_of_the_log(library):
    heard = []

    def play(thread):
        stop = campaign.subscribe(lambda _: None)
        for number in range(50):
            campaign.send(f"note -- {thread} {number}")
            assert campaign.state["fear"] == 1
        stop()

    with create_campaign("Salt", data_dir=library.data_dir) as campaign:
        campaign.subscribe(heard.append)
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(play, range(4)))
    assert len(set(heard)) == 200
    assert [entry.line for entry in library.find("Salt").journal().entries] == heard


def test_closing_from_another_thread_keeps_exactly_what_was_confirmed(library):
    confirmed, begun = [], Event()

    def play():
        with pytest.raises(Refusal, match="closed"):
            while True:
                confirmed.append(campaign.send("note -- one more"))
                begun.set()

    campaign = create_campaign("Salt", data_dir=library.data_dir)
    with ThreadPoolExecutor(1) as threads:
        playing = threads.submit(play)
        begun.wait(60)
        campaign.close()
        playing.result()
    assert len(library.find("Salt").journal().entries) == len(confirmed)


def test_a_listener_may_send_and_may_wait_for_another_thread_to_read(tmp_path):
    heard = []

    def answer(line):
        if "question" in line:
            campaign.send("fear 5")
            assert threads.submit(lambda: campaign.state["fear"]).result(60) == 5

    with create_campaign("Salt", data_dir=tmp_path) as campaign, ThreadPoolExecutor(1) as threads:
        campaign.subscribe(answer)
        campaign.subscribe(heard.append)
        campaign.send("note -- question")
    assert ["question" in line for line in heard] == [True, False]
