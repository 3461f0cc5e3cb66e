"""The message at the foot of the screen."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.base_app import Said
from apocrypha_tui.frontends.tui.drawing import at_most
from apocrypha_tui.frontends.tui.rows import Row, banded, fit, text, wrap
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget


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
