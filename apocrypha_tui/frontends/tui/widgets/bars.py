"""The bars at the edges of a screen: its title, its keys and the app's message.

The footers are our own, since Textual's `Footer` doubles the time to open a dialog.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from apocrypha_tui.frontends.tui.base_app import Said
from apocrypha_tui.frontends.tui.drawing.figures import action_hint, at_most, key_hints
from apocrypha_tui.frontends.tui.drawing.rows import Row, banded, fit, spread, text, width_of, wrap
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.action_names import ActionName


class TitleBar(ViewWidget[tuple[str, str]]):
    """A title, and a status at the right edge."""

    def draw(self, view: tuple[str, str], width: int, height: int) -> Sequence[Row]:
        title, status = view
        row = spread(text(f" {title}", "title"), text(f" {status} ", "dim"), width)
        return [banded(row, "bar")]


class HintFooter(ViewWidget[Sequence[tuple[str, str]]]):
    """Some `(key, label)` pairs. If they do not all fit, the arrows go without saying."""

    DEFAULT_CSS = "HintFooter { dock: bottom; width: 100%; height: 1; }"
    ALLOW_SELECT = False

    def draw(self, view: Sequence[tuple[str, str]], width: int, height: int) -> Sequence[Row]:
        if width_of(key_hints(*view)) > width + 1:
            view = [(key, label) for key, label in view if key != "↑↓"]
        return [key_hints(*view)]


class FooterKeys(NamedTuple):
    keymap: Keymap
    extra: ActionName | None = None
    """An action to show second, though it is not usually in the footer."""
    terms: Mapping[str, str] = {}
    """Those of the keymap, so that the footer is drawn again when they change."""


class KeyFooter(ViewWidget[FooterKeys]):
    """The main actions. If they do not all fit, the last two, which lead to the rest, stay."""

    DEFAULT_CSS = "KeyFooter { dock: bottom; width: 100%; height: 1; }"
    ALLOW_SELECT = False

    def draw(self, view: FooterKeys, width: int, height: int) -> Sequence[Row]:
        keymap = view.keymap
        actions = keymap.actions.values()
        shown = [action_hint(keymap, each.name) for each in actions if each.footer == "always"]
        if view.extra:
            shown.insert(1, action_hint(keymap, view.extra))
        while len(shown) > 3 and sum(map(width_of, shown)) > width:
            del shown[-4 if len(shown) > 5 else -3]
        for spare in (each for each in actions if each.footer == "if_room"):
            hint = action_hint(keymap, spare.name)
            if sum(map(width_of, shown)) + width_of(hint) <= width:
                shown.insert(-2, hint)
        return [tuple(run for hint in shown for run in hint)]


class MessageBar(ViewWidget[Said]):
    """Lies over the last rows while the app has something to say.

    The app mounts one on a screen that has none, and moves it above whatever is being typed.
    """

    DEFAULT_CSS = """
    MessageBar { dock: bottom; layer: message; overlay: screen; width: 100%; height: 1; }
    """

    def show(self, view: Said | None) -> None:
        super().show(view)
        # Not `display`, a change of which repaints the whole screen.
        self.visible = view is not None
        if view:
            width, height = self.app.size
            self.styles.height = len(self.draw(view, width, max(height // 3, 1)))

    def draw(self, view: Said, width: int, height: int) -> Sequence[Row]:
        rows = wrap(text(f" {view.text}", view.tone, bold=True), width - 1, 1)
        return [banded(fit(row, width), "bar") for row in at_most(rows, height, width)]
