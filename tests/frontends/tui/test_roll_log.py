"""The table's log pane."""

from collections.abc import Sequence

import pytest
from textual import events

from apocrypha_tui.frontends.tui.widgets.table.roll_log import RollLog
from tests.frontends.tui.pilot import Screen, mouse, table_with
from tests.support import APOCRYPHA_PARTY

NOTES = [f"note -- Line {n:02}" for n in range(40)]


@pytest.fixture
def gm(library):
    with Screen(table_with(library, "apocrypha", [*APOCRYPHA_PARTY, *NOTES])) as screen:
        yield screen


def thumb(gm):
    return [y for y, line in enumerate(gm.lines) if line.endswith("▐")]


def test_scrolled_back_it_stays_put_as_entries_arrive(gm):
    assert "3 newer" in gm.press("<pageup>").screen
    shown = [line[:-1] for line in gm.lines if "Line" in line]
    gm.call(gm.controller.campaign.send, "note -- From elsewhere")
    assert "4 newer" in gm.screen
    assert [line[:-1] for line in gm.lines if "Line" in line] == shown


@pytest.mark.parametrize("keys", ["<escape>", "<pagedown>", "r"])
def test_escape_paging_on_or_acting_goes_back_to_the_newest(gm, keys):
    assert "Line 39" not in gm.press("<pageup>").screen
    assert "Line 39" in gm.press(keys).screen
    assert "newer" not in gm.screen


def test_the_wheel_scrolls_it_from_anywhere_on_the_table(gm):
    assert "1 newer" in gm.post(mouse(events.MouseScrollUp, 3, 2, 0)).screen
    assert "newer" not in gm.post(mouse(events.MouseScrollDown, 3, 15, 0)).screen


def test_the_scrollbar_shows_the_place_and_can_be_dragged(gm):
    top = gm.find("─ Log")[1] + 1
    assert thumb(gm)[-1] == gm.find("Line 39")[1]
    gm.drag((79, thumb(gm)[-1]), (79, top))
    assert thumb(gm)[0] == top
    assert "41 newer" in gm.screen


def test_a_log_that_fits_has_no_scrollbar(aprpg_gm):
    assert thumb(aprpg_gm) == []


def test_a_resize_keeps_its_place(gm):
    assert "3 newer" in gm.press("<pageup>").resize(120, 40).screen


def test_it_reads_only_the_entries_in_view_however_many_there_are(gm):
    first, read = gm.controller.receipts()[-1], []

    class Million(Sequence):
        def __len__(self):
            return 1_000_000

        def __getitem__(self, index):
            read.append(index)
            return first._replace(n=index + 1)

    log = gm.app.screen.panes.roll_log
    gm.call(log.show, Million())
    gm.call(log.scroll_entries, -500_000)
    assert "500000 newer" in gm.screen
    assert len(read) < 100


@pytest.mark.parametrize("height", [0, 1])
def test_a_log_with_no_room_below_its_title_draws_the_title(gm, height):
    assert len(gm.app.screen.query_one(RollLog).build_rows(40, height)) == 1
