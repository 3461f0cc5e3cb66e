"""The clocks that are running."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.drawing import MARKS, pips
from apocrypha_tui.frontends.tui.rows import SPACE, Row, Run, clickable, spread, text
from apocrypha_tui.frontends.tui.widgets.pane import Pane, scrolled
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import ClockRow


def clock_row(clock: ClockRow, width: int) -> Row:
    full = clock.filled == clock.segments
    marks = pips(clock.filled, clock.segments, "bad" if full else "mixed", MARKS["boxes"], 8)
    hidden = text(" hidden", "threat") if clock.hidden else ()
    figures = (*hidden, SPACE, *marks, Run(f" {clock.filled}/{clock.segments} "))
    return spread(text(f" {clock.name}"), figures, width)


class Clocks(Pane[tuple[ClockRow, ...]]):
    def draw(self, view: tuple[ClockRow, ...], width: int, height: int) -> Sequence[Row]:
        rows = [clickable(clock_row(clock, width), Common.CLOCKS) for clock in view]
        caption = self.hint(Common.CLOCKS, "all") if len(rows) >= height else ()
        if not rows:
            # A player's key only lists them, and only the GM has a story menu.
            for_gm = Common.STORY in self.app.keymap.actions
            start = self.hint(Common.CLOCKS, "starts a clock") if for_gm else ()
            rows = [start or text(" None running.", "dim")]
        return scrolled("Clocks", rows, 0, width, height, caption)
