"""The tracks that are always in view."""

from collections.abc import Sequence

from rich.cells import cell_len

from apocrypha_tui.frontends.tui.drawing import indented, meter_marks
from apocrypha_tui.frontends.tui.rows import SPACE, Row, Run, fit, text, width_of
from apocrypha_tui.frontends.tui.widgets.pane import Pane, scrolled
from apocrypha_tui.ui import views


def meters_height(view: views.Meters) -> int:
    return 1 + len(view.meters) + (1 if view.remark else 0)


def _bar_row(meter: views.Meter, label: Row, width: int) -> Row:
    figure = Run(f" {meter.figure}", meter.tone, bold=True)
    room = width - width_of(label) - len(f" {meter.most}/{meter.most}") - 1
    return (SPACE, *label, *meter_marks(meter, max(room, 1)), figure)


def _track_row(meter: views.Meter, label: Row) -> Row:
    marks = meter_marks(meter)
    return (
        SPACE,
        *label,
        *fit(marks, max(width_of(marks), 8)),
        Run(f" {meter.figure}", bold=True),
        Run(f" {meter.note}", "dim"),
    )


class Meters(Pane[views.Meters]):
    def draw(self, view: views.Meters, width: int, height: int) -> Sequence[Row]:
        labels = [meter.label for meter in view.meters if meter.label not in ("", view.title)]
        column = max(map(cell_len, labels)) + 1 if labels else 0
        rows = []
        for meter in view.meters:
            label = fit(text(meter.label), column)
            if meter.marks == "bar" and meter.most:
                rows.append(_bar_row(meter, label, width))
            else:
                rows.append(_track_row(meter, label))
        if view.remark:
            rows.append(indented(self.phrase(view.remark)))
        return scrolled(view.title, rows, 0, width, height, self.phrase(view.caption))
