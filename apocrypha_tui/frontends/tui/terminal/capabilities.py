"""Finds what a terminal can show, and fits all that is drawn, by us or by Textual, to that."""

import os
import re
import sys
from collections.abc import Mapping
from functools import cache, lru_cache
from math import dist

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorSystem, ColorType
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

ALL_COLOURS = 1 << 24
_ASCII_FOR = {
    "-": "─━╍═—–▔▃▄",
    "|": "│┃╏║·▏▕▎▊▌▐",
    "+": "├┤┬┴┼╭╮╰╯┌┐└┘┏┓┗┛╔╗╚╝✓",
    "#": "●■◆█▀▇▉▋▍▗▖▝▘▛▜▙▟",
    ".": "○□◇░",
    "*": "•▪‣⭑◦",
    ">": "▸→▶",
    "<": "◂←⏎",
    "^": "↑▲",
    "v": "↓▼",
    "~": "…",
    "x": "×✗",
    '"': "“”",
    "_": "▁▂",
    "=": "▅▆≠",
    ":": "┊",
}
_TO_ASCII = {ord(glyph): plain for plain, glyphs in _ASCII_FOR.items() for glyph in glyphs}
_EMOJI_SELECTOR = "\ufe0f"
_LONE_EMOJI = re.compile("(?<!\u200d)(.)\ufe0f(?!\u200d)\u20e3?")
_DEFAULT = RichColor.default()

# ssh passes on TERM but not COLORTERM, and many modern terminals have a name that says nothing of
# colours. So it is the old ones that are listed.
_SIXTEEN = re.compile(
    r"(xterm|screen|tmux|linux|ansi|dumb|unknown|cygwin|putty|rxvt(-unicode)?|vt\d+|.*-(16)?color)?"
)


class TerminalFilter(LineFilter):
    """Reduces colours to a terminal's depth (0 is NO_COLOR), and glyphs to ASCII if asked."""

    def __init__(self, colours: int, ascii: bool) -> None:
        super().__init__()
        self.colours = colours
        self.ascii = ascii

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(self._glyphs(words), self._style(style), control)
            for words, style, control in segments
        ]

    def _glyphs(self, words: str) -> str:
        if _EMOJI_SELECTOR in words:
            words = _LONE_EMOJI.sub(_as_text, words)
        return words.translate(_TO_ASCII) if self.ascii else words

    def _style(self, style: Style | None) -> Style | None:
        if style is None or self.colours == ALL_COLOURS:
            return style
        return _reduced_style(style, self.colours)


def _as_text(emoji: re.Match[str]) -> str:
    """Terminals disagree on the width of a symbol such as ⚔ that is asked to be an emoji.

    The plain symbol and a space fill the cells that Textual counts, in all of them.
    """
    symbol = emoji[1]
    return symbol + " " * (cell_len(emoji[0]) - cell_len(symbol))


@lru_cache(maxsize=2048)
def _reduced_style(style: Style, colours: int) -> Style:
    reduced = style + Style.from_color(
        _reduced(style.color, colours), _reduced(style.bgcolor, colours)
    )
    # Without colour, only reverse video can show selected text or a cursor.
    if not colours and style.bgcolor and not style.bgcolor.is_default:
        return reduced + Style(reverse=True)
    return reduced


@lru_cache(maxsize=256)
def _reduced(colour: RichColor | None, colours: int) -> RichColor | None:
    if colour is None:
        return None
    if not colours:
        return _DEFAULT
    if colours < 256:
        return colour.downgrade(ColorSystem.STANDARD)
    if colour.type != ColorType.TRUECOLOR:
        return colour
    # Rich's own choice keeps the hue at any cost, and turns a dusky bar bright magenta.
    wanted = colour.get_truecolor()
    numbered = _numbered_colours()
    return RichColor.from_ansi(min(numbered, key=lambda number: dist(wanted, numbered[number])))


@cache
def _numbered_colours() -> dict[int, ColorTriplet]:
    """The first sixteen of the 256 are left out, as each terminal has its own."""
    return {number: RichColor.from_ansi(number).get_truecolor() for number in range(16, 256)}


def colours_of(variables: Mapping[str, str]) -> int:
    """From what a terminal's environment says of it."""
    if variables.get("NO_COLOR"):
        return 0
    if variables.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return ALL_COLOURS
    return 16 if _SIXTEEN.fullmatch(variables.get("TERM", "")) else 256


def local_colours() -> int:
    """Of this process's own terminal."""
    if sys.platform == "win32":
        # Its consoles have all colours, and set no variable to say so.
        return colours_of({"COLORTERM": "truecolor", **os.environ})
    return colours_of(os.environ)
