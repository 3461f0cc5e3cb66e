"""Colours for each role: candlelight on ink, ink on vellum, or the terminal's own sixteen."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import dist

from rich.color import Color
from rich.style import Style

from apocrypha_tui.engine.refusal import Refusal

_ALL = 1 << 24
_NAMES = "paper ink dim line title hope fear good mixed miss bad triumph disaster bar sel"
_PALETTES = {
    "dark": "#14121c #e6dfd1 #9a93ab #4a4360 #e0b872 #f5c95c #bd93f9 "
    "#7fd69b #f0a860 #7fb8e6 #f27d88 #ffe08a #ff5f87 #262138 #332b4d",
    "light": "#f7f1e3 #2b2433 #6b6275 #bfb39b #7d4312 #8f5f00 #6a35b8 "
    "#1d6b3f #9c4a00 #1f5f96 #b0202f #7a5c00 #9c0f45 #e8dcc0 #ecd9a8",
    # Backgrounds merge and dim text vanishes in 16 colours, so nothing to be read uses either.
    "terminal": "default default default default default yellow magenta "
    "green yellow cyan red green red default default",
}
_SAME_INK = {"key": "title", "edge": "title", "faded": "line"}
_ASCII = str.maketrans(
    "─│├╭╮╰╯●○■□◆◇█░▸◂…·→←↑↓⏎×✓—“”▁▂▃▄▅▆▇┊▀", '-|+++++#.#.#.#.><~|><^v<x+-""__--==#:#'
)


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    colours: int = _ALL
    """What the terminal can show: 0 for NO_COLOR, 16, 256, or all."""
    ascii: bool = False

    @property
    def palette(self) -> str:
        return self.theme if self.colours > 16 else "terminal"

    def with_next_theme(self) -> "Look":
        if self.colours <= 16:
            raise Refusal("Themes need 256 colours, and this terminal reports fewer: check TERM.")
        themes = [*_PALETTES] * 2
        return replace(self, theme=themes[themes.index(self.theme) + 1])

    def style(self, role: str) -> Style:
        return _style(self.palette, self.colours, role)

    def glyphs(self, words: str) -> str:
        return words.translate(_ASCII) if self.ascii else words


def colours_of(color_system: str | None, no_color: bool = False) -> int:
    """From Rich's name for a terminal's colour system."""
    return 0 if no_color else {"256": 256, "truecolor": _ALL}.get(color_system or "", 16)


@lru_cache(maxsize=64)
def _nearest_of_256(colour: str) -> str:
    """Rich's own choice keeps the hue at any cost, and turns a dusky bar bright magenta."""
    wanted = Color.parse(colour).get_truecolor()
    nearest = min(range(16, 256), key=lambda n: dist(wanted, Color.from_ansi(n).get_truecolor()))
    return f"color({nearest})"


@lru_cache(maxsize=1024)
def _style(palette: str, colours: int, role: str) -> Style:
    colour = dict(zip(_NAMES.split(), _PALETTES[palette].split(), strict=True))
    plain = palette == "terminal"
    names = role.split()
    ink, paper = colour["ink"], colour["paper"]
    for name in names:
        if name in ("bar", "sel"):
            paper = colour[name]
        else:
            ink = colour.get(_SAME_INK.get(name, name), ink)
    if plain and "edge" in names:
        ink = colour["hope"]
    banded = plain and ("bar" in names or "sel" in names)
    if banded or not colours:
        ink = colour["ink"]
    flipped = banded != ("cursor" in names) or "badge" in names
    if flipped and not plain:
        ink, paper = paper, ink
    if colours == 256 and not plain:
        ink, paper = _nearest_of_256(ink), _nearest_of_256(paper)
    return Style(
        color=ink,
        bgcolor=paper,
        bold=any(name in names for name in ("bold", "title", "key", "badge")) or None,
        dim=(plain and "faded" in names) or None,
        italic="told" in names or None,
        strike="struck" in names or None,
        reverse=(flipped and plain) or None,
    )
