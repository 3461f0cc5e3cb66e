"""Keeping a reply short, however long the campaign is."""

from collections.abc import Iterable, Iterator

from apocrypha_tui.core.text import shorten
from apocrypha_tui.ui.dialogs import Block, Heading, MarkdownText
from apocrypha_tui.ui.phrases import Phrase, plain_text

REPLY_LIMIT = 6_000
"""Characters."""
LINE_LIMIT = 400


def bounded(lines: Iterable[str], more: str, limit: int = REPLY_LIMIT) -> str:
    """As many lines as fit. If any are left out, `more` says how to see them."""
    kept: list[str] = []
    room = limit - len(more) - 3
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            return "\n".join([*kept, f"… {more}"])
        kept.append(line)
    return "\n".join(kept)


def short_lines(lines: Iterable[str], length: int = LINE_LIMIT) -> Iterator[str]:
    return (shorten(line, length) for line in lines)


def block_lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Heading):
            yield f"{block.title}: {block.caption}".strip()
        elif isinstance(block, MarkdownText):
            yield from block.source.splitlines()
        elif words := _words(block.term, block.text):
            yield "  " * (block.indent + 1) + words


def _words(*phrases: Phrase) -> str:
    return " ".join(" ".join(map(plain_text, phrases)).split())
