"""The row of the log's filters."""

from collections.abc import Sequence
from typing import NamedTuple

from apocrypha_tui.frontends.tui.drawing.rows import Row, Run, badge, clickable, shortened, text
from apocrypha_tui.frontends.tui.widgets.reading import BindingTarget, KeyHint
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget


class Filters(NamedTuple):
    values: tuple[tuple[KeyHint, str], ...]
    """Each filter, and what it is set to."""
    keys_work: bool


class FilterBar(ViewWidget[Filters]):
    """Each filter with its key. One that is set shows its value in place of its name."""

    ALLOW_SELECT = False

    def draw(self, view: Filters, width: int, height: int) -> Sequence[Row]:
        row: Row = ()
        for hint, value in view.values:
            label = text(f"{hint.label} ", "dim")
            if value:
                label = shortened(badge(text(f" {value} "), "title"), max(width // 4, 15))
            key = Run(f" {hint.key} ", "title" if view.keys_work else "dim")
            row += clickable((key, *label), BindingTarget(hint.action))
        return [row]
