"""Added tracks in whatever room there is: a row for each, or several to a row."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len

from apocrypha_tui.frontends.tui.drawing.figures import meter_marks
from apocrypha_tui.frontends.tui.drawing.rows import (
    DOT,
    SPACE,
    Row,
    Run,
    badge,
    fit,
    joined,
    shortened,
    text,
    width_of,
)
from apocrypha_tui.ui.views import Meter

_LONGEST_LABEL = 14
_LONGEST_FIGURE = 15
_MARKS_COLUMN = 8
_MOST_MARKS = 12
_FEWEST_MARKS = 4


def label_column(meters: Iterable[Meter]) -> int:
    """The cells for the labels of meters that stand one above another."""
    lengths = (
        min(cell_len(m.label), _LONGEST_LABEL) if m.added else cell_len(m.label) for m in meters
    )
    return max(lengths, default=-1) + 1


def _figure(meter: Meter) -> str:
    """A very long one goes without its maximum."""
    return meter.figure if len(meter.figure) <= _LONGEST_FIGURE else f"{meter.value:,}"


def _note(meter: Meter) -> Row:
    return text(f" {meter.note}", "threat" if meter.hidden else "dim") if meter.note else ()


def meter_row(meter: Meter, column: int, width: int) -> Row:
    """Its label, marks, figure and note. The marks give way first, and then the label."""
    figure = (Run(_figure(meter), bold=True), *_note(meter))
    label = fit(text(meter.label), min(column, width - width_of(figure)) - 1)
    room = width - column - width_of(figure) - 1
    if meter.most is None or room < min(_FEWEST_MARKS, meter.most):
        return (*label, SPACE, *figure)
    most = _MOST_MARKS if meter.most <= _MOST_MARKS else _MARKS_COLUMN
    marks = meter_marks(meter, min(room, most))
    return (
        *label,
        SPACE,
        *fit(marks, max(width_of(marks), min(room, _MARKS_COLUMN))),
        SPACE,
        *figure,
    )


@lru_cache(maxsize=1024)
def brief(meter: Meter) -> Row:
    """ "Oxygen 4/6", with no marks."""
    label = shortened(text(meter.label, "dim"), _LONGEST_LABEL)
    return (*label, Run(f" {_figure(meter)}", bold=True), *(_note(meter) if meter.hidden else ()))


def state_badge(states: Sequence[str], room: int) -> Row:
    """After a space. If they need more than `room`, the first stands for all, with a plus."""
    words = " ".join(states)
    if cell_len(words) > room and states[1:]:
        words = f"{states[0]}+"
    return (SPACE, *badge(text(words), "bad")) if words else ()


def _width_of_rest(left: int) -> int:
    """A dot sets the count apart, or "Credits 5 ↓1" would read as a loss."""
    return len(f"{DOT.text}↓{left}")


def packed(pieces: Sequence[Row], width: int, height: int) -> tuple[list[Row], int]:
    """As many of the pieces as fit, in order, and how many do not. The last row ends with that."""
    rows: list[list[Row]] = [[]]
    left, used = len(pieces), -len(DOT.text)
    for piece in pieces:
        length = len(DOT.text) + width_of(piece)
        if used + length > width and rows[-1] and len(rows) < height:
            rows.append([])
            used = -len(DOT.text)
        last = len(rows) >= height
        if last and used + length + (_width_of_rest(left - 1) if left > 1 else 0) > width:
            break
        rows[-1].append(shortened(piece, width))
        left, used = left - 1, used + length
    lines = [joined(row) for row in rows]
    if left:
        lines[-1] = joined([lines[-1], text(f"↓{left}", "title")])
    return [line for line in lines if line], left


def states_and_figures(meters: Sequence[Meter], width: int) -> Row:
    """On one row, after a space. It is empty if there are no meters."""
    if not meters:
        return ()
    states = state_badge([held for meter in meters for held in meter.states], width // 2)
    states = shortened(states, width - len(f" ↓{len(meters)}"))
    rows, _ = packed([*map(brief, meters)], width - width_of(states) - 1, 1)
    return (*states, SPACE, *rows[0])
