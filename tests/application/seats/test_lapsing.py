"""A request that can no longer be granted lapses, and its open dialog follows the table."""

import pytest

FAILURE, BRAVE, LOYAL = (
    "roll Dell sharp dice 1 1",
    "invoke Dell Brave raise",
    "invoke Dell Loyal raise",
)


@pytest.fixture
def dell(night):
    """Dell's player has asked to raise a failure, with each of two Aspects."""
    night.do(FAILURE)
    dell = night.player()
    dell.controller.send_line(BRAVE)
    dell.controller.send_line(LOYAL)
    return dell


@pytest.mark.parametrize("others_first", [False, True])
@pytest.mark.parametrize(
    "line", ["luck Dell roll", FAILURE, "scene start -- Next?", "pc rename Dell Wren"]
)
def test_a_request_lapses_once_it_is_too_late_and_undo_brings_it_back(
    night, dell, line, others_first
):
    if others_first:
        night.do("roll Kit sharp dice 4 4")
    waiting = night.table.requests
    assert len(waiting) == 2
    assert "request to raise the roll with Brave lapses" in night.do(line)
    assert night.table.requests == () and "asks you" not in (night.gm.cue or "")
    assert "Your request to raise the roll with Brave is no longer waiting." in dell.notices[-1]
    night.do("undo")
    assert night.table.requests == waiting
    night.do("redo")
    night.reopen()
    assert night.table.requests == ()


def test_approving_one_raise_ends_the_request_for_another(night, dell):
    night.do("approve")
    assert night.table.requests == ()
    assert [n for n in dell.notices if "no longer" in n and "Loyal" in n and "Brave" not in n]


def test_a_request_about_a_retracted_roll_lapses(night, dell):
    night.do(f"retract {night.table.last_roll.entry}")
    assert night.table.requests == ()


def test_a_request_about_a_wound_lapses_when_luck_cancels_that(night):
    night.do("harm Dell 2", "condition Dell Limping physical 1")
    night.player().controller.send_line("endure Dell")
    assert night.table.requests
    night.do("luck Dell wound")
    assert night.table.requests == ()


def test_a_declaration_outlasts_the_roll_and_the_hope_that_it_was_made_with(salt):
    salt.do("hope Mira 2", "roll Mira Smuggler vs 30 dice 1 2")
    salt.player().controller.send_line("declare Mira -- A skiff.")
    salt.do("hope Mira 0", "roll Mira Smuggler vs 30 dice 1 2", "hope Mira 2")
    assert "A skiff." in salt.do("approve")


def test_the_open_dialog_follows_the_roll_and_then_says_that_nothing_waits(night, dell):
    gm = night.gm.act("follow_cue")
    assert "raised to a MIXED SUCCESS" in gm.reads()
    night.do("adjust Dell +5 -- The map.")
    assert "raised to a FULL SUCCESS" in gm.follow(gm.step.refresh()).reads()
    night.do("luck Dell roll")
    menu = gm.step.refresh()
    assert menu.title.startswith("No longer waiting")
    assert {choice.why_not for choice in menu.choices} == {"That request is no longer waiting."}


def test_the_open_page_of_a_sheet_request_follows_the_table(salt):
    salt.player().controller.send_line("hope Mira 5")
    page = salt.gm.act("follow_cue")
    assert "cannot be approved" not in page.reads()
    salt.do("deny")
    assert "no longer waiting" in page.reads()
