"""Markdown as rows, laid out by Rich.

Textual's `Markdown` mounts a widget for each paragraph, which is too slow for a card that changes
with every key of a search, and its links cannot be reached from the keyboard.
"""

from collections.abc import Iterator
from functools import lru_cache
from io import StringIO

from rich.color import Color
from rich.console import Console
from rich.markdown import CodeBlock, Heading, Markdown, TextElement
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme

from apocrypha_tui.core.text import clean
from apocrypha_tui.frontends.tui.drawing.rows import Colour, Row, Run, plain
from apocrypha_tui.markdown.terminal import terminal_parser

_TONES: tuple[Colour, ...] = ("title", "dim", "line", "resource")
"""Rich knows only colours, so the colour with each of the first numbers stands for a tone."""
_NARROWEST = 12


def _ink(tone: Colour) -> Style:
    return Style(color=Color.from_ansi(_TONES.index(tone)))


_STYLES = {
    **{f"markdown.h{level}": _ink("title") for level in range(1, 7)},
    "markdown.block_quote": Style(italic=True),
    "markdown.code": _ink("resource"),
    "markdown.code_block": _ink("resource"),
    "markdown.hr": _ink("line"),
    "markdown.item.bullet": _ink("dim"),
    "markdown.item.number": _ink("dim"),
    "markdown.link_url": Style(),
    "markdown.list": Style(),
    "markdown.table.border": _ink("line"),
    "markdown.table.header": _ink("dim"),
}
_CONSOLE = Console(file=StringIO(), theme=Theme(_STYLES), legacy_windows=False, emoji=False)
_PARSER = terminal_parser().disable("image")


class _PlainBlock(TextElement):
    def __rich_console__(self, *_: object) -> Iterator[Text]:
        self.text.rstrip()
        yield self.text


class _LeftHeading(_PlainBlock, Heading):
    """Rich centres the first level."""


class _PlainCode(_PlainBlock, CodeBlock):
    """Rich would colour it by a theme of its own."""


class _Prose(Markdown):
    elements = {
        **Markdown.elements,
        "heading_open": _LeftHeading,
        "fence": _PlainCode,
        "code_block": _PlainCode,
    }

    def __init__(self, source: str) -> None:
        super().__init__("")
        self.parsed = _PARSER.parse(clean(source.expandtabs(4)))


def _run(segment: Segment) -> Run:
    style = segment.style or Style()
    number = style.color.number if style.color else None
    tone = _TONES[number] if number is not None and number < len(_TONES) else "plain"
    marks = bool(style.bold), bool(style.italic), bool(style.strike)
    return Run(segment.text, tone, *marks, target=style.link)


@lru_cache(maxsize=128)
def markdown_rows(source: str, width: int) -> tuple[Row, ...]:
    """The runs of a link have its address as their target."""
    options = _CONSOLE.options.update_width(max(width, _NARROWEST))
    rows: list[Row] = []
    for line in _CONSOLE.render_lines(_Prose(source), options, pad=False):
        row = tuple(map(_run, line))
        if plain(row).strip():
            rows.append(row)
        elif rows and rows[-1] and rows[-1][0].tone != "title":  # A heading sits on its text.
            rows.append(())
    return tuple(rows[:-1] if rows and not rows[-1] else rows)
