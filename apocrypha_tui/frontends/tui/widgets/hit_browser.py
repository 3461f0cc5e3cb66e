"""The list of hits with its scrollbar, and the mouse's ways of moving through it."""

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.scrollbar import ScrollBar, ScrollDown, ScrollTo, ScrollUp
from textual.widget import Widget

from apocrypha_tui.features.history.views.log import Log
from apocrypha_tui.frontends.tui.widgets.hit_list import HitList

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
