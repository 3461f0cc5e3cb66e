"""What the GM sees while programs play at the table."""

import asyncio

import pytest

from apocrypha_tui import open_campaign
from apocrypha_tui.frontends.programs.channel.client import connect
from tests.frontends.tui.pilot import Screen, table_with
from tests.support import APOCRYPHA_PARTY, Game


@pytest.fixture
def gm(library):
    with Screen(table_with(library, "apocrypha", APOCRYPHA_PARTY), (120, 40)) as screen:
        yield screen


def meanwhile(gm, function):
    """Call something that blocks, while the app goes on."""
    result = gm.run(asyncio.to_thread(function))
    gm.settle()
    return result


def script_sends(gm, library, *lines, campaign="Salt"):
    def send():
        with open_campaign(campaign, data_dir=library.data_dir, by="button box") as script:
            return [script.send(line) for line in lines]

    return meanwhile(gm, send)


def test_a_scripts_action_appears_with_no_key_pressed_and_says_who_sent_it(gm, library):
    script_sends(gm, library, "complicate -- The rope frays.")
    assert "The rope frays." in gm.screen
    assert "by button box" in gm.screen


def test_a_script_does_not_wipe_what_the_gm_has_half_typed(gm, library):
    gm.press("nThe ferry")
    script_sends(gm, library, "roll Mira Smuggler", "scene start -- Who rang?", "session start")
    gm.press(" is gone<enter>")
    assert library.find("Salt").journal().entries[-1].line == "Note — The ferry is gone"


def test_the_gms_undo_does_not_take_back_what_a_script_has_only_just_sent(gm, library, monkeypatch):
    monkeypatch.setattr("apocrypha_tui.application.gm_controller.GLANCE", 3600)
    script_sends(gm, library, "fear 5")
    gm.press("u")
    assert "only just come in" in gm.screen
    assert library.find("Salt").journal().table.fear == 5


def test_the_channel_follows_the_gm_to_another_campaign(gm, library):
    with Game(library, "aprpg", "Night") as night:
        pass
    gm.call(gm.app.launcher.open, night.folder)
    gm.wait_until(lambda: gm.app.screen_stack[0].warmed_up)
    script_sends(gm, library, "note -- at the new table", campaign="Night")
    assert "at the new table" in gm.screen
    assert connect(library.find("Salt")) is None
    assert script_sends(gm, library, "fear 3") == ["Correction: Fear 1→3"]


def test_a_fault_in_a_programs_command_leaves_the_app_running(gm, library, monkeypatch):
    bus = gm.app.controller.bus
    monkeypatch.setattr(bus, "send_for", lambda *_: 1 / 0)
    with pytest.raises(Exception, match="Not saved"):
        script_sends(gm, library, "fear 5")
    gm.settle()
    assert "A program's command failed" in gm.screen
    gm.press("r")
    assert "Mira Voss rolls" in gm.screen
