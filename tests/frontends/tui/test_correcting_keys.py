"""Taking out, correcting and rewording an entry by key, at 80x24."""

from contextlib import ExitStack

import pytest

from apocrypha_tui.core.context import Seat
from apocrypha_tui.core.grammar.words import split_line
from tests.frontends.tui.pilot import Screen, keys_of, table_with
from tests.support import APOCRYPHA_PARTY, APRPG_PARTY, Game

PARTY = {"apocrypha": APOCRYPHA_PARTY, "aprpg": APRPG_PARTY}
WRONG_ROLL = {
    "apocrypha": ("roll Mira Smuggler dice 11 4 -- Leap", "roll Ode Bell dice 11 4 -- Leap"),
    "aprpg": ("roll Dell strong dice 2 3 -- Leap", "roll Kit strong dice 2 3 -- Leap"),
}
FIVE_MORE = {
    "apocrypha": ["roll Ode Flood dice 3 9", "complicate", "roll Mira Keeper dice 9 2"],
    "aprpg": ["roll Kit swift dice 6 3", "harm Dell 1", "roll Dell sharp dice 1 2"],
}


@pytest.fixture
def playing(library):
    with ExitStack() as screens:

        def play(*script, system="apocrypha"):
            launcher = table_with(library, system, [*PARTY[system], *script])
            return screens.enter_context(Screen(launcher))

        yield play


def words(app):
    return " ".join(app.screen.split())


@pytest.mark.parametrize("system", PARTY)
def test_a_roll_for_the_wrong_character_five_actions_ago_takes_under_15_keys(
    playing, library, system
):
    wrong, right = WRONG_ROLL[system]
    later = [*FIVE_MORE[system], "note -- Rain", "clock add Dawn 4"]
    app, keys = playing(wrong, *later, system=system), "E6c<right><ctrl+s><enter>"
    app.press(keys)
    assert len(keys_of(keys)) < 15
    assert app.at_table
    assert app.last.startswith("Entry 3 is corrected")
    with Game(library, system, "Straight", [*PARTY[system], right, *later]) as straight:
        assert app.state == straight.state


def test_the_preview_lists_every_change_and_escape_changes_nothing(playing):
    app = playing("fear +3", *["roll Mira Smuggler dice 2 9", "complicate"] * 12)
    before = app.state
    app.press("L<home><down><down>ex")
    assert "Take out entry 3?" in app.lines[0]
    assert "Fear 4→1" in app.screen
    assert "Later entries" in app.screen
    assert "27 A complication" in words(app.press("<end>"))
    app.press("<escape>")
    assert app.state == before


def test_what_cannot_be_taken_out_names_the_later_entry(playing):
    app = playing("fear +1", "complicate", "complicate")
    before = app.state
    app.press("E3x")
    assert "since entry 5 (A complication) depends on it" in app.said
    assert app.state == before


def test_the_preview_leads_back_to_the_form_as_it_was_filled_in(playing):
    app = playing("clock add Dawn 6", "clock tick Dawn 2")
    app.press("E1c<ctrl+u>5<enter>")
    assert "Clock Dawn is at 5/6" in app.screen
    app.press("e<ctrl+s><enter>")
    assert app.state["clocks"][0]["filled"] == 5


def test_a_dialog_keeps_its_entry_while_a_seat_adds_others(playing):
    app = playing("note -- A slip")
    seat = Seat(app.pc("Mira").id)

    def a_player_writes():
        app.call(app.controller.bus.send_line, split_line("note -- Mine"), seat)

    for keys in ("L", "e", "x"):
        app.press(keys)
        if keys != "L":
            a_player_writes()
    app.press("<enter>")
    assert app.controller.bus.journal.retracted == {3}
    assert "retracted Note — A slip" in app.screen


def test_an_entry_is_reworded_from_its_details_which_then_say_so(playing):
    app = playing("note -- The fery", "note -- Another")
    app.press("/fery<enter>x<enter>ew<ctrl+u>The ferry<enter>")
    assert "Its new words" in app.screen
    app.press("<enter>")
    for said in ("Entry 3", "Reworded by entry 5", "Was Note — The fery", "Text The ferry"):
        assert said in words(app)


def test_a_note_of_an_earlier_session_is_reworded_and_taken_out_in_the_log(playing):
    app = playing("note -- The fery", "session start")
    app.press("L").wait_for("The fery")
    assert next(line for line in app.lines if "The fery" in line).rstrip().endswith("1.3")
    app.press("<up>ew<ctrl+u>The ferry<enter><enter>").wait_for("The ferry (corrected)")
    app.press("ex<enter>").wait_for("retracted Note — The ferry")
    app.press("<enter>").wait_for("Retracted in a later session")
