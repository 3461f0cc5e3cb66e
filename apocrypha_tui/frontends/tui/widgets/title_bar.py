"""The first row of a screen that covers the table."""

from collections.abc import Sequence

from apocrypha_tui.frontends.tui.rows import Row, banded, spread, text
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget


class TitleBar(ViewWidget[tuple[str, str]]):
    """A title, and a status at the right edge."""

    def draw(self, view: tuple[str, str], width: int, height: int) -> Sequence[Row]:
        title, status = view
        row = spread(text(f" {title}", "title"), text(f" {status} ", "dim"), width)
        return [banded(row, "bar")]
