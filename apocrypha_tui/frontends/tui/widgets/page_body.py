"""The part of a page that scrolls: its headings and paragraphs as rows, and its Markdown."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.containers import VerticalScroll
from textual.widget import Widget

from apocrypha_tui.core.text import clean
from apocrypha_tui.frontends.tui.drawing.figures import heading, phrase_row
from apocrypha_tui.frontends.tui.drawing.rows import Row, Run, clickable, fit, text, width_of, wrap
from apocrypha_tui.frontends.tui.keymap import Keymap
from apocrypha_tui.frontends.tui.widgets.reading import FullHeightView
from apocrypha_tui.ui.dialogs import Block, Heading, MarkdownText, Paragraph
from apocrypha_tui.ui.phrases import phrase

if TYPE_CHECKING:
    from apocrypha_tui.frontends.tui.widgets.rendered_markdown import RenderedMarkdown


TextBlock = Heading | Paragraph
_INDENT = 2

MOST_RENDERED_ROWS = 400
"""Textual makes widgets of each paragraph and item. Beyond this, Markdown is shown as written."""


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
            rows.append(heading(block.title, width, block.caption))
        else:
            words = clickable(phrase_row(block.text, keymap, line_breaks=True), None)
            rows += _paragraph_rows(term, words, block.indent * _INDENT, column, width)
    return rows


class Searched(NamedTuple):
    blocks: Sequence[TextBlock]
    query: str


class PageText(FullHeightView[Searched]):
    """It is laid out once for each width, and only the rows in view are painted."""

    def __init__(self) -> None:
        super().__init__()
        self._laid_out: dict[int, list[Row]] = {}

    def show(self, view: Searched | None) -> None:
        if view != self.view:
            self._laid_out = {}
            super().show(view)

    def draw(self, view: Searched, width: int, height: int) -> Sequence[Row]:
        if width not in self._laid_out:
            rows = lay_out(view.blocks, self.app.keymap, width)
            if pattern := search_pattern(view.query):
                rows = [_marked(row, pattern) for row in rows]
            self._laid_out[width] = rows
        return self._laid_out[width]


def _rows_of(block: Block, width: int) -> int:
    """About how many rows a block takes."""
    if not isinstance(block, MarkdownText):
        return 1
    return sum(len(line) // width + 1 for line in block.source.splitlines())


def _parts(blocks: Sequence[Block], width: int, reach: int) -> list[MarkdownText | list[TextBlock]]:
    """The Markdown that begins within `reach` rows, and the runs of other blocks between."""
    parts: list[MarkdownText | list[TextBlock]] = []
    end = 0
    for block in blocks:
        start, end = end, end + _rows_of(block, width)
        if isinstance(block, MarkdownText):
            if start < reach and end <= MOST_RENDERED_ROWS:
                parts.append(block)
                continue
            block = Paragraph(phrase(clean(block.source) + "\n"))
        if parts and isinstance(parts[-1], list):
            parts[-1].append(block)
        else:
            parts.append([block])
    return parts


class PageBody(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Markdown is rendered only as it comes near the view, so that opening and typing are quick.

    What was rendered is kept, and hidden while a search leaves it out.
    """

    def __init__(self) -> None:
        super().__init__()
        self._texts: list[PageText] = []
        self._prose: dict[MarkdownText, list[RenderedMarkdown]] = {}
        self._blocks: Sequence[Block] = ()
        self._query = ""
        self._reach = 0

    async def show(self, blocks: Sequence[Block], query: str) -> None:
        if query != self._query:
            self._reach = 0
            self.scroll_home(animate=False, immediate=True)
        self._blocks, self._query = blocks, query
        self._reach = max(self._reach, self.app.size.height)
        await self._arrange_parts()

    async def clear(self) -> None:
        """Before it shows something else altogether."""
        self._texts, self._prose = [], {}
        await self.remove_children()
        self.scroll_home(animate=False, immediate=True)

    async def render_near_view(self) -> None:
        wanted = min(self.scroll_offset.y + 2 * self.app.size.height, MOST_RENDERED_ROWS)
        if wanted <= self._reach or not any(isinstance(b, MarkdownText) for b in self._blocks):
            return
        at_end = self.is_vertical_scroll_end
        self._reach = wanted + self.app.size.height // 2
        await self._arrange_parts()
        if at_end:
            self.scroll_end(animate=False)

    async def _arrange_parts(self) -> None:
        query, width = self._query, max(self.size.width or self.app.size.width, 1)
        wanted: list[Widget] = []
        texts = iter([*self._texts])
        prose: list[RenderedMarkdown] = []
        for part in _parts(self._blocks, width, self._reach):
            if isinstance(part, MarkdownText):
                prose.append(self._prose_for(part, prose))
                wanted.append(prose[-1])
            else:
                page_text = next(texts, None) or self._new_text()
                page_text.show(Searched(part, query))
                wanted.append(page_text)
        with self.app.batch_update():
            if not self.is_attached:
                return
            await self.mount_all([widget for widget in wanted if widget.parent is None])
            if wanted != [*self.displayed_children]:
                places = {widget: place for place, widget in enumerate(wanted)}
                for child in self.children:
                    child.display = child in places
                self.sort_children(key=lambda child: places.get(child, len(places)))
            for each in prose:
                each.mark(search_pattern(query))

    def _new_text(self) -> PageText:
        self._texts.append(PageText())
        return self._texts[-1]

    def _prose_for(
        self, markdown: MarkdownText, in_use: "Sequence[RenderedMarkdown]"
    ) -> "RenderedMarkdown":
        # Loaded on first use: most pages have no Markdown.
        from apocrypha_tui.frontends.tui.widgets.rendered_markdown import RenderedMarkdown

        made = self._prose.setdefault(markdown, [])
        if all(each in in_use for each in made):
            made.append(RenderedMarkdown(markdown.source))
        return next(each for each in made if each not in in_use)
