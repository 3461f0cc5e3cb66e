"""The party on the big screen, side by side."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.drawing.figures import meter_marks
from apocrypha_tui.frontends.tui.drawing.meter_rows import label_column
from apocrypha_tui.frontends.tui.drawing.rows import SPACE, Row, badge, fit, spread, text, width_of
from apocrypha_tui.frontends.tui.widgets.pane import titled
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.frontends.tui.widgets.table.party import play_marks
from apocrypha_tui.ui.phrases import Span
from apocrypha_tui.ui.views import CharacterCard, Meter

_NARROWEST, _WIDEST = 19, 44


def _width_of_each(count: int, width: int) -> int:
    return (width + 1) // max(count, 1) - 1


def cards_fit(cards: Sequence[CharacterCard], width: int) -> bool:
    return bool(cards) and _width_of_each(len(cards), width) >= _NARROWEST


def cards_height(cards: Sequence[CharacterCard]) -> int:
    above = 2 if any(card.states for card in cards) else 1
    return above + max(len(card.meters) + len(card.lines) for card in cards)


def _meter_rows(meters: Sequence[Meter], width: int) -> list[Row]:
    """On a narrow card they go without their marks."""
    labels = label_column(meters) + 1
    marks = max((width_of(meter_marks(meter)) for meter in meters), default=0)
    whole, short = [], []
    for meter in meters:
        label = (*fit(text(f" {meter.label}"), labels - 1), SPACE)
        figure = str(meter.value) if meter.marks == "dots" else meter.figure
        number = text(figure, meter.tone if meter.value else "dim", bold=bool(meter.value))
        drawn = (*fit(meter_marks(meter), marks), SPACE) if meter.most else ()
        whole.append(label + drawn + number)
        if meter.added and width_of(label + number) > width:
            label = (SPACE, *fit(text(meter.label), max(width - width_of(number) - 2, 3)), SPACE)
        short.append(label + number)
    return whole if all(width_of(row) <= width for row in whole) else short


def _indented(span: Span | None) -> Row:
    return text(f" {span.text}", span.tone, bold=span.bold, italic=span.italic) if span else ()


def _body(card: CharacterCard, width: int) -> list[Row]:
    lines = (spread(_indented(line.label), _indented(line.figure), width) for line in card.lines)
    return [*_meter_rows(card.meters, width), *lines]


class CharacterCards(ViewWidget[tuple[CharacterCard, ...]]):
    def draw(self, view: tuple[CharacterCard, ...], width: int, height: int) -> Sequence[Row]:
        each = _width_of_each(len(view), width)
        rows: list[Row] = [()] * height
        for place, card in enumerate(view, 1):
            own = each if place < len(view) else width - (each + 1) * (len(view) - 1)
            body = _body(card, min(each, _WIDEST))
            if any(other.states for other in view):
                body.insert(0, (SPACE, *badge(text(" ".join(card.states)), "bad")))
            left_out = len(body) + 1 - height
            title = f"{card.name} ↓{left_out}" if left_out > 0 else card.name
            pane = titled(title, body, own, play_marks(card.row))
            for y in range(height):
                if place > 1:
                    rows[y] += text("│" if y else "├", "line")
                rows[y] += fit(pane[y] if y < len(pane) else (), own)
        return rows
