"""Colours for each role: candlelight on ink, ink on vellum, or the terminal's own sixteen."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rich.style import Style

from apocrypha_tui.engine.refusal import Refusal

_NAMES = "paper ink dim line title hope fear good mixed miss bad triumph disaster bar sel"
_PALETTES = {
    "dark": "#14121c #e6dfd1 #9a93ab #4a4360 #e0b872 #f5c95c #bd93f9 "
    "#7fd69b #f0a860 #7fb8e6 #f27d88 #ffe08a #ff5f87 #262138 #332b4d",
    "light": "#f7f1e3 #2b2433 #6b6275 #bfb39b #7d4312 #8f5f00 #6a35b8 "
    "#1d6b3f #9c4a00 #1f5f96 #b0202f #7a5c00 #9c0f45 #e8dcc0 #ecd9a8",
    # Backgrounds merge and dim text vanishes in 16 colours, so this uses neither.
    "terminal": "default default default default default yellow magenta "
    "green yellow cyan red green red default default",
}
_ASCII = str.maketrans(
    "─│├╭╮╰╯●○■□◆◇█░▸◂…·→←↑↓⏎×✓—“”▁▂▃▄▅▆▇┊▀", '-|+++++#.#.#.#.><~|><^v<x+-""__--==#:#'
)


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    colours: int = 256
    """What the terminal can show: 0 for NO_COLOR, 16, or 256 for that and more."""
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
        return _style(self.palette, bool(self.colours), role)

    def glyphs(self, words: str) -> str:
        return words.translate(_ASCII) if self.ascii else words


def colours_of(color_system: str | None, no_color: bool = False) -> int:
    """From Rich's name for a terminal's colour system."""
    return 0 if no_color else 256 if color_system in ("256", "truecolor") else 16


@lru_cache(maxsize=1024)
def _style(palette: str, coloured: bool, role: str) -> Style:
    colour = dict(zip(_NAMES.split(), _PALETTES[palette].split(), strict=True))
    plain = palette == "terminal"
    names = role.split()
    ink, paper = colour["ink"], colour["paper"]
    for name in names:
        if name in ("bar", "sel"):
            paper = colour[name]
        else:
            ink = colour.get({"key": "title", "edge": "title"}.get(name, name), ink)
    banded = plain and ("bar" in names or "sel" in names)
    if banded or not coloured:
        ink = colour["ink"]
    flipped = banded != ("cursor" in names) or "badge" in names
    if flipped and not plain:
        ink, paper = paper, ink
    return Style(
        color=ink,
        bgcolor=paper,
        bold=any(name in names for name in ("bold", "title", "key", "badge")) or None,
        italic="told" in names or None,
        strike="struck" in names or None,
        reverse=(flipped and plain) or None,
    )
