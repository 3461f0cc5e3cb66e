"""Keeping a reply short, however long the campaign is."""

from collections.abc import Iterable, Iterator

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten
from apocrypha_tui.ui.dialogs import Block, Heading, MarkdownText
from apocrypha_tui.ui.phrases import Phrase, plain_text

REPLY_LIMIT = 6_000
"""Characters."""
LINE_LIMIT = 400
_ROOM_FOR_PAGE_NUMBER = 60


def bounded(lines: Iterable[str], more: str, limit: int = REPLY_LIMIT) -> str:
    """As many lines as fit. If any are left out, `more` says how to see them."""
    kept: list[str] = []
    room = limit - len(more) - 3
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            return "\n".join([*kept, f"… {more}"])
        kept.append(line)
    return "\n".join(kept)


def paged(lines: Iterable[str], page: int, limit: int = REPLY_LIMIT) -> str:
    """One page of them. Nothing is cut, but a line that is longer than a page goes on overleaf."""
    size = room = limit - _ROOM_FOR_PAGE_NUMBER
    pages: list[list[str]] = [[]]
    for line in lines:
        for start in range(0, max(len(line), 1), size):
            piece = line[start : start + size]
            if len(piece) > room:
                pages.append([])
                room = size
            pages[-1].append(piece)
            room -= len(piece) + 1
    if page > len(pages):
        raise Refusal(f"There is no page {page}: the last is {len(pages)}.")
    go_on = f": call again with page {page + 1}" if page < len(pages) else ""
    number = [f"(Page {page} of {len(pages)}{go_on}.)"] if pages[1:] else []
    return "\n".join([*pages[page - 1], *number])


def entry_line(n: int, line: str, length: int) -> str:
    """An entry of the open session. If it is cut, it says how to read the rest."""
    rest = f' ("search_log" with entry "{n}" has all of it)' if len(line) > length else ""
    return f"{n}. {shorten(line, length)}{rest}"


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
