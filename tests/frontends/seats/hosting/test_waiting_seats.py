"""Seats wait for the GM's choice while lost play would take a card out of the players' sight."""

import pytest

from apocrypha_tui.application.watcher import Watcher
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.wiring import GAMES
from tests.frontends.seats.hosting.screens import GmScreen
from tests.frontends.tui.pilot import resumed
from tests.support import cli


def roll_back(table, lost):
    """Returns Mira's phone."""
    table.do('card add Orsolya person known "XyzzySeen"', "card reveal Orsolya")
    mira, path = table.browse("Mira"), table.controller.campaign.folder.session_path(1)
    before = path.read_bytes()
    table.do(lost).quit()
    path.write_bytes(before)
    return mira


def test_the_gm_is_asked_about_the_fork_before_the_phones_are_offered(table):
    mira = roll_back(table, "card hide Orsolya")
    with GmScreen(resumed(table.library)) as gm:
        gm.wait_for("seats wait")
        gm.press("<enter>l")
        assert gm.at_table
        assert "seats wait" in gm.press("@").screen and gm.hosting is None
        gm.press("<enter>b").wait_for("Seat them again")
        gm.press("y")
        phone = gm.browse(tokens=mira.tokens)
        assert "Mira Voss" in phone.text and "Orsolya" not in phone.text


def test_open_seats_and_watch_do_not_get_a_card_whose_hiding_is_lost_during_play(table):
    table.do('card add Orsolya person known "XyzzySeen"', "card reveal Orsolya")
    folder = table.controller.campaign.folder
    before = folder.session_path(1).read_bytes()
    table.do("card hide Orsolya")
    mira, watcher = table.browse("Mira"), Watcher(folder, GAMES[folder.system])
    folder.session_path(1).write_bytes(before)
    assert watcher.poll() and "out of the players' sight" in watcher.trouble
    assert "Orsolya" not in repr((watcher.big_screen(), [*watcher.receipts()]))
    assert "out of the players' sight" in cli(table.library, "recap", folder.name).stderr
    with pytest.raises(Refusal, match="changed outside the app"):
        table.do("note -- More")
    assert mira.ending
    assert table.controller.hosting is None and "Orsolya" not in mira.text


def test_no_server_starts_meanwhile(table):
    roll_back(table, "card hide Orsolya")
    with pytest.raises(Refusal, match="Take the lost play back"):
        table.restart()


def test_lost_play_that_hid_nothing_does_not_hold_the_offer_up(table):
    roll_back(table, "fear 3")
    with GmScreen(resumed(table.library)) as gm:
        gm.wait_for("Seat them again")
