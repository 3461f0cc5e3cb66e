"""The part of a page that scrolls."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.containers import VerticalScroll
from textual.widget import Widget

from apocrypha_tui.application.dialogs import Block, MarkdownText, Paragraph
from apocrypha_tui.application.phrases import phrase
from apocrypha_tui.engine.text import clean
from apocrypha_tui.frontends.tui.dialogs.page_text import PageText, TextBlock, search_pattern

if TYPE_CHECKING:
    from apocrypha_tui.frontends.tui.dialogs.rendered_markdown import RenderedMarkdown

MOST_MARKDOWN_LINES = 200
"""Textual makes widgets of each line or paragraph. Beyond this a page shows it as written."""


def _parts(blocks: Sequence[Block]) -> list[MarkdownText | list[TextBlock]]:
    """The Markdown to render, and the runs of other blocks between."""
    parts: list[MarkdownText | list[TextBlock]] = []
    lines_left = MOST_MARKDOWN_LINES
    for block in blocks:
        if isinstance(block, MarkdownText):
            lines = sum(1 for line in block.source.splitlines() if line)
            if lines <= lines_left:
                lines_left -= lines
                parts.append(block)
                continue
            block = Paragraph(phrase(clean(block.source)))
        if parts and isinstance(parts[-1], list):
            parts[-1].append(block)
        else:
            parts.append([block])
    return parts


class PageBody(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Its widgets are kept and hidden while a search leaves them out, so typing stays quick."""

    def __init__(self) -> None:
        super().__init__()
        self._texts: list[PageText] = []
        self._prose: dict[MarkdownText, list[RenderedMarkdown]] = {}

    async def show(self, blocks: Sequence[Block], query: str) -> None:
        wanted: list[Widget] = []
        texts = iter([*self._texts])
        prose: list[RenderedMarkdown] = []
        for part in _parts(blocks):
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
