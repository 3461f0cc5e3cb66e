"""The open session's log, newest at the bottom. Only the entries in view are ever drawn."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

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
from apocrypha_tui.ui.views import Receipt, Speech

GUTTER = 7
"""The cells that the time takes, and that an entry's later rows are indented by."""
ENTRIES_A_PAGE = 3
"""At most, when paging. A longer step is a jump."""
_THUMB = Run("▐", "dim")


def _spoken(speech: Speech) -> Row:
    """Narration is in italics, and speech follows a name. Its shape tells it from a receipt."""
    if speech.voice == "narrator":
        return (Run("» ", "title"), Run(speech.words, italic=True))
    name = Run(speech.speaker, "title" if speech.voice == "other" else "resource", bold=True)
    remark = text(speech.remark and f" ({speech.remark})", "dim")
    return (name, *remark, Run(f": “{speech.words}”"))


@lru_cache(maxsize=512)
def receipt_rows(receipt: Receipt, width: int) -> tuple[Row, ...]:
    """An entry as rows, which leave the last cell free."""
    speech = receipt.speech
    body = _spoken(speech) if speech else phrase_row(receipt.headline)
    if receipt.details:
        changes = joined(phrase_row((detail,)) for detail in receipt.details)
        beside = GUTTER + width_of(body) + width_of(changes) + 4 < width
        body += (DOT if beside else Run("\n"), *changes)
    if receipt.text and not speech:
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
        self._read_on = (0, 0)
        """For an entry that is taller than the pane: its number, and its first row in view."""

    def show(self, receipts: Sequence[Receipt]) -> None:
        self.receipts = receipts
        self.redraw()

    def scroll_entries(self, step: int) -> None:
        """Once scrolled back, it stays put as entries arrive."""
        end, room = self._end(), self.size.height - 1
        if not end or room < 1:
            return
        last = self.receipts[end - 1]
        first, lowest = self._first_row(last), max(self._height(last) - room, 0)
        if first < lowest if step > 0 else first:
            rows = step if abs(step) == 1 else max(room - 1, 1) * (1 if step > 0 else -1)
            self._read_on = last.n, min(max(first + rows, 0), lowest)
            self.redraw()
        elif abs(step) > ENTRIES_A_PAGE:
            self._end_at(end + step)
        elif step < 0 or end < len(self.receipts):
            # It passes only as many entries as fill the pane, so that none goes by unseen.
            passed = range(end, len(self.receipts)) if step > 0 else range(end - 1, -1, -1)
            heights = (self._height(self.receipts[place]) for place in passed[: abs(step)])
            fitting = sum(rows <= room for rows in accumulate(heights))
            self._end_at(end + max(fitting, 1) * (1 if step > 0 else -1))

    def follow_newest(self) -> None:
        self.held_at = None

    def _height(self, receipt: Receipt) -> int:
        return 1 if receipt.brief else len(receipt_rows(receipt, self.size.width))

    def _first_row(self, receipt: Receipt) -> int:
        n, row = self._read_on
        return row if n == receipt.n else 0

    def _end(self) -> int:
        """How many entries there are down to the last in view."""
        if self.held_at is None:
            return len(self.receipts)
        found = bisect_right(self.receipts, self.held_at, key=lambda receipt: receipt.n)
        return found or len(self.receipts)

    def _end_at(self, end: int) -> None:
        end, self._read_on = max(end, 1), (0, 0)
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
        goes_on = False
        while start and len(rows) < room:
            start -= 1
            receipt = self.receipts[start]
            own = receipt_rows(receipt, width)
            if receipt.brief:
                rows[:0] = at_most(own, 1, width - 1)
            elif rows:
                rows[:0] = own
            else:
                own = own[max(min(self._first_row(receipt), len(own) - room), 0) :]
                rows = [*at_most(own, room, width - 1)]
                goes_on = bool(receipt.speech) and len(own) > room
        if room > 0 and (start or end < count or len(rows) > room):
            rows = self._with_scrollbar(rows[-room:], range(start, end), width, room)
        more = "read on" if goes_on else f"{count - end} newer"
        caption = action_hint(keymap, ScreenAction.SCROLL_ON, more) or text(more, "dim")
        return titled("Log", rows, width, caption if goes_on or end < count else ())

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
