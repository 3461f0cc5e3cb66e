"""The groups' tracks, the party's and the GM's, across the big screen."""

from collections.abc import Sequence

from rich.cells import cell_len

from apocrypha_tui.frontends.tui.drawing.figures import meter_marks
from apocrypha_tui.frontends.tui.drawing.meter_rows import brief, packed, state_badge
from apocrypha_tui.frontends.tui.drawing.rows import SPACE, Row, fit, joined, text, width_of
from apocrypha_tui.frontends.tui.widgets.rows_widget import ViewWidget
from apocrypha_tui.ui.views import GroupRow, Meter

_LONGEST_NAME = 18


def _with_marks(meter: Meter) -> Row:
    *label, figure = brief(meter)
    marks = (SPACE, *meter_marks(meter)) if meter.most else ()
    return (*label, *marks, figure)


def _tracks(group: GroupRow, width: int) -> Row:
    """With their marks, if all of them then fit."""
    states = state_badge(group.states, width // 3)
    for draw in (_with_marks, brief):
        rows, left_out = packed([*map(draw, group.meters)], width - width_of(states), 1)
        if not left_out:
            break
    return (*(rows[0] if rows else ()), *states)


class SharedTracks(ViewWidget[tuple[GroupRow, ...]]):
    """A row for each. Any that have no row are named in the last."""

    def wanted_height(self) -> int:
        return len(self._shown(self.view or ()))

    def draw(self, view: tuple[GroupRow, ...], width: int, height: int) -> Sequence[Row]:
        groups = self._shown(view)
        column = min(max((cell_len(group.name) for group in groups), default=0), _LONGEST_NAME)
        whole = len(groups) if len(groups) <= height else max(height - 1, 0)
        rows = [
            (
                SPACE,
                *fit(text(group.name, "title"), column),
                SPACE,
                *_tracks(group, width - column - 3),
            )
            for group in groups[:whole]
        ]
        others = [
            joined([text(group.name, "title"), *map(brief, group.meters[:1])], SPACE)
            + text(" …" if group.meters[1:] else "", "dim")
            for group in groups[whole:]
        ]
        return [*rows, *((SPACE, *row) for row in packed(others, width - 2, 1)[0])]

    @staticmethod
    def _shown(groups: Sequence[GroupRow]) -> list[GroupRow]:
        """The party has no row here for its gear alone."""
        return [group for group in groups if group.meters or group.id]
