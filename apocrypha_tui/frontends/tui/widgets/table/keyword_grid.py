"""What the selected character can roll with: keywords in one game, skills in another."""

from collections.abc import Sequence
from itertools import dropwhile

from rich.cells import cell_len

from apocrypha_tui.frontends.tui.drawing.figures import indented, window
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Row,
    Run,
    fit,
    spread,
    text,
    width_of,
    wrap,
)
from apocrypha_tui.frontends.tui.keymap import ScreenAction
from apocrypha_tui.frontends.tui.widgets.pane import Pane, RowTarget, scrolled, selectable, titled
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.views import Column, Grid, GridRow

_ROOM_FOR_ABOUT = 58
_MOVE = Run("• ", "title")


def _aligned(words: str, column: Column, width: int, gap: int) -> str:
    padding = " " * (width - cell_len(words))
    return " " * gap + (words + padding if column.align == "left" else padding + words)


def _label(row: GridRow, column: int, width: int) -> Row:
    label = text(row.label, "dim" if row.muted else "plain")
    if row.move:
        label = (_MOVE, *label)
    if row.about and width >= _ROOM_FOR_ABOUT:
        return (*fit(label, column), Run(f" {row.about}", "dim"))
    return label


def _from_first_figure(cells: Row) -> Row:
    """Without the blanks before it, which a long name can use."""
    first, *rest = [*dropwhile(lambda cell: not cell.text.strip(), cells)] or [SPACE]
    return (first._replace(text=f" {first.text.lstrip()}"), *rest, SPACE)


class KeywordGrid(Pane[Grid]):
    def draw(self, view: Grid, width: int, height: int) -> Sequence[Row]:
        if not view.rows:
            empty = text(f" The party's {view.title.lower()} will be here.", "dim")
            setting = self.hint(Common.HOUSE_RULES, "adds tracks, money, moves and more")
            seats = self.hint(ScreenAction.OPEN_SEATS, "lets players join by phone")
            return titled(view.title, [empty, (), setting, seats][: height - 1], width)
        details = self._details(view, width, height)
        # Only the rows in view are measured and drawn, since there may be a thousand moves.
        shown = window(len(view.rows), view.selected, height - len(details) - 1)
        seen = view.rows[shown.start : shown.stop]
        widths = [
            max(map(cell_len, (column.heading, *(row.cells[i].text for row in seen))))
            for i, column in enumerate(view.columns)
        ]
        labels = max((cell_len(row.label) + (2 if row.move else 0) for row in seen), default=0) + 1
        gap = 2 if labels + sum(widths) + 2 * len(widths) < width else 1
        rows: list[Row] = [()] * len(view.rows)
        for index, row in zip(shown, seen, strict=True):
            cells = tuple(
                Run(_aligned(cell.text, column, cell_width, gap), cell.tone, cell.bold)
                for cell, column, cell_width in zip(row.cells, view.columns, widths, strict=True)
            )
            label, figures = _label(row, labels, width), (*cells, SPACE)
            if width_of(label + figures) >= width:
                figures = _from_first_figure(cells)
            line = spread(label, figures, width - 1)
            rows[index] = selectable(line, RowTarget(index), width, selected=index == view.selected)
        headings = "".join(
            _aligned(column.heading, column, cell_width, gap)
            for column, cell_width in zip(view.columns, widths, strict=True)
        )
        caption = text(headings.lstrip(), "dim")
        listed = scrolled(view.title, rows, view.selected, width, height - len(details), caption)
        return [*listed, *details]

    def _details(self, view: Grid, width: int, height: int) -> list[Row]:
        """They have the rows that the list leaves, and two even if it must scroll."""
        spare = height - 1 - len(view.rows)
        room = max(spare, min(2, height - 4), 0)
        details = [indented(self.phrase(line)) for line in view.details]
        wrapped = [row for line in details for row in wrap(line, width, 3)]
        if len(wrapped) < spare:
            return [(), *wrapped]
        if len(wrapped) <= room:
            return wrapped
        shown, left_out = details[:room], len(details) - room
        if shown and left_out > 0:
            more = f"{left_out} more"
            mark = self.hint(Common.SHEET, more) or text(f" {more} ", "dim")
            shown[-1] = spread(shown[-1], mark, width)
        return shown
