"""One entry of the log in full."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from apocrypha_tui.features.history.views.entry_details import EntryDetails, StateLine
from apocrypha_tui.features.history.views.log import NoDetails
from apocrypha_tui.frontends.tui.drawing.figures import heading, phrase_row, rule
from apocrypha_tui.frontends.tui.drawing.rows import Colour, Row, Run, fit, text, wrap
from apocrypha_tui.frontends.tui.widgets.reading import FullHeightView
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget

_LABELS = 9
_COLUMN = 38
"""The least width for a sheet that stands beside another."""


def _state_rows(lines: Sequence[StateLine], width: int, *, headed: bool) -> Iterator[Row]:
    for place, line in enumerate(lines):
        detail = headed and place > 0
        tone: Colour = "dim" if detail else "plain"
        mark = ("◆" if line.changed else "").ljust(4 if detail else 2)
        body = text(line.text, "resource" if line.changed else tone, bold=headed and not detail)
        yield from wrap((Run(mark, "resource"), *body), width, len(mark) + 2)


def _table_rows(details: EntryDetails, width: int) -> list[Row]:
    columns = 2 if width >= 2 * _COLUMN else 1
    each = width // columns
    blocks = [[*_state_rows(sheet, each - 1, headed=True)] for sheet in details.sheets]
    if details.pools:
        blocks.insert(0, [*_state_rows(details.pools, each - 1, headed=False)])
    rows: list[Row] = []
    for start in range(0, len(blocks), columns):
        if rows and columns > 1:
            rows.append(())
        for beside in zip_longest(*blocks[start : start + columns], fillvalue=()):
            rows.append(tuple(run for row in beside for run in fit(row, each)))
    return rows or [text("Nobody was at the table yet.", "dim")]


@lru_cache(maxsize=4)
def _detail_rows(details: EntryDetails, width: int) -> Sequence[Row]:
    headline = Run(details.headline, bold=True)
    if details.undone:
        headline = Run(details.headline, "dim", struck=True)
    rows: list[Row] = [*wrap((headline,), width), ()]
    for label, value in details.facts:
        words = phrase_row(value, line_breaks=True)
        rows += wrap((Run(f"{label} ".ljust(_LABELS), "dim"), *words), width, _LABELS)
    legend = (Run("◆", "resource"), Run(" changed", "dim")) if details.changes_table else ()
    rows += [(), rule(text("The table as it stood", "title"), legend, width)]
    return rows + _table_rows(details, width)


class EntryPane(FullHeightView[EntryDetails | NoDetails]):
    def draw(self, view: EntryDetails | NoDetails, width: int, height: int) -> Sequence[Row]:
        if isinstance(view, NoDetails):
            return wrap(phrase_row(view.words, line_breaks=True), width)
        return _detail_rows(view, width)


class PaneTitle(ViewWidget[str]):
    """The title line of a pane whose body scrolls."""

    def draw(self, view: str, width: int, height: int) -> Sequence[Row]:
        return [heading(view, width)]
