"""A desk drawn straight onto a player's terminal.

A seat needs none of Textual's widgets, tasks or timers, and all seats share the GM's process. So
each is only a desk and the rows that it last sent.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from rich.style import Style

from apocrypha_tui.tui.app import changed_regions, segments_of
from apocrypha_tui.tui.cells import Row, cut
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.look import Look, colours_of

_SIXTEEN = re.compile(r"(xterm|screen|tmux|linux|ansi|dumb|vt\d+|.*-(16)?color)?")


class Display:
    def __init__(self, desk: Desk, terminal: Mapping[str, str]) -> None:
        """`terminal` is what the player's side says of itself: TERM, COLORTERM, NO_COLOR."""
        self.desk = desk
        self.rows: list[Row] = []
        self._drawn_as: tuple[Look, int, int] | None = None
        if terminal.get("COLORTERM") in ("truecolor", "24bit"):
            system = "truecolor"
        else:
            system = "standard" if _SIXTEEN.fullmatch(terminal.get("TERM", "")) else "256"
        desk.look = Look(colours=colours_of(system, bool(terminal.get("NO_COLOR"))))

    def forget(self) -> None:
        """Send every cell next time."""
        self._drawn_as = None

    def update(self, width: int, height: int) -> str:
        """What to send so that the terminal shows the desk. Nothing, if it already does."""
        look, old, self.rows = self.desk.look, self.rows, self.desk.frame(width, height)
        if self._drawn_as == (look, width, height):
            changed = changed_regions(old, self.rows, width)
            parts = [(r.x, r.y, cut(self.rows[r.y], r.x, r.right)) for r in changed]
        else:
            self._drawn_as = (look, width, height)
            parts = [(0, y, row) for y, row in enumerate(self.rows)]
        return "".join(f"\x1b[{y + 1};{x + 1}H{_written(row, look)}" for x, y, row in parts)


@lru_cache(maxsize=1024)
def _written(row: Row, look: Look) -> str:
    return "".join(_pen(style) + words for words, style, _ in segments_of(row, look))


@lru_cache(maxsize=1024)
def _pen(style: Style) -> str:
    # The look has already chosen colours that this terminal has.
    marks = {"1": style.bold, "3": style.italic, "7": style.reverse, "9": style.strike}
    codes = [code for code, on in marks.items() if on]
    for colour, is_ink in ((style.color, True), (style.bgcolor, False)):
        if colour and not colour.is_default:
            codes += colour.get_ansi_codes(foreground=is_ink)
    return f"\x1b[{';'.join(['0', *codes])}m"
