"""The part of a page that scrolls."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.containers import VerticalScroll
from textual.widget import Widget

from apocrypha_tui.core.text import clean
from apocrypha_tui.frontends.tui.dialogs.page_text import PageText, TextBlock, search_pattern
from apocrypha_tui.ui.dialogs import Block, MarkdownText, Paragraph
from apocrypha_tui.ui.phrases import phrase

if TYPE_CHECKING:
    from apocrypha_tui.frontends.tui.dialogs.rendered_markdown import RenderedMarkdown

MOST_RENDERED_ROWS = 400
"""Textual makes widgets of each paragraph and item. Beyond this, Markdown is shown as written."""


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
                page_text.show(part, query)
                wanted.append(page_text)
        with self.app.batch_update():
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
        from apocrypha_tui.frontends.tui.dialogs.rendered_markdown import RenderedMarkdown

        made = self._prose.setdefault(markdown, [])
        if all(each in in_use for each in made):
            made.append(RenderedMarkdown(markdown.source))
        return next(each for each in made if each not in in_use)
