"""Rendered Markdown, in which what was written stays text and links lead nowhere."""

import re

from textual.content import Content
from textual.widgets import Markdown
from textual.widgets.markdown import MarkdownBlock

from apocrypha_tui.core.text import clean
from apocrypha_tui.markdown.terminal import terminal_parser


class RenderedMarkdown(Markdown):
    def __init__(self, source: str) -> None:
        super().__init__(clean(source), parser_factory=terminal_parser, open_links=False)
        self._unmarked: dict[MarkdownBlock, Content] = {}

    def mark(self, pattern: re.Pattern[str] | None) -> None:
        """Mark what a search has found, in place of any earlier marks."""
        for block in self.query(MarkdownBlock):
            content = self._unmarked.get(block, block.content)
            if not isinstance(content, Content):
                continue
            if pattern and pattern.search(content.plain):
                self._unmarked[block] = content
                block.update(content.highlight_regex(pattern, style="$tone-title bold reverse"))
            elif self._unmarked.pop(block, None):
                block.update(content)
