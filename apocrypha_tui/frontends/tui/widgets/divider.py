"""The line between two columns of panes."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.rows import Row, text
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget


class Divider(ViewWidget[frozenset[int]]):
    """Its view is the rows at which a title line on its right joins it."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(frozenset({0}))

    def draw(self, view: frozenset[int], width: int, height: int) -> Sequence[Row]:
        return [text("├" if y in view else "│", "line") for y in range(height)]
