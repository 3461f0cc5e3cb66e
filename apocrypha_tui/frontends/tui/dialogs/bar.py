"""The base of the dialogs that are typed in at the foot of a screen, with the table in view."""

from collections.abc import Sequence
from typing import Self

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widget import Widget

from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.drawing.rows import Row, banded, fit, shortened, text, width_of
from apocrypha_tui.frontends.tui.keymap import ESCAPE
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines


class DialogBar(Widget):
    """A label and a field, under some rows of hints. It is hidden between uses, which is quick."""

    app = getters.app(BaseApp)
    BINDINGS = [Binding(ESCAPE, "cancel")]

    field: Widget
    """Each kind of bar makes its own."""

    def __init__(self) -> None:
        super().__init__()
        self.is_open = False
        # Not `display`, a change of which repaints the whole screen.
        self.visible = False
        self._label_text = ""
        self._label = Lines([()])
        self._hints = Lines()
        self._focused_before: Widget | None = None

    @classmethod
    def of(cls, screen: Widget) -> Self:
        """The screen's bar of this kind, which is mounted on first use."""
        for child in screen.children:
            if type(child) is cls:
                return child
        bar = cls()
        screen.mount(bar)
        return bar

    @property
    def is_modal(self) -> bool:
        """No key gets past it to the bindings of its screen."""
        return True

    @property
    def holds_draft(self) -> bool:
        """Whether closing it would lose something that was typed."""
        raise NotImplementedError

    @property
    def typing_rows(self) -> int:
        """How many of the screen's last rows a message must leave in view."""
        return 1

    def hint_rows(self, width: int) -> Sequence[Row]:
        return ()

    def compose(self) -> ComposeResult:
        yield self._hints
        yield HorizontalGroup(self._label, self.field)

    def on_mount(self) -> None:
        if self.is_open:
            self.screen.set_focus(self.field, scroll_visible=False)

    def open(self, label: str) -> None:
        if other := open_bar(self.screen):
            other.close()
        self._label_text = label
        self._focused_before = self.screen.focused
        self.is_open = self.visible = True
        self.redraw()
        if self.is_mounted:
            self.screen.set_focus(self.field, scroll_visible=False)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.screen.set_focus(self._focused_before, scroll_visible=False)
            self.visible = False

    def redraw(self) -> None:
        width = self.app.size.width
        label = shortened(text(self._label_text, "title"), width * 2 // 3)
        self._label.styles.width = width_of(label)
        self._label.show([label])
        self._hints.show([banded(fit(row, width), "bar") for row in self.hint_rows(width)])

    def on_resize(self) -> None:
        if self.is_open:
            self.redraw()

    def on_descendant_blur(self) -> None:
        """A click elsewhere must not send the rest of what is typed there."""
        if self.is_open and self.app.app_focus:
            self.screen.set_focus(self.field, scroll_visible=False)

    def action_cancel(self) -> None:
        self.close()


def open_bar(screen: Widget) -> DialogBar | None:
    """The bar that is being typed in on a screen."""
    return next(
        (bar for bar in screen.children if isinstance(bar, DialogBar) and bar.is_open), None
    )
