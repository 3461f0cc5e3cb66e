"""The headings and paragraphs of a page, laid out in rows."""

import re
from collections.abc import Sequence

from textual.geometry import Size

from apocrypha_tui.frontends.tui.drawing import phrase_row, rule
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.rows import Row, Run, clickable, fit, text, width_of, wrap
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget
from apocrypha_tui.ui.dialogs import Heading, Paragraph

TextBlock = Heading | Paragraph
_INDENT = 2


def search_pattern(query: str) -> re.Pattern[str] | None:
    """What to mark in a page. Its one group is the whole match."""
    words = query.split()
    return re.compile(f"({'|'.join(map(re.escape, words))})", re.IGNORECASE) if words else None


def _marked(row: Row, pattern: re.Pattern[str]) -> Row:
    return tuple(
        Run(part, "title", band="badge") if place % 2 else run.with_text(part)
        for run in row
        for place, part in enumerate(pattern.split(run.text))
        if part
    )


def _term_widths(terms: Sequence[Row], most: int) -> list[int]:
    """Paragraphs that follow one another share a column, as wide as their widest term."""
    widths: list[int] = []
    start = 0
    for end, term in enumerate([*terms, ()]):
        if not term:
            widest = max((width_of(each) + 1 for each in terms[start:end]), default=0)
            widths += [min(widest, most)] * (end - start) + [0]
            start = end + 1
    return widths[:-1]


def _paragraph_rows(term: Row, words: Row, indent: int, column: int, width: int) -> list[Row]:
    """A term that is too wide for its column has a row to itself."""
    margin = text(" " * indent)
    rows: list[Row] = []
    if term and width_of(term) >= column:
        rows += [margin + row for row in wrap(term, width - indent)]
        term = ()
    for row in wrap(words, width - indent - column):
        rows.append(margin + fit(term, column) + row)
        term = ()
    return rows


def lay_out(blocks: Sequence[TextBlock], keymap: Keymap, width: int) -> list[Row]:
    terms = [phrase_row(b.term, keymap) if isinstance(b, Paragraph) else () for b in blocks]
    rows: list[Row] = []
    for block, term, column in zip(blocks, terms, _term_widths(terms, width // 3), strict=True):
        if isinstance(block, Heading):
            rows.append(rule(text(block.title, "title"), text(block.caption, "dim"), width))
        else:
            words = clickable(phrase_row(block.text, keymap, line_breaks=True), None)
            rows += _paragraph_rows(term, words, block.indent * _INDENT, column, width)
    return rows


class PageText(RowsWidget):
    """It is as high as its text, and only the rows in view are painted."""

    def __init__(self) -> None:
        super().__init__()
        self._blocks: Sequence[TextBlock] = ()
        self._query = ""
        self._laid_out: dict[int, list[Row]] = {}

    def show(self, blocks: Sequence[TextBlock], query: str) -> None:
        if (blocks, query) != (self._blocks, self._query):
            self._blocks, self._query, self._laid_out = blocks, query, {}
            if self.is_mounted:
                self.redraw()
                self.refresh(layout=True)

    def _rows_at(self, width: int) -> list[Row]:
        if width not in self._laid_out:
            rows = lay_out(self._blocks, self.app.keymap, width)
            if pattern := search_pattern(self._query):
                rows = [_marked(row, pattern) for row in rows]
            self._laid_out[width] = rows
        return self._laid_out[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows_at(width))

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        return self._rows_at(width)
