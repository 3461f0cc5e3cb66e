"""Panes that are as high as their rows, and the container that scrolls them."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.message import Message

from apocrypha_tui.frontends.tui.drawing import phrase_row
from apocrypha_tui.frontends.tui.rows import Row, wrap
from apocrypha_tui.frontends.tui.widgets.rows_widget import View, ViewWidget
from apocrypha_tui.ui.phrases import Phrase


class FullHeightView(ViewWidget[View]):
    """For `height: auto`. Its `draw` must not depend on the height."""

    def show(self, view: View | None) -> None:
        if view != self.view:
            super().show(view)
            self.clear_cached_dimensions()
            width, height = self.size
            if not width or len(self.build_rows(width, 0)) != height:
                self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.build_rows(width, 0))


class Prose(FullHeightView[Phrase]):
    def draw(self, view: Phrase, width: int, height: int) -> Sequence[Row]:
        return wrap(phrase_row(view, self.app.keymap, line_breaks=True), width)


class ReadingScroll(VerticalScroll, inherit_bindings=False):
    """It leaves the left and right arrows to its screen."""

    BINDINGS = [
        Binding("up,k", "scroll_up", "scroll"),
        Binding("down,j", "scroll_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("pagedown,space", "page_down", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]

    class Moved(Message):
        """Other rows are in view, or there are more or fewer of them."""

    def on_mount(self) -> None:
        self.watch(self, "scroll_y", self._report, init=False)
        self.watch(self, "virtual_size", self._report, init=False)

    def on_resize(self) -> None:
        self._report()

    def _report(self) -> None:
        # Its sizes agree with each other only once the layout is done.
        self.call_after_refresh(self.post_message, self.Moved())

    def back_to_top(self) -> None:
        self.scroll_to(y=0, animate=False, immediate=True)
