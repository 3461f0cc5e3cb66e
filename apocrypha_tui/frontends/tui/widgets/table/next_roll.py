"""The roll as it is set up."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.drawing.figures import at_most, indented
from apocrypha_tui.frontends.tui.drawing.rows import (
    Row,
    Run,
    joined,
    squeezed,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.pane import Pane, titled
from apocrypha_tui.ui import views
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.phrases import Phrase

_MOST_CUT = 12
"""Cut by more cells than this, hardly a word of the roll is left whole."""


class NextRoll(Pane[views.NextRoll]):
    def wanted_height(self, width: int, *, tall: bool = False) -> int:
        """What is set up takes a second row rather than be cut much, or at all if `tall`."""
        if self.view is None:
            return 2
        setup = self._setup(self.view)
        may_wrap = tall or width_of(setup) - width > _MOST_CUT
        two_rows = may_wrap and len(wrap(setup, width - 1, 1)) == 2
        return (3 if two_rows else 2) + len(self.view.lines)

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        if self.view is None:
            return titled("Next roll", [text(" A roll needs a character.", "dim")], width)
        return self.draw(self.view, width, height)

    def draw(self, view: views.NextRoll, width: int, height: int) -> Sequence[Row]:
        lines = [indented(self.phrase(line)) for line in view.lines]
        setup = wrap(self._setup(view), width - 1, 1)
        if len(setup) > max(height - 1 - len(lines), 1):
            setup = (squeezed(self._setup(view), width - 1),)
        rows = at_most([*setup, *lines], height - 1, width)
        return titled("Next roll", rows, width, self.phrase(view.caption))

    def _setup(self, view: views.NextRoll) -> Row:
        return indented(joined(map(self._item, view.setup)))

    def _item(self, item: Phrase | views.Stepper) -> Row:
        if isinstance(item, views.Stepper):
            return (
                Run("◂ ", "title", target=Common.LESS),
                Run(item.value, bold=True),
                Run(" ▸", "title", target=Common.MORE),
            )
        return self.phrase(item)
