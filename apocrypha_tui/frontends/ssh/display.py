"""A desk drawn straight onto a player's terminal.

A seat needs none of Textual's widgets, tasks or timers, and all seats share the GM's process. So
each is only a desk and the rows that it last sent.
"""

import re
from collections.abc import Mapping

from apocrypha_tui.tui.cells import Row
from apocrypha_tui.tui.desk import Desk
from apocrypha_tui.tui.look import Look, colours_of
from apocrypha_tui.tui.strokes import strokes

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
        drawn_as, self._drawn_as = self._drawn_as, (look, width, height)
        return strokes(old if drawn_as == self._drawn_as else (), self.rows, look)
