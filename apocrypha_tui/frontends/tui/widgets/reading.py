"""What the screens for reading share: text that scrolls, and keys that can be clicked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.message import Message

from apocrypha_tui.frontends.tui.drawing.figures import key_hints, phrase_row
from apocrypha_tui.frontends.tui.drawing.rows import Row, clickable, text, width_of, wrap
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
        Binding("up,k", "scroll_up"),
        Binding("down,j", "scroll_down"),
        Binding("pageup", "page_up"),
        Binding("pagedown,space", "page_down"),
        Binding("home", "scroll_home"),
        Binding("end", "scroll_end"),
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


@dataclass(frozen=True)
class BindingTarget:
    """A click on it runs an action of the screen, as a binding's key would."""

    action: str


class KeyHint(NamedTuple):
    key: str
    label: str
    action: str = ""
    """What a click on it runs."""

    @property
    def row(self) -> Row:
        row = key_hints((self.key, self.label))
        return clickable(row, BindingTarget(self.action)) if self.action else row


class ActionFooter(ViewWidget[Sequence[KeyHint]]):
    """As many hints as fit, and always the way out."""

    ALLOW_SELECT = False

    def draw(self, view: Sequence[KeyHint], width: int, height: int) -> Sequence[Row]:
        shown = [hint.row for hint in (*view, KeyHint("esc", "back", "cancel"))]
        while len(shown) > 1 and sum(map(width_of, shown)) > width:
            del shown[-2]
        return [tuple(run for row in shown for run in row)]


class SkippedWarning(ViewWidget[str]):
    """Takes a row only while there is a warning."""

    def show(self, view: str | None) -> None:
        super().show(view)
        self.display = bool(view)

    def draw(self, view: str, width: int, height: int) -> Sequence[Row]:
        return [text(f" {view}", "bad") + KeyHint("!", "says why", "why_skipped").row]
