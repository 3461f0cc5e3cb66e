"""A hand-typed Markdown file as a flat list of lines, each with what the parser made of it.

The game's files give meaning to single lines, and people nest and space those as they please.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from apocrypha_tui.engine.text import TEXT_LIMIT
from apocrypha_tui.exchange.fault import Fault, too_long

_COMMENT = re.compile(r"<!--.*?(?:-->|(?P<unclosed>\Z))", re.DOTALL)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TYPED_BULLET = re.compile(r"[-*+•◦▪‣·–—]\s+|•|-(?=\*\*|[^\W\d])")
_TIGHT_HEADING = re.compile(r"(#{1,6})([^# \n].*)")
_LONGEST_LINE = 13 * TEXT_LIMIT
"""Room for a table's row of three texts, however much of them is escaped."""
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


def _tight_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`##Keywords` is a heading, as is one with a non-breaking space. `#tag` only as first line."""
    start = state.bMarks[line] + state.tShift[line]
    match = _TIGHT_HEADING.fullmatch(state.src, start, state.eMarks[line])
    if not match or (match[1] == "#" and state.tokens and not match[2][0].isspace()):
        return False
    if not silent:
        state.line = line + 1
        state.push("heading_open", f"h{len(match[1])}", 1).markup = match[1]
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = match[2].strip(), [line, line + 1], []
        state.push("heading_close", f"h{len(match[1])}", -1)
    return True


STRICT = MarkdownIt("commonmark", {"inline_definitions": True}).enable("table")
# Indented text is not code here, and a link stays as it was typed, address and all.
_AS_TYPED = ["code", "reference", "link", "image"]
# A stray tag does not swallow the lines after it.
_LENIENT = MarkdownIt("commonmark").enable("table").disable([*_AS_TYPED, "html_block"])
# Like any heading it ends a paragraph, and a table, which the parser ends as it does a quotation.
_LENIENT.block.ruler.after(
    "heading", "tight_heading", _tight_heading, {"alt": ["paragraph", "blockquote"]}
)
_COMMENTS = MarkdownIt("commonmark").disable(_AS_TYPED)

Numbered = list[tuple[int, str]]
_WINDOW = 2_000
"""Lines that are parsed at a time, since tokens take a hundred times the room of their text."""


def _parsed(parser: MarkdownIt, lines: Sequence[str]) -> Iterator[tuple[int, int, list[Token]]]:
    """Stretches of whole blocks or list items: where each starts and ends, and its tokens."""
    start, size = 0, _WINDOW
    while start < len(lines):
        tokens = parser.parse("\n".join(lines[start : start + size]) + "\n")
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
    """The file's lines with their numbers. A line that held only a comment is left out."""
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise too_long(lines.index(longest) + 1)
    gone: set[int] = set()
    for start, _, tokens in _parsed(_COMMENTS, [*lines]) if "<!--" in text else ():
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
        return "\n" * comment[0].count("\n")

    typed = lines[start:end]
    whole = "\n".join(typed)
    lines[start:end] = _COMMENT.sub(cut, whole).split("\n")
    return {n for n, was in enumerate(typed, start) if was != lines[n] and not lines[n].strip()}


def outline(numbered: Numbered) -> list[Line]:
    lines: list[Line] = []
    ends = 0
    for start, end, tokens in _parsed(_LENIENT, [line for _, line in numbered]):
        stretch = numbered[start:end]
        places = {number: place for place, (number, _) in enumerate(stretch, start)}
        for line in _lines(tokens, stretch):
            place = places[line.number]
            lines.append(replace(line, gap=True) if lines and place > ends + 1 else line)
            ends = place + line.source.count("\n")
    return lines


def _lines(tokens: Sequence[Token], numbered: Numbered) -> Iterator[Line]:
    depth = 0
    for place, token in enumerate(tokens):
        depth += token.nesting * token.type.startswith("list_item")
        if token.type == "fence":
            yield _fence(token, numbered)
        elif token.type == "table_open":
            yield from _rows(tokens, place, numbered)
        elif token.type == "heading_open" and _is_heading(token, tokens[place + 1], numbered):
            inline, level = tokens[place + 1], int(token.tag[1])
            number = numbered[_span(inline)[0]][0]
            yield Line(number, inline.content, "heading", _plain(inline.children or ()), level)
        elif token.type in ("heading_open", "paragraph_open"):
            bullet = place > 0 and tokens[place - 1].type == "list_item_open"
            yield from _paragraph(tokens[place + 1], numbered, depth, bullet=bullet)


def _span(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start, end


def _is_heading(token: Token, inline: Token, numbered: Numbered) -> bool:
    """A rule typed straight under a line makes a heading of it, which is seldom meant."""
    if token.markup.startswith("#"):
        return True
    words, underline = inline.content, numbered[_span(token)[1] - 1][1].strip()
    if "\n" in words or token.markup == "=":
        return "\n" not in words
    titled = ":" not in words and not words.endswith((*".!?*_",))
    return titled and (underline != "---" or words.endswith(")"))


def _fence(token: Token, numbered: Numbered) -> Line:
    start, end = _span(token)
    number = numbered[start][0]
    if end - start < token.content.count("\n") + 2:
        raise Fault(number, f"this code block is never closed. End it with {token.markup}.")
    source = "\n".join(line for _, line in numbered[start:end])
    return Line(number, source, "code", token.content if token.info == VERBATIM else "")


def _rows(tokens: Sequence[Token], place: int, numbered: Numbered) -> Iterator[Line]:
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


def _paragraph(inline: Token, numbered: Numbered, depth: int, *, bullet: bool) -> Iterator[Line]:
    typed, start = inline.content.split("\n"), _span(inline)[0]
    pieces: list[list[Token]] = [[]]
    for child in inline.children or ():
        if child.type in ("softbreak", "hardbreak"):
            pieces.append([])
        elif child.type != "text" or child.content:
            pieces[-1].append(child)
    if len(pieces) != len(typed):  # A code span or a tag runs over the end of a line.
        pieces = [_LENIENT.parseInline(line)[0].children or [] for line in typed]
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


def _upright(piece: Sequence[Token], leaning: int) -> tuple[bool, int]:
    """Whether any of a line is outside italics, and how many italics are open at its end."""
    upright = False
    for token in piece:
        leaning += token.nesting * (token.tag == "em")
        upright |= bool(token.content.strip()) and not leaning
    return upright, leaning


def _bold(piece: Sequence[Token]) -> str:
    types = [token.type for token in piece]
    if "strong_open" not in types or "strong_close" not in types:
        return ""
    return _plain(piece[types.index("strong_open") : types.index("strong_close")])


def _plain(tokens: Sequence[Token]) -> str:
    return "".join(
        "\n" if token.type == "html_inline" and _BREAK.fullmatch(token.content) else token.content
        for token in tokens
    ).strip()
