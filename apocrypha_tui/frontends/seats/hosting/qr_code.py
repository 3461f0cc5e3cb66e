"""A link as a QR code that a phone can scan from the terminal."""

from functools import lru_cache
from itertools import zip_longest

import segno
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.geometry import Region, Size
from textual.strip import Strip

from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.widgets.rows_widget import FittedWidget

QUIET_ZONE = 4


@lru_cache(maxsize=8)
def _modules(link: str) -> list[list[int]]:
    return [[*row] for row in segno.make_qr(link).matrix_iter(border=QUIET_ZONE)]


def size_of(link: str, ascii: bool) -> Size:
    """A cell is twice as high as it is wide. It holds two modules, or without `▄` half of one."""
    side = len(_modules(link))
    return Size(side * 2, side) if ascii else Size(side, (side + 1) // 2)


@lru_cache(maxsize=8)
def _strips(link: str, ascii: bool, colours: int) -> list[Strip]:
    # A terminal's own black and white can be any colour, but 16 and 231 are fixed.
    shades = ("color(231)", "color(16)") if colours > 16 else ("bright_white", "black")

    def cell(upper: int, lower: int) -> Segment:
        # A background fills its cell, where a block leaves a gap between lines in many fonts.
        style = Style(color=shades[bool(lower)], bgcolor=shades[bool(upper)])
        return Segment("  " if ascii else " " if upper == lower else "▄", style)

    modules = _modules(link)
    uppers, lowers = (modules, modules) if ascii else (modules[::2], modules[1::2])
    rows = zip_longest(uppers, lowers, fillvalue=[0] * len(modules))
    return [Strip(map(cell, upper, lower)).simplify() for upper, lower in rows]


class QrCode(FittedWidget):
    """Black on white in every theme, and even with NO_COLOR: it is for a camera to read."""

    app = getters.app(BaseApp)
    ALLOW_SELECT = False
    _link = ""

    def show(self, link: str) -> None:
        """With no link, it takes no room."""
        self.display = bool(link)
        if link:
            self.styles.width, self.styles.height = size_of(link, self.app.ascii)
        if link != self._link:
            self._link = link
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own would pass them through the app's colour filter."""
        strips = _strips(self._link, self.app.ascii, self.app.colours)
        blank = Strip.blank(crop.width)
        return [
            strips[y].crop_extend(crop.x, crop.right, None) if y < len(strips) else blank
            for y in crop.line_range
        ]
