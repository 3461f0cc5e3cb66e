"""The panes of the statistics screen. Each chart gives its numbers too, so none needs colour."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from apocrypha_tui.core.text import counted
from apocrypha_tui.features.history.views.charts import OutcomeRow, SpotlightRow, Timeline, Unused
from apocrypha_tui.features.history.views.gains import NetChange
from apocrypha_tui.features.history.views.statistics import Scope
from apocrypha_tui.frontends.tui.drawing.figures import tab, window
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Colour,
    Row,
    Run,
    fit,
    joined,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.widgets.pane import titled
from apocrypha_tui.frontends.tui.widgets.reading import BindingTarget
from apocrypha_tui.frontends.tui.widgets.rows_widget import View, ViewWidget
from apocrypha_tui.ui.phrases import percent

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_IN_ASCII = str.maketrans("◆·", "X.")

_TALLEST_COLUMN = 8

_WIDEST_SLOT = 32


def in_ascii(row: Row) -> Row:
    """The app's own stand-ins would make a mark look like its bar, and a dotted line a fence."""
    return tuple(
        run.with_text(run.text.translate(_IN_ASCII)) if set(run.text) <= {"◆", "·"} else run
        for run in row
    )


def bar(value: float, most: float, width: int, tone: Colour, mark: float | None = None) -> Row:
    """A bar in which anything above nothing shows, with a diamond at `mark`."""
    if width <= 0:
        return ()
    scale = width / most if most else 0
    filled = max(round(value * scale), 1) if value else 0
    cells = [Run("■", tone)] * filled + [Run("·", "line")] * (width - filled)
    if mark is not None:
        cells[max(min(round(mark * scale), width) - 1, 0)] = Run("◆", bold=True)
    return tuple(cells)


def columns(values: Sequence[int], most: int, slot: int, height: int, tone: Colour) -> list[Row]:
    """A column for each value in a slot of its own, with its number where there is room."""
    digits = len(str(most)) + 1
    numbered = slot >= digits + 2
    thick = min(slot - digits - 1, slot * 3 // 4) if numbered else max(slot - 1, 1)
    rows: list[Row] = []
    for level in reversed(range(height)):
        row: list[Run] = []
        for value in values:
            eighths = max(round(value * 8 * height / most), 1) if value else 0
            glyph = _EIGHTHS[max(min(eighths - 8 * level, 8), 0)]
            row.append(Run(glyph * thick, tone) if value or level else Run("·" * thick, "line"))
            number = f" {value}" if numbered and level == max(eighths - 1, 0) // 8 else ""
            row.append(Run(number.ljust(slot - thick), "plain" if value else "dim"))
        rows.append(tuple(row))
    return rows


def axis(labels: Sequence[str], slot: int, width: int) -> Row:
    """Labels under their slots, skipping some evenly when they would touch."""
    every = ceil((max(map(len, labels), default=0) + 1) / slot)
    line = "".join(label.ljust(slot * every) for label in labels[::every]).rstrip()
    return fit(text(line if len(line) <= width else line.rpartition(" ")[0], "dim"), width)


class Chart(NamedTuple):
    title: str
    rows: Sequence[Row]
    caption: Row = ()


def _label_width(labels: Iterable[str], most: int) -> int:
    return min(max(map(cell_len, labels), default=0) + 1, most)


class ChartPane(ViewWidget[View]):
    """A chart under a title line. On a tall screen it has a blank row above and below."""

    def chart(self, view: View, width: int, room: int) -> Chart:
        """`room` is the rows that it may use, if it can make do with more or fewer."""
        raise NotImplementedError

    @property
    def _air(self) -> int:
        return 1 if self.app.size.height > 30 else 0

    def wanted_height(self, width: int, most: int = 0) -> int:
        if self.view is None:
            return 0
        frame = 1 + 2 * self._air
        return frame + len(self.chart(self.view, width, most - frame).rows)

    def draw(self, view: View, width: int, height: int) -> Sequence[Row]:
        title, rows, caption = self.chart(view, width, height - 1 - 2 * self._air)
        pane = titled(title, [(), *rows] if self._air else rows, width, caption)
        return [in_ascii(row) for row in pane] if self.app.ascii else pane


class Spotlight(ChartPane[tuple[SpotlightRow, ...]]):
    def chart(self, view: tuple[SpotlightRow, ...], width: int, room: int) -> Chart:
        names = _label_width((who.name for who in view), width // 3)
        digits = len(str(sum(who.rolls for who in view)))
        rows: list[Row] = []
        for who in view:
            last = f" {who.last_roll:>7} "
            figures = (
                Run(f" {who.rolls:{digits}}", bold=True),
                Run(f" {percent(who.share):>4}", "dim"),
                Run(last, "mixed", bold=True) if who.overlooked else Run(last, "dim"),
            )
            share = bar(who.rolls, view[0].rolls, width - names - width_of(figures) - 1, "resource")
            rows.append((*fit(text(f" {who.name}"), names), SPACE, *share, *figures))
        rows = rows or [text(" The party is empty.", "dim")]
        return Chart("Spotlight", rows, text("rolls · last roll", "dim"))


class Outcomes(ChartPane[tuple[OutcomeRow, ...]]):
    def chart(self, view: tuple[OutcomeRow, ...], width: int, room: int) -> Chart:
        labels = _label_width((outcome.label for outcome in view), width // 2)
        most = max((max(outcome.thrown, outcome.expected) for outcome in view), default=0)
        digits = len(str(round(most)))
        rows: list[Row] = []
        for label, tone, thrown, expected in view:
            figures = (
                Run(f" {thrown:{digits}}", bold=True),
                Run(f" {expected:{digits + 2}.1f} ", "dim"),
            )
            length = width - labels - width_of(figures) - 1
            marks = bar(thrown, most, length, tone, expected if most else None)
            rows.append((*fit(text(f" {label}"), labels), SPACE, *marks, *figures))
        legend = (Run("thrown · ", "dim"), Run("◆", bold=True), Run(" expected", "dim"))
        return Chart("Outcomes", rows, legend)


class OverTime(ChartPane[Timeline]):
    """The game's tallies on one scale, as tall as there is room for."""

    def chart(self, view: Timeline, width: int, room: int) -> Chart:
        captions = _label_width((series.caption for series in view.series), width)
        grand_total = sum(sum(series.values) for series in view.series)
        left = min(captions + len(str(grand_total)) + 3, width // 2)
        plot = max(width - left - 1, 1)
        each = max(ceil(len(view.labels) / plot), 1)
        starts = range(0, len(view.labels), each)
        sums = [[sum(series.values[at : at + each]) for at in starts] for series in view.series]
        peaks = [max(values, default=0) for values in sums]
        most, slot = max(peaks, default=0), min(plot // max(len(starts), 1), _WIDEST_SLOT)

        def heights(tallest: int) -> list[int]:
            return [max(ceil(peak * tallest / (most or 1)), 1) for peak in peaks]

        gaps = len(peaks) - 1 if room >= 3 * len(peaks) else 0
        fitting = (n for n in range(1, _TALLEST_COLUMN + 1) if sum(heights(n)) + gaps < room)
        tallest = max(fitting, default=1)
        rows: list[Row] = []
        for series, values, height in zip(view.series, sums, heights(tallest), strict=True):
            *upper, base = columns(values, most, slot, tallest, series.tone)[-height:]
            if gaps and rows:
                rows.append(())
            rows += [fit((), left) + row for row in upper]
            total = text(f" {sum(values)}  ", bold=True)
            rows.append(spread(text(f" {series.caption}", series.tone), total, left) + base)
        labels = axis(view.labels[::each], slot, plot)
        rows.append(spread((), text(f"{view.unit}  ", "dim"), left) + labels)
        scale = f"tallest column {most}"
        if each > 1:
            scale = f"{counted(each, view.unit)} a column · {scale}"
        return Chart("Over time", rows, text(scale, "dim") if most else ())


def _lists(by_name: Sequence[tuple[str, Iterable[Row]]], width: int) -> list[Row]:
    """Each name, with its list wrapped beside it."""
    names = _label_width((name for name, _ in by_name), width // 4)
    lines = ((*fit(text(f" {name}"), names), Run("  "), *joined(items)) for name, items in by_name)
    return [row for line in lines for row in wrap(line, width, names + 2)]


class NeverUsed(ChartPane[Unused]):
    def chart(self, view: Unused, width: int, room: int) -> Chart:
        unused = [(name, [text(o, "dim") for o in options]) for name, options in view.by_character]
        return Chart(view.title, _lists(unused, width) or [text(f" {view.if_none}", "dim")])


class GainedAndLost(ChartPane[Sequence[tuple[str, Sequence[NetChange]]]]):
    def chart(
        self, view: Sequence[tuple[str, Sequence[NetChange]]], width: int, room: int
    ) -> Chart:
        def change(gain: NetChange) -> Row:
            return text(f"{gain.name} {gain.amount:+,}", "plain" if gain.amount > 0 else "dim")

        changes = [(name, [*map(change, gains)]) for name, gains in view]
        return Chart("Gained and lost", _lists(changes, width), text("net", "dim"))


class MostUsed(ChartPane[tuple[tuple[str, int], ...]]):
    def chart(self, view: tuple[tuple[str, int], ...], width: int, room: int) -> Chart:
        rows = [
            spread(text(f" {name}"), text(f" {rolls} ", bold=True), width)
            for name, rolls in view[: max(room, 5)]
        ]
        return Chart("Used most", rows or [text(" None yet.", "dim")], text("rolls", "dim"))


class ScopeTabs(ViewWidget[tuple[tuple[int, ...], Scope]]):
    """The sessions and the campaign. Its view is the sessions, and the scope that is chosen."""

    ALLOW_SELECT = False

    def draw(self, view: tuple[tuple[int, ...], Scope], width: int, height: int) -> Sequence[Row]:
        sessions, chosen = view

        def scope_tab(label: str, scope: Scope) -> Row:
            return tab(label, BindingTarget(f"choose({scope})"), chosen=scope == chosen)

        focus = len(sessions) - 1 if chosen is None else sessions.index(chosen)
        shown = window(len(sessions), focus, max((width - 24) // (len(str(sessions[-1])) + 2), 1))
        row = text(" Session…" if shown.start else " Session", "dim")
        for place in shown:
            row += scope_tab(str(sessions[place]), sessions[place])
        row += text("… " if shown.stop < len(sessions) else " ", "dim")
        return [row + scope_tab("Campaign", None)]
