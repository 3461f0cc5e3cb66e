"""Scenes, sessions, acts, clocks and notes, by key."""

from datetime import timedelta

from apocrypha_tui.application.launcher import Launcher
from apocrypha_tui.core.context import Seat
from apocrypha_tui.wiring import GAMES
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APOCRYPHA_PARTY, EVENING


def test_the_scenes_question_is_in_the_header_until_it_is_answered(gm):
    assert "Do they cross?" in gm.press("osDo they cross?<enter>").lines[0]
    assert "Do they cross?" not in gm.press("oeYes<enter>").lines[0]
    assert gm.last.endswith("Yes")


def test_a_new_session_opens_with_a_recap_that_can_be_edited(gm):
    gm.press("nThe ferry is gone<enter>NHe sank it<enter>ox")
    assert "start session 2" in gm.lines[1]
    gm.press("<enter>y")
    assert "The ferry is gone" in gm.screen
    assert "sank" not in gm.screen
    gm.press("e<enter>And we swam.<ctrl+s><enter>")
    assert gm.at_table
    assert gm.state["session"] == 2
    assert "And we swam." in gm.press("y").screen


def test_after_a_long_break_the_next_session_is_offered_not_forced(library):
    table_with(library, "apocrypha", APOCRYPHA_PARTY).close()
    launcher = Launcher(library, GAMES, seed=1, now=lambda: EVENING + timedelta(days=7))
    launcher.resume()
    with Screen(launcher) as gm:
        assert "It has been a while" in gm.screen
        assert "It has been a while" not in gm.press("<enter>n").screen
        assert gm.state["session"] == 1


def test_the_retrospective_leads_on_to_everyones_level_up(gm):
    gm.press("oaWho sent us?<enter>rxoa")
    assert "Smuggler" in gm.screen
    gm.press("<enter>We crossed<enter>")
    assert "Who has grown?" in gm.screen
    assert "✓ grown" in gm.press("1The crossing<ctrl+s>").screen
    # The menu has moved on to the next character, and the milestone is the same unless changed.
    assert gm.press("<enter><ctrl+s><enter>").last.endswith("The crossing")
    assert [c["level"] for c in gm.state["characters"]] == [2, 2]
    assert gm.at_table


def test_a_clock_is_added_hidden_ticked_revealed_and_removed(gm):
    gm.press("wnDawn<enter>4<enter>y<enter>w1w1")
    assert "hidden ■■□□ 2/4" in gm.screen
    gm.press("werweb")
    assert [(c.filled, c.hidden) for c in gm.controller.table.clocks] == [(1, False)]
    assert gm.press("wee<enter>8<enter>").controller.table.clocks[0].segments == 8
    assert gm.press("wex").controller.table.clocks == ()


def test_n_asks_for_the_text_of_a_note(gm):
    assert gm.press("n").lines[-1].startswith(" Note for everyone: ")
    assert gm.press('A "quote -- and more<enter>').last == 'Note — A "quote -- and more'


def test_a_scrolled_log_is_not_disturbed_by_new_entries(gm):
    gm.do(*(f"note -- line {n}." for n in range(30))).press("<pageup><pageup>")
    gm.call(gm.controller.campaign.send, "note -- late.")
    assert "line 23." in gm.screen
    assert "line 24." not in gm.screen
    assert "late." in gm.press("<pagedown>" * 3).screen


def test_a_players_request_and_a_pause_wait_on_enter(gm, monkeypatch):
    # As a GM who reads each cue before pressing enter.
    monkeypatch.setattr("apocrypha_tui.application.gm_controller.GLANCE", 0)
    mira = Seat(gm.do("hope Mira 3").pc("Mira").id)
    gm.call(gm.controller.campaign.send, "declare Mira -- A skiff", mira)
    gm.call(gm.controller.campaign.send, "pause", mira)
    assert "asks for a pause" in gm.lines[1]
    assert "A skiff" in gm.press("<enter>").lines[1]
    assert gm.press("<enter>y").pc("Mira").hope == 1
    assert gm.press("<enter>").said.startswith("Nothing is waiting")


def test_a_scene_that_runs_into_the_next_session_has_no_number(gm):
    gm.do("scene start -- Where?", "session start").press("<escape>").resize(120, 40)
    assert "Session 2 · Continued: Where?" in gm.lines[0]


def test_a_roll_after_the_end_of_a_session_says_where_it_went(gm):
    assert gm.do("session end").press("r").said == "Logged in session 1, which has ended."
