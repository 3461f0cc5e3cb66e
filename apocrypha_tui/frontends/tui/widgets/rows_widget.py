"""The bases of the Line API widgets: they draw rows, and repaint only those that have changed."""

from collections.abc import Hashable, Sequence
from itertools import zip_longest
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.drawing.rows import Row, fit, plain, run_at, text
from apocrypha_tui.frontends.tui.drawing.theme import THEMES, row_strip

View = TypeVar("View")
_FAINT = Style(dim=True)


class FittedWidget(Widget):
    """A widget that never scrolls, so that a new size need not lay the screen out a second time."""

    virtual_size = Reactive(Size(0, 0), repaint=False)


class RowsWidget(FittedWidget):
    """Draws what `build_rows` gives. Its text can be selected, and its runs clicked."""

    app = getters.app(BaseApp)

    class Clicked(Message):
        """A run that has a target was clicked."""

        def __init__(self, target: Hashable) -> None:
            super().__init__()
            self.target = target

    def __init__(self, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.set_reactive(Widget.auto_links, False)
        self.rows: Sequence[Row] = ()
        self._built_for: Size | None = None
        self._painted: list[Strip] = []
        self._painted_from: object = None

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        """The rows for this size. Each is padded or cut to the width."""
        raise NotImplementedError

    def _rows_for(self, size: Size) -> Sequence[Row]:
        return tuple(self.build_rows(*size)[: size.height])

    def redraw(self) -> None:
        """Build the rows again, and repaint those that differ."""
        size = self._built_for
        if size is None:
            return
        before, self.rows = self.rows, self._rows_for(size)
        changed = [
            Region(0, y, size.width, 1)
            for y, (old, new) in enumerate(zip_longest(before, self.rows, fillvalue=()))
            if old != new
        ]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks every widget between two changed rows, so the last answer is kept."""
        if self._built_for != (size := self.size):
            self._built_for = size
            self.rows = self._rows_for(size)
        if size != self.outer_size:
            # Textual adds the border or the padding.
            return super().render_lines(crop)
        filters = self.app.get_line_filters()
        styling = (self.app.theme, self.visual_style, self.text_selection, self._faint, filters)
        inputs = (self.rows, size, crop, styling)
        if inputs != self._painted_from:
            strips = self._strips(crop.line_range, size.width)
            for line_filter in filters:
                strips = [strip.apply_filter(line_filter, TRANSPARENT) for strip in strips]
            self._painted = [strip.crop(crop.x, crop.right) for strip in strips]
            self._painted_from = inputs
        return self._painted

    def render_line(self, y: int) -> Strip:
        """With offsets, by which Textual finds the character that is under the pointer."""
        return self._strips(range(y, y + 1), self.size.width)[0].apply_offsets(0, y)

    @property
    def _faint(self) -> bool:
        """Textual tints what is behind a dialog, but cannot tint the terminal's own colours."""
        return THEMES[self.app.theme].ansi and not self.screen.is_active

    def _strips(self, lines: range, width: int) -> list[Strip]:
        theme, base, selection = self.app.theme, self.visual_style.rich_style, self.text_selection
        rows = [fit(self.rows[y] if y < len(self.rows) else (), width) for y in lines]
        if self._faint:
            return [row_strip(text(plain(row)), theme, base + _FAINT) for row in rows]
        strips = []
        for y, row in zip(lines, rows, strict=True):
            strip = row_strip(row, theme, base, width)
            if selection and (span := selection.get_span(y)):
                strip = self._highlighted(strip, self.row_text(y), *span)
            strips.append(strip)
        return strips

    def _highlighted(self, strip: Strip, words: str, start: int, end: int) -> Strip:
        left, right = cell_len(words[:start]), cell_len(words if end == -1 else words[:end])
        if left >= right:
            return strip
        style = self.screen.get_component_rich_style("screen--selection") + Style(reverse=False)
        selected = Strip(Segment.apply_style(strip.crop(left, right), post_style=style))
        return Strip.join([strip.crop(0, left), selected, strip.crop(right)])

    def row_text(self, y: int) -> str:
        """What selecting the whole of a row copies."""
        return plain(self.rows[y]).rstrip() if y < len(self.rows) else ""

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        lines = []
        for y in range(len(self.rows)):
            if span := selection.get_span(y):
                start, end = span
                lines.append(self.row_text(y)[start : None if end == -1 else end])
        return "\n".join(lines), "\n"

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.rows) or self.screen.selections:
            return
        run = run_at(self.rows[offset.y], offset.x)
        if run and run.target is not None:
            # A quick second click acts again, where Textual would select all the text.
            event.prevent_default()
            self.post_message(self.Clicked(run.target))


class ViewWidget(RowsWidget, Generic[View]):
    """Draws one view, and does no work when it is shown an equal one."""

    def __init__(self, view: View | None = None, *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.view = view

    def show(self, view: View | None) -> None:
        if view != self.view:
            self.view = view
            self.redraw()

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        return () if self.view is None else self.draw(self.view, width, height)

    def draw(self, view: View, width: int, height: int) -> Sequence[Row]:
        raise NotImplementedError


class Lines(ViewWidget[Sequence[Row]]):
    """Rows that are laid out already. It is as high as they are."""

    def __init__(self, rows: Sequence[Row] = (), *, classes: str | None = None) -> None:
        super().__init__(rows, classes=classes)
        self.styles.height = len(rows)

    def show(self, view: Sequence[Row] | None) -> None:
        super().show(view)
        self.styles.height = len(view or ())

    def draw(self, view: Sequence[Row], width: int, height: int) -> Sequence[Row]:
        return view
