"""Keys, pastes and the mouse at the table: their order, selecting text, and quitting."""

from textual import events

from tests.frontends.tui.pilot import key_events, mouse


def notes(gm):
    return [entry.text for entry in gm.controller.bus.journal.entries if entry.kind == "note"]


def test_keys_and_pastes_that_arrive_together_land_in_order(gm):
    gm.post(*key_events("none<enter>n"), events.Paste("two"), *key_events("!<enter>r"))
    assert notes(gm) == ["one", "two!"]
    assert gm.state["last_roll"]
    assert gm.at_table


def test_a_click_takes_its_place_among_the_keys(gm):
    x, y = gm.find("2 Brother Ode")
    click = mouse(events.MouseDown, x, y), mouse(events.MouseUp, x, y)
    gm.post(*key_events("?<escape>r"), *click, *key_events("r"))
    rolls = [entry.roll for entry in gm.controller.bus.journal.entries if entry.roll]
    assert [roll.name for roll in rolls] == ["Mira Voss", "Brother Ode"]


def test_two_quick_clicks_act_twice_and_select_nothing(gm):
    x, y = gm.find("r roll")
    gm.post(*(mouse(kind, x, y) for kind in (events.MouseDown, events.MouseUp) * 2))
    assert sum(bool(entry.roll) for entry in gm.controller.bus.journal.entries) == 2
    assert not gm.app.screen.selections


def test_ctrl_c_copies_what_was_dragged_over_in_the_log_and_does_not_quit(gm):
    x, y = gm.do("note -- 影 the tide turns").find("the tide")
    gm.drag((x, y), (x + 7, y)).press("<ctrl+c>")
    assert gm.app.clipboard == "the tide"
    assert gm.app.return_code is None
    assert "copied" in gm.said


def test_a_drag_over_a_pane_selects_its_text_and_chooses_nothing(gm):
    before = gm.strips
    gm.drag(gm.find("Mira Voss"), (13, gm.find("2 Brother Ode")[1]))
    assert gm.strips != before
    assert "▸1 Mira Voss" in gm.screen
    first, second = gm.press("<ctrl+c>").app.clipboard.splitlines()
    assert first.startswith("Mira Voss")
    assert second == " 2 Brother Ode"


def test_ctrl_q_asks_before_it_loses_a_draft(gm):
    gm.press("PWren<enter>a ferry pilot<ctrl+q>")
    assert gm.app.return_code is None
    assert "Wren" in gm.press("n").screen
    assert gm.press("<ctrl+q>y").app.return_code == 0


def test_a_second_ctrl_q_does_not_ask_again(gm):
    assert gm.press("PWren<ctrl+q><ctrl+q>").app.return_code == 0


def test_a_message_shows_until_the_next_key(gm):
    assert "does nothing here" in gm.press("%").lines[-1]
    assert gm.press("j").lines[-1].startswith(" r roll")


def test_a_refusal_names_the_key_that_puts_it_right(gm):
    assert gm.press("7").said == "There is no character 7: P makes one."


def test_the_recap_is_copied_by_one_key(gm):
    gm.do("scene start -- Will the ferry wait?").press("Y")
    assert "Will the ferry wait?" in gm.app.clipboard
