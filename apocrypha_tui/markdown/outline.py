"""A hand-typed Markdown file as a flat list of lines, each with what the parser made of it.

The game's files give meaning to single lines, and people nest and space those as they please.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Literal

from apocrypha_tui.markdown.enclosed import region_mark
from apocrypha_tui.markdown.fault import Fault
from apocrypha_tui.markdown.labels import BREAK_TAG, CALLOUT
from apocrypha_tui.markdown.parser import is_underlined_title, new_parser, parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--.*?(?:-->|(?P<unclosed>\Z))", re.DOTALL)
_TYPED_BULLET = re.compile(r"[-*+•◦▪‣·–—]\s+|•|-(?=\*\*|[^\W\d])")
_NOT_PROSE = {"html_block", "html_inline", "definition"}
VERBATIM = "text"
"""The info string of a fence that holds prose which is not to be read as Markdown."""


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    source: str
    """As typed. For a heading, what follows its marks."""
    kind: Literal["text", "heading", "row", "code"] = "text"
    text: str = ""
    """Without its markup."""
    level: int = 0
    """A heading's level, or the number of lists that the line is inside."""
    bold: str = ""
    """The bold words that it starts with."""
    italic: bool = False
    bullet: bool = False
    wraps: bool = False
    """It carries on the paragraph or table of the line before."""
    gap: bool = False
    """A blank line or a rule comes before it."""
    cells: tuple[str, ...] = ()
    quote_marks: str = ""
    """Those of the blank line before it, if that is inside a quote."""

    @property
    def is_verbatim(self) -> bool:
        return self.kind == "code" and bool(self.text)


Numbered = list[tuple[int, str]]
_WINDOW = 2_000
"""Lines that are parsed at a time, since tokens take a hundred times the room of their text."""


def _lenient() -> "MarkdownIt":
    return parser(html=True, lenient=True)


@cache
def _comment_finder() -> "MarkdownIt":
    """A comment may hold blank lines and headings, so it must be read as a block of HTML."""
    return new_parser(html=True, lenient=True).enable("html_block").disable("table")


def is_plain_under(text: str, level: int) -> bool:
    """Whether other programs would show all of a text, and under a heading of this level."""
    blocks = parser(html=True).parse(text)
    return not any(
        token.type in _NOT_PROSE or (token.type == "heading_open" and int(token.tag[1]) <= level)
        for block in blocks
        for token in (block, *(block.children or ()))
    )


def _parsed(reader: "MarkdownIt", lines: Sequence[str]) -> Iterator[tuple[int, int, list["Token"]]]:
    """Stretches of whole blocks or list items: where each starts and ends, and its tokens."""
    start, size = 0, _WINDOW
    while start < len(lines):
        tokens = reader.parse("\n".join(lines[start : start + size]) + "\n", {"titled": not start})
        if start + size >= len(lines):
            yield start, len(lines), tokens
            return
        # The last block may go on past the window, so it is parsed again with the next.
        last, line = 0, 0
        for place, token in enumerate(tokens):
            if (
                token.map
                and token.level == (token.type == "list_item_open")
                and token.map[0] > line
            ):
                last, line = place, token.map[0]
        if line:
            yield start, start + line, tokens[:last]
        start, size = start + line, _WINDOW if line else 2 * size


def without_comments(text: str) -> Numbered:
    """The file's lines with their numbers. A line that held only a comment is left out.

    A comment such as `<!-- gm-only -->` stays, since it marks what follows as secret.
    """
    lines = text.split("\n")
    gone: set[int] = set()
    for start, _, tokens in _parsed(_comment_finder(), [*lines]) if "<!--" in text else ():
        for token in tokens:
            inline = (c for c in token.children or () if c.type == "html_inline")
            block = token.type == "html_block"
            if token.map and (block or any(c.content.startswith("<!--") for c in inline)):
                gone |= _cut_comments(lines, start + token.map[0], start + token.map[1])
    return [(place + 1, line) for place, line in enumerate(lines) if place not in gone]


def _cut_comments(lines: list[str], start: int, end: int) -> set[int]:
    def cut(comment: re.Match[str]) -> str:
        if comment["unclosed"] is not None:
            line = start + comment.string.count("\n", 0, comment.start()) + 1
            raise Fault(line, "this comment is never closed. End it with -->.")
        return comment[0] if region_mark(comment[0]) else "\n" * comment[0].count("\n")

    typed = lines[start:end]
    whole = "\n".join(typed)
    lines[start:end] = _COMMENT.sub(cut, whole).split("\n")
    return {n for n, was in enumerate(typed, start) if was != lines[n] and not lines[n].strip()}


def outline(numbered: Numbered) -> list[Line]:
    lines: list[Line] = []
    ends = 0
    for start, end, tokens in _parsed(_lenient(), [line for _, line in numbered]):
        stretch = numbered[start:end]
        places = {number: place for place, (number, _) in enumerate(stretch, start)}
        for line in _lines(tokens, stretch):
            place = places[line.number]
            if lines and place > ends + 1:
                between = (text.rstrip() for _, text in numbered[ends + 1 : place])
                marks = min((text if not text.strip(" >") else "" for text in between), key=len)
                line = replace(line, gap=True, quote_marks=marks)
            lines.append(line)
            ends = place + line.source.count("\n")
    return lines


def _lines(tokens: Sequence["Token"], numbered: Numbered) -> Iterator[Line]:
    depth = callout_end = 0
    for place, token in enumerate(tokens):
        depth += token.nesting * token.type.startswith("list_item")
        start, end = _span(token)
        if token.type == "blockquote_open" and CALLOUT.search(numbered[start][1]):
            callout_end = max(callout_end, end)
        if token.type == "fence":
            yield _fence(token, numbered)
        elif token.type == "table_open":
            yield from _rows(tokens, place, numbered)
        elif token.markup.startswith("#") and token.nesting > 0 and start < callout_end:
            # It starts no section, and keeps its quote marks so that the callout stays whole.
            yield Line(*numbered[start], text=_plain(tokens[place + 1].children or ()))
        elif token.type == "heading_open" and _is_heading(token, tokens[place + 1], numbered):
            inline, level = tokens[place + 1], int(token.tag[1])
            number = numbered[_span(inline)[0]][0]
            yield Line(number, inline.content, "heading", _plain(inline.children or ()), level)
        elif token.type in ("heading_open", "paragraph_open"):
            bullet = place > 0 and tokens[place - 1].type == "list_item_open"
            yield from _paragraph(tokens[place + 1], numbered, depth, bullet=bullet)


def _span(token: "Token") -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start, end


def _is_heading(token: "Token", inline: "Token", numbered: Numbered) -> bool:
    underline = numbered[_span(token)[1] - 1][1].strip()
    return token.markup.startswith("#") or is_underlined_title(inline.content, underline)


def _fence(token: "Token", numbered: Numbered) -> Line:
    start, end = _span(token)
    number = numbered[start][0]
    if end - start < token.content.count("\n") + 2:
        raise Fault(number, f"this code block is never closed. End it with {token.markup}.")
    source = "\n".join(line for _, line in numbered[start:end])
    return Line(number, source, "code", token.content if token.info == VERBATIM else "")


def _rows(tokens: Sequence["Token"], place: int, numbered: Numbered) -> Iterator[Line]:
    head = row = _span(tokens[place])[0]
    cells: list[str] = []
    while (token := tokens[place]).type != "table_close":
        place += 1
        if token.type == "tr_open":
            row, cells = _span(token)[0], []
        elif token.type == "inline":
            cells.append(_plain(token.children or ()))
        elif token.type == "tr_close":
            # The head keeps its underline, so that a table kept as prose is still a table.
            source = "\n".join(line for _, line in numbered[row : row + 1 + (row == head)])
            yield Line(numbered[row][0], source, "row", wraps=row > head, cells=tuple(cells))


def _paragraph(inline: "Token", numbered: Numbered, depth: int, *, bullet: bool) -> Iterator[Line]:
    typed, start = inline.content.split("\n"), _span(inline)[0]
    pieces: list[list[Token]] = [[]]
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak"):
            pieces.append([])
        elif child.type != "text" or child.content:
            pieces[-1].append(child)
    if len(pieces) != len(typed):  # A code span or a tag runs over the end of a line.
        pieces = [_lenient().parseInline(line)[0].children or [] for line in typed]
    # The parser drops lines of nothing but non-breaking spaces from the start of a paragraph.
    start += next((n for n in range(_span(inline)[1] - start) if numbered[start + n][1].strip()), 0)
    leaning = 0
    for offset, piece in enumerate(pieces):
        number, source = numbered[start + offset]
        upright, leaning = _upright(piece, leaning)
        text, item = _plain(piece), bullet and not offset
        marked = None if item else _TYPED_BULLET.match(typed[offset].lstrip())
        if marked:
            text = text.removeprefix(marked[0].rstrip()).lstrip()
        # In a list that is indented by a tab, the parser runs the later items into the first.
        sibling = bullet and _indent(source) <= _indent(numbered[start][1])
        bold = _bold(piece)
        if source.strip():
            yield Line(
                number,
                source.rstrip(),
                text=text,
                level=depth + bool(marked and not sibling),
                bold=bold if text.startswith(bold) else "",
                italic=not upright,
                bullet=item or bool(marked),
                wraps=offset > 0 and not marked,
            )


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _upright(piece: Sequence["Token"], leaning: int) -> tuple[bool, int]:
    """Whether any of a line is outside italics, and how many italics are open at its end."""
    upright = False
    for token in piece:
        leaning += token.nesting * (token.tag == "em")
        upright |= bool(token.content.strip()) and not leaning
    return upright, leaning


def _bold(piece: Sequence["Token"]) -> str:
    types = [token.type for token in piece]
    if "strong_open" not in types or "strong_close" not in types:
        return ""
    return _plain(piece[types.index("strong_open") : types.index("strong_close")])


def _plain(tokens: Sequence["Token"]) -> str:
    return "".join(
        "\n"
        if token.type == "html_inline" and BREAK_TAG.fullmatch(token.content)
        else token.content
        for token in tokens
    ).strip()
