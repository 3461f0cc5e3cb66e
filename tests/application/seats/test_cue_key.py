"""The key that follows the cue never acts on one that the GM has had no time to read."""

import pytest

from apocrypha_tui.application import gm_controller
from apocrypha_tui.core.refusal import Refusal


@pytest.fixture(autouse=True)
def slow_reader(monkeypatch):
    monkeypatch.setattr(gm_controller, "GLANCE", 3_600)


def draw(gm):
    gm.controller.view()
    gm.controller.mark_seen()


@pytest.mark.parametrize("drawn", [False, True])
@pytest.mark.parametrize("waits", ["a call", "a request", "nothing"])
def test_a_pause_that_has_only_just_come_in_is_not_ended(salt, monkeypatch, waits, drawn):
    gm, mira = salt.gm, salt.player()
    salt.do("hope Mira 2")
    if waits == "a call":
        gm.controller.send_line("call all vs 12")
    elif waits == "a request":
        mira.controller.send_line("declare Mira -- A skiff.")
    draw(gm)
    salt.player(1).act("pause")
    if drawn:
        draw(gm)
    for _ in range(2):
        with pytest.raises(Refusal, match="only just come in"):
            gm.act("follow_cue")
    assert salt.table.paused
    monkeypatch.setattr(gm_controller, "GLANCE", 0)
    gm.act("follow_cue")
    assert not salt.table.paused


def test_a_request_that_takes_the_place_of_another_is_not_opened_unread(salt):
    salt.do("hope Mira 2")
    mira = salt.player().controller
    mira.send_line("declare Mira -- A skiff.")
    mira.send_line("declare Mira -- A dragon.")
    draw(salt.gm)
    mira.send_line(f"deny {salt.table.requests[0].number}")
    with pytest.raises(Refusal, match="only just come in"):
        salt.gm.act("follow_cue")


def test_the_gms_own_cue_and_one_that_only_counts_on_need_no_wait(salt):
    gm = salt.gm
    gm.controller.send_line("call all vs 12")
    draw(gm)
    salt.player().controller.send_line("roll Mira Smuggler")
    assert "Roll for Brother Ode" in gm.act("follow_cue").reads()
    gm.controller.send_line("pause")
    gm.act("follow_cue")
    assert not salt.table.paused
