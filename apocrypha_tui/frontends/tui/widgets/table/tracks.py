"""The tracks that are always in view, and the clocks that are running."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.drawing.figures import MARKS, indented, meter_marks, pips
from apocrypha_tui.frontends.tui.drawing.meter_rows import brief, label_column, meter_row, packed
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Row,
    Run,
    clickable,
    fit,
    spread,
    text,
    width_of,
)
from apocrypha_tui.frontends.tui.widgets.pane import Pane, scrolled
from apocrypha_tui.ui import views
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import ClockRow


def meters_height(view: views.Meters) -> int:
    """With nothing to show, it has no heading either."""
    rows = len(view.meters) + bool(view.remark)
    return rows and 1 + rows


def least_meters_height(view: views.Meters) -> int:
    """With the added tracks sharing a row or two."""
    added = sum(meter.added for meter in view.meters)
    return meters_height(view) - added + min(-(-added // 2), 2)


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


def _shared_rows(
    whole: list[Row], meters: Sequence[views.Meter], width: int, room: int
) -> list[Row]:
    """As many as can keep their `whole` rows, and the others several to a row."""
    own = min(sum(not meter.added for meter in meters), room - 1)
    pieces = [*map(brief, meters)]
    for kept in range(room - 1, own - 1, -1):
        rest, left_out = packed(pieces[kept:], width - 2, room - kept)
        if not left_out:
            break
    return [*whole[:kept], *map(indented, rest)]


class Meters(Pane[views.Meters]):
    def draw(self, view: views.Meters, width: int, height: int) -> Sequence[Row]:
        column = label_column(m for m in view.meters if m.added or m.label not in ("", view.title))
        rows: list[Row] = []
        for meter in view.meters:
            label = fit(text(meter.label), column)
            if meter.added:
                rows.append((SPACE, *meter_row(meter, column, width - 1)))
            elif meter.marks == "bar" and meter.most:
                rows.append(_bar_row(meter, label, width))
            else:
                rows.append(_track_row(meter, label))
        room = height - 1 - bool(view.remark)
        if 0 < room < len(view.meters) and view.may_share_rows:
            rows = _shared_rows(rows, view.meters, width, room)
        if view.remark:
            rows.append(indented(self.phrase(view.remark)))
        return scrolled(view.title, rows, 0, width, height, self.phrase(view.caption))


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
