"""The hits of a search, oldest at the top, under their sessions and scenes, with a scrollbar."""

from collections.abc import Sequence
from functools import lru_cache

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.widget import Widget

from apocrypha_tui.features.history.views.log import Hit, Log
from apocrypha_tui.features.history.views.search import Place, matching_letters, place_of
from apocrypha_tui.frontends.tui.drawing.figures import (
    POINTER,
    divider,
    heading,
    indented,
    phrase_row,
    rule,
)
from apocrypha_tui.frontends.tui.drawing.matches import with_matches
from apocrypha_tui.frontends.tui.drawing.rows import Row, banded, clickable, fit, plain, text
from apocrypha_tui.frontends.tui.widgets.reading import KeyHint
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.frontends.tui.widgets.table.roll_log import GUTTER, receipt_rows
from apocrypha_tui.ui.views import Receipt

_TALLEST = 5
"""Rows for one entry. The rest of it is a key away."""


def _numbered(rows: Sequence[Row], address: str, width: int) -> list[Row]:
    """The entry's number is at the end of its first row."""
    number = text(f" {address} ", "dim")
    first, *rest = rows
    return [
        (*fit(first, max(width - len(address) - 2, 1)), *number),
        *(fit(row, width) for row in rest),
    ]


@lru_cache(maxsize=256)
def _hit_rows(receipt: Receipt, words: tuple[str, ...], width: int) -> tuple[Row, ...]:
    # The scrollbar beside the list takes the cell that a receipt leaves free.
    rows = receipt_rows(receipt, width + 1)
    if len(rows) <= _TALLEST:
        return tuple(with_matches(row, words) for row in rows)
    # Keep the headline, and then the part in which the search found something.
    found = (y for y, row in enumerate(rows) if y and matching_letters(plain(row), words))
    start = min(next(found, 1), len(rows) - _TALLEST + 2)
    kept = (with_matches(row, words) for row in (rows[0], *rows[start : start + _TALLEST - 2]))
    return (*kept, text(f"{'':{GUTTER}}… {len(rows) - _TALLEST + 1} more lines", "dim"))


class HitList(RowsWidget):
    """Only what is in view is laid out, outwards from the selected hit."""

    class Moved(Message):
        """Other hits are in view."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._hits = log
        self.offers_clearing = False
        self.has_cursor = True
        """False while the cursor is in another list."""
        self.in_view = range(0)
        self.cut_above = self.cut_below = False
        """Whether the first hit in view, or the last, is there only in part."""
        self._began_on: dict[Place, int] = {}
        """The row on which each hit in view began. The selected one is put back on its row."""

    @property
    def page(self) -> int:
        """How many hits a page key moves by."""
        return max(len(self.in_view) - 2, 1)

    def put_selected_on_top(self) -> None:
        if self._hits.selected:
            self._began_on = {self._hits.selected: 0}

    def put_selected_in_middle(self) -> None:
        if self._hits.selected:
            self._began_on = {self._hits.selected: self.size.height // 2}

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        self.post_message(self.Moved())
        if not self._hits.hits:
            self.in_view, self.cut_above, self.cut_below = range(0), False, False
            return [divider(width), (), self._why_empty()]
        rows = self._lay_out(width, max(height - 1, 1))
        return [*self._whereabouts(width), *rows]

    def _why_empty(self) -> Row:
        log = self._hits
        row = text(f" {log.why_empty} ", "dim" if log.left else "plain")
        if self.offers_clearing and not log.left:
            row += KeyHint("x", "clears the search", "show_in_context").row
        return row

    def _whereabouts(self, width: int) -> list[Row]:
        """A line that stands in for the first row's headings, once they are out of sight."""
        top = self._hits.hit(self.in_view[-1])
        row = self._began_on[top.place]
        if top.session and not top.set_apart and row >= 0:
            return []
        # A later session's heading comes after one blank row.
        if top.session and top.set_apart and row >= -1:
            return [divider(width)]
        return [rule(text(top.whereabouts, "dim"), (), width)]

    def _headings(self, hit: Hit, width: int) -> list[Row]:
        rows: list[Row] = [()] if hit.set_apart else []
        if hit.session:
            rows.append(heading(hit.session.title, width, hit.session.day))
        if hit.scene:
            rows.append(indented(phrase_row(hit.scene, self.app.keymap)))
        return rows

    def _block(self, at: int, width: int, room: int, *, selected: bool = False) -> list[Row]:
        hit = self._hits.hit(at)
        beside_number = max(width - len(hit.address) - 2, GUTTER + 2)
        rows = _numbered(
            _hit_rows(hit.receipt, self._hits.words, beside_number)[:room], hit.address, width
        )
        if selected and rows[0]:
            first, *rest = rows[0]
            rows[0] = (POINTER, first.with_text(first.text[1:]), *rest)
            rows = [banded(row, "selection") for row in rows]
        return [*self._headings(hit, width), *(clickable(row, hit.place) for row in rows)][-room:]

    def _lay_out(self, width: int, room: int) -> list[Row]:
        hits, at = self._hits.hits, self._hits.at
        blocks = {at: self._block(at, width, room, selected=self.has_cursor)}
        spare = room - len(blocks[at])

        def reach(step: int, wanted: int) -> int:
            """Lay hits out in one direction, and say how many of the wanted rows they fill."""
            other, filled = at + step, 0
            while filled < wanted and 0 <= other < len(hits):
                if other not in blocks:
                    blocks[other] = self._block(other, width, room)
                filled += len(blocks[other])
                other += step
            return min(filled, wanted)

        below = reach(-1, spare - self._row_for(place_of(hits[at]), spare))
        above = reach(1, spare - below)
        reach(-1, spare - above)
        top = sum(len(block) for other, block in blocks.items() if other > at) - above
        rows: list[Row] = []
        self._began_on = {}
        for other in sorted(blocks, reverse=True):
            self._began_on[place_of(hits[other])] = len(rows) - top
            rows += blocks[other]
        self.in_view = range(min(blocks), max(blocks) + 1)
        self.cut_above, self.cut_below = top > 0, len(rows) > top + room
        return rows[top : top + room]

    def _row_for(self, selected: Place, last: int) -> int:
        """Where the selected hit begins: where it was, or at the edge that it came in by."""
        if self._hits.selected is None:
            return last
        if selected in self._began_on:
            return max(min(self._began_on[selected], last), 0)
        return 0 if self._began_on and selected < min(self._began_on) else last


_USUAL_ROWS = 2
"""Of one hit. Those out of view are never measured, so the scrollbar goes by this."""


class HitBrowser(Widget):
    class Scrolled(Message):
        """The mouse has selected another hit."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._hits = log
        self.list = HitList(log)
        self.bar = ScrollBar()

    def compose(self) -> ComposeResult:
        yield self.list
        yield self.bar

    def on_hit_list_moved(self, event: HitList.Moved) -> None:
        event.stop()
        hits, count, height = self.list, len(self._hits.hits), self.size.height
        older = count - hits.in_view.stop + hits.cut_above
        newer = hits.in_view.start + hits.cut_below
        travel = (older + newer) * _USUAL_ROWS
        if not self.bar.grabbed:
            self.bar.window_size = height
            self.bar.window_virtual_size = height + travel
        if travel:
            self.bar.position = (self.bar.window_virtual_size - height) * older / (older + newer)

    def _select(self, event: Message, at: int) -> None:
        event.stop().prevent_default()
        self._hits.select(at)
        self.post_message(self.Scrolled())

    def on_scroll_to(self, event: ScrollTo) -> None:
        along = (event.y or 0) / max(self.bar.window_virtual_size - self.bar.window_size, 1)
        self._select(event, round((1 - along) * (len(self._hits.hits) - 1)))
        self.list.put_selected_on_top()

    def on_scroll_up(self, event: ScrollUp) -> None:
        self._select(event, self.list.in_view.stop + self.list.page - 1)

    def on_scroll_down(self, event: ScrollDown) -> None:
        self._select(event, self.list.in_view.start - self.list.page)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._select(event, self._hits.at + 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._select(event, self._hits.at - 1)
