"""The list within a menu: one line for each choice."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList

from apocrypha_tui.core.text import one_line
from apocrypha_tui.frontends.tui.drawing.figures import POINTER
from apocrypha_tui.frontends.tui.drawing.rows import Run, spread, text, width_of
from apocrypha_tui.frontends.tui.drawing.theme import row_strip, run_style
from apocrypha_tui.ui.dialogs import Choice


def pointed_at(line: Strip, theme: str) -> Strip:
    """A list's current line, with a pointer in its first cell."""
    # The terminal theme marks it by reverse video, which OptionList does not pass on.
    line = line.apply_style(run_style(Run("", band="selection"), theme))
    style = run_style(POINTER, theme)
    pointer = [Segment(POINTER.text, under + style) for _, under, _ in line.crop(0, 1) if under]
    return Strip.join([Strip(pointer), line.crop(1)])


class Listed(NamedTuple):
    choice: Choice
    key: str | None
    """Its shortcut, which may be empty. None in a menu that has no column for them."""


class ChoiceLine(Visual):
    """A choice's key and label, with its price at the right edge."""

    def __init__(self, listed: Listed, theme: str) -> None:
        choice, key = listed
        barred = bool(choice.why_not)
        shortcut = () if key is None else text(f"{key:1} ", "dim" if barred else "title")
        label = text(one_line(choice.label), "dim" if barred else "plain")
        self._left = (Run(" "), *shortcut, *label)
        self._right = text(f" {one_line(choice.price)}{' ×' if barred else ''}", "dim")
        self._theme = theme

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [row_strip(spread(self._left, self._right, width), self._theme, style.rich_style)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return width_of(self._left + self._right)

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class ChoiceList(OptionList, can_focus=False):
    """Choices that cannot be had are not disabled, so that the cursor can ask why not."""

    def list_choices(self, listed: Sequence[Listed], highlighted: int) -> None:
        scrolled = self.scroll_y
        self.set_options(ChoiceLine(each, self.app.theme) for each in listed)
        self.scroll_y = scrolled
        self.highlighted = highlighted
        self.refresh()

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if y == 0 and not self.option_count:
            nothing = text(" Nothing matches.", "dim")
            return row_strip(nothing, self.app.theme, self.rich_style).adjust_cell_length(
                line.cell_length, self.rich_style
            )
        if y + self.scroll_offset.y == self.highlighted:
            return pointed_at(line, self.app.theme)
        return line

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop().prevent_default()
        self.action_cursor_down()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop().prevent_default()
        self.action_cursor_up()
