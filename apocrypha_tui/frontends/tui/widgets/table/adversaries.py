"""The adversaries in play, and the sheet of the one that is aimed at."""

from collections.abc import Sequence

from apocrypha_tui.core.grammar.names import kind_of
from apocrypha_tui.frontends.tui.drawing.figures import at_most, indented, meter_marks
from apocrypha_tui.frontends.tui.drawing.meter_rows import states_and_figures
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Row,
    Run,
    clickable,
    shortened,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.pane import FoeTarget, Pane, scrolled, selectable
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import FoeRow, Foes

_ROOM_FOR_MARKS = 38
_SHORTEST_NAME, _LONGEST_NAME = 6, 12
"""What an adversary's added tracks leave for its name."""


def foe_row(foe: FoeRow, width: int) -> Row:
    """A long name gives way, but not the number that tells one of a group from the next."""
    figures: Row = (Run(f" {foe.figures.strip()} ", "dim"),)
    if meter := foe.meter:
        figures = (
            SPACE,
            *meter_marks(meter, 10 if width >= _ROOM_FOR_MARKS else 6),
            Run(f" {meter.figure}"),
            *figures,
        )
    kind = kind_of(foe.name)
    number = text(foe.name.removeprefix(kind))
    digit = (Run(f"{foe.digit} ", "dim"),)
    name = min(max(width_of(text(foe.name)), _SHORTEST_NAME), _LONGEST_NAME)
    figures = states_and_figures(foe.meters, width - width_of(digit + figures) - name) + figures
    room = max(width - width_of(digit + number + figures), 4)
    return spread(digit + shortened(text(kind), room) + number, figures, width)


class Adversaries(Pane[Foes]):
    def wanted_height(self, width: int) -> int:
        if self.view is None:
            return 0
        details = sum(len(wrap(line, width - 1, 3)) for line in self._details(self.view))
        return 1 + max(len(self.view.rows), 1) + (details + 1 if details else 0)

    def draw(self, view: Foes, width: int, height: int) -> Sequence[Row]:
        rows = [
            selectable(
                foe_row(foe, width - 1), FoeTarget(foe.id), width, selected=foe.id == view.target
            )
            for foe in view.rows
        ]
        focus = next((i for i, foe in enumerate(view.rows) if foe.id == view.target), 0)
        caption: Row = ()
        if view.waiting:
            caption = clickable(text(f"{view.waiting} waiting", "dim"), Common.ADVERSARIES)
        if len(rows) >= height:
            caption += self.hint(Common.TARGET, "all")
        if not rows:
            hint = self.hint(Common.ADVERSARIES, "brings one in")
            rows = [hint or text(" None in play.", "dim")]
        elif len(rows) < height - 2:
            rows += self._sheet(view, width, height - 1 - len(rows))
        return scrolled(view.title, rows, focus, width, height, caption)

    def _details(self, view: Foes) -> list[Row]:
        return [indented(self.phrase(line)) for foe in view.rows for line in foe.details]

    def _sheet(self, view: Foes, width: int, room: int) -> Sequence[Row]:
        """A line is wrapped only if that leaves a row for each of those after it."""
        lines = self._details(view)
        rows: list[Row] = [()]
        for place, line in enumerate(lines, 1):
            wrapped = wrap(line, width - 1, 3)
            rows += wrapped if len(rows) + len(wrapped) + len(lines) - place <= room else [line]
        return at_most(rows, room, width)
