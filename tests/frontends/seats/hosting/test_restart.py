"""The GM's app is started again in mid-evening."""

import os
import socket
import stat
import time

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.hosting import last_hosting
from apocrypha_tui.frontends.seats.hosting.remembered import HOURS_KEPT, remembered_path
from tests.frontends.seats.hosting.screens import GmProcess, GmScreen
from tests.frontends.tui.pilot import resumed
from tests.frontends.tui.terminal.playing import campaign
from tests.support import WINDOWS, cli


@pytest.fixture
def remembered(table):
    return remembered_path(table.controller.campaign.folder)


def is_let_in(table, phone):
    asking = table.ask(tokens=phone.tokens)
    table.wait_until(lambda: asking.messages)
    return asking.messages[0]["type"] == "joined"


def test_every_browser_comes_back_to_its_place_on_the_same_port(table):
    names, url = ["Mira", None, "newcomer", "tv"], table.url
    phones = [table.browse(name) for name in names]
    table.do('pc edit Mira name "Mira Vane"').restart()
    assert table.url == url and all(phone.ending["retry"] for phone in phones)
    for name, phone in zip(names, phones, strict=True):
        table.browse(tokens=phone.tokens, page="tv" if name == "tv" else "phone")
    assert [each.place for each in table.seating.seated()] == [*map(table.place, names)]


def test_codes_are_new_after_a_restart_and_a_removed_phone_stays_out(table):
    code, mira, ode = table.code("Brother"), table.browse("Mira"), table.browse("Brother")
    table.remove("Mira")
    table.restart()
    assert (is_let_in(table, mira), is_let_in(table, ode)) == (False, True)
    assert table.ask(code=code).ending["why"] == "code"


def test_seats_are_remembered_beside_a_state_folder_that_is_the_data_folder(
    table, remembered, monkeypatch
):
    state = remembered.parents[1]
    # As on macOS and Windows.
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: state)
    mira = table.browse("Mira")
    table.restart()
    assert is_let_in(table, mira)
    kept = state.with_name("apocrypha-tui-hosting") / remembered.name
    assert WINDOWS or stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_stopping_withdraws_every_token_for_good(table, remembered):
    mira = table.browse("Mira")
    table.call(table.hosting.stop)
    assert not mira.ending["retry"] and not remembered.exists()


def test_what_is_remembered_is_its_owners_alone_and_lets_nobody_in(table, remembered):
    mira = table.browse("Mira")
    text = remembered.read_text("utf-8")
    assert table.library.data_dir not in remembered.parents
    assert mira.token not in text and table.code("Mira") not in text
    assert WINDOWS or stat.S_IMODE(remembered.stat().st_mode) == 0o600
    (digest,) = table.seating.tokens.holders
    assert (
        digest in text
        and table.ask(tokens={table.seating.campaign: digest}).ending["why"] == "removed"
    )


@pytest.mark.parametrize("trouble", ["last week's", "cut short", "not text", "someone else's id"])
def test_a_file_that_cannot_be_trusted_only_means_scanning_again(table, remembered, trouble):
    tam = table.do('pc add Tam "A +2" "B +1" "C +1"').browse("Tam")
    table.quit()
    if trouble == "last week's":
        os.utime(remembered, (0, time.time() - HOURS_KEPT * 3600 - 1))
    elif trouble == "someone else's id":
        cli(table.library, "run", "Salt", stdin='undo\npc add Ysolde "A +2" "B +1" "C +1"\n')
    else:
        remembered.write_bytes(remembered.read_bytes()[:40] if trouble == "cut short" else b"\xff")
    table.restart("0")
    assert not is_let_in(table, tam)


def test_a_file_that_cannot_be_written_is_reported_and_play_goes_on(table, monkeypatch):
    def full(*_):
        raise Refusal("The disk is full.")

    monkeypatch.setattr(last_hosting, "write_whole", full)
    table.browse("Mira").roll()
    assert "phones will have to scan again. The disk is full." in table.notices[0]


def test_the_gm_is_told_when_the_phones_port_has_been_taken(table):
    table.browse("Mira")
    address = table.hosting.web.address
    table.quit()
    with socket.create_server(address):
        table.restart()
    assert f"The port was {address.port}" in table.notices[-1]


@pytest.mark.parametrize("answer", ["y", "n"])
def test_without_the_flag_nothing_listens_until_the_gm_agrees(table, remembered, answer):
    mira, url = table.browse("Mira"), table.url
    table.quit()
    with GmScreen(resumed(table.library)) as gm:
        gm.wait_for("Seat them again")
        assert gm.hosting is None
        gm.press(answer)
        if answer == "y":
            assert gm.url == url and is_let_in(gm, mira) and gm.at_table
        else:
            assert gm.hosting is None and not remembered.exists()


@pytest.mark.slow
def test_a_phone_comes_back_after_the_app_is_killed(library):
    campaign(library, script=["call vs 14"])
    with GmProcess.playing(library, "Salt", "--web", "0") as gm:
        tokens, url = gm.at_seats().browse("Mira").tokens, gm.url
    with GmProcess.playing(library, "Salt") as gm:
        gm.showing("Seat them again").press("y", "coming back by themselves")
        gm.url = url
        gm.browse(tokens=tokens).roll()
        gm.wait_for("by Mira Voss")
