"""The open session's log, newest at the bottom. Only the entries in view are ever drawn."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from textual import events

from apocrypha_tui.frontends.tui.drawing.figures import action_hint, at_most, phrase_row
from apocrypha_tui.frontends.tui.drawing.rows import (
    DOT,
    Row,
    Run,
    fit,
    joined,
    plain,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.keymap import ScreenAction
from apocrypha_tui.frontends.tui.widgets.pane import titled
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import Receipt

GUTTER = 7
"""The cells that the time takes, and that an entry's later rows are indented by."""
_THUMB = Run("▐", "dim")


@lru_cache(maxsize=512)
def receipt_rows(receipt: Receipt, width: int) -> tuple[Row, ...]:
    """An entry as rows, which leave the last cell free."""
    body = phrase_row(receipt.headline)
    if receipt.details:
        changes = joined(phrase_row((detail,)) for detail in receipt.details)
        beside = GUTTER + width_of(body) + width_of(changes) + 4 < width
        body += (DOT if beside else Run("\n"), *changes)
    if receipt.text:
        body += (Run(f" — {receipt.text}", italic=True),)
    if receipt.secret:
        body += (Run(" (secret)", "threat"),)
    if receipt.corrected:
        body += (Run(" (corrected)", "mixed"),)
    if receipt.undone:
        how = "retracted " if receipt.retracted else "undone "
        body = (Run(how, "bad"), Run(plain(body), "dim", struck=True))
    return wrap((Run(f" {receipt.at:%H:%M} ", "dim"), *body), width - 1, GUTTER)


class RollLog(RowsWidget):
    """It scrolls by entries, so it never has to measure those that are out of view.

    For the same reason it draws its own scrollbar: Textual's needs the height of the whole log.
    """

    def __init__(self) -> None:
        super().__init__()
        self.receipts: Sequence[Receipt] = ()
        self.held_at: int | None = None
        """While it is scrolled back, the number of the newest entry in view."""

    def show(self, receipts: Sequence[Receipt]) -> None:
        self.receipts = receipts
        self.redraw()

    def scroll_entries(self, step: int) -> None:
        """Once scrolled back, it stays put as entries arrive."""
        self._end_at(self._end() + step)

    def follow_newest(self) -> None:
        self.held_at = None

    def _end(self) -> int:
        """How many entries there are down to the last in view."""
        if self.held_at is None:
            return len(self.receipts)
        found = bisect_right(self.receipts, self.held_at, key=lambda receipt: receipt.n)
        return found or len(self.receipts)

    def _end_at(self, end: int) -> None:
        end = max(end, 1)
        self.held_at = self.receipts[end - 1].n if end < len(self.receipts) else None
        self.redraw()

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        keymap, count, room = self.app.keymap, len(self.receipts), height - 1
        if not count:
            hints = action_hint(keymap, Common.STORY, "starts a scene")
            hints += action_hint(keymap, Common.NOTE, "writes a note")
            return titled("Log", [text(" Nothing yet. ", "dim") + hints], width)
        rows: list[Row] = []
        start = end = self._end()
        while start and len(rows) < room:
            start -= 1
            receipt = self.receipts[start]
            most = 1 if receipt.brief else room
            rows[:0] = at_most(receipt_rows(receipt, width), most, width - 1)
        if room > 0 and (start or end < count or len(rows) > room):
            rows = self._with_scrollbar(rows[-room:], range(start, end), width, room)
        newer = f"{count - end} newer"
        caption = action_hint(keymap, ScreenAction.SCROLL_ON, newer) or text(newer, "dim")
        return titled("Log", rows, width, caption if end < count else ())

    def _with_scrollbar(self, rows: list[Row], shown: range, width: int, room: int) -> list[Row]:
        count = len(self.receipts)
        length = max(min(-(-room * len(shown) // count), room - 1), 1)
        top = (room - length) * (shown.stop - 1) // (count - 1) if count > 1 else 0
        rows += [()] * (room - len(rows))
        for y in range(top, min(top + length, room)):
            rows[y] = (*fit(rows[y], width - 1), _THUMB)
        return rows

    def row_text(self, y: int) -> str:
        row = self.rows[y] if y < len(self.rows) else ()
        return plain(row[:-1] if row[-1:] == (_THUMB,) else row).rstrip()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.x == self.size.width - 1 and event.y > 0 and self.receipts:
            self.screen.clear_selection()
            self.capture_mouse()
            self._drag_to(event.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._drag_to(event.y)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _drag_to(self, y: int) -> None:
        along = (y - 1) / max(self.size.height - 2, 1)
        self._end_at(1 + round(along * (len(self.receipts) - 1)))
