"""The rows of the groups, and of the party's and the GM's own tracks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from apocrypha_tui.core.model import PartId
from apocrypha_tui.core.text import counted
from apocrypha_tui.frontends.tui.drawing.meter_rows import (
    brief,
    label_column,
    meter_row,
    packed,
    state_badge,
)
from apocrypha_tui.frontends.tui.drawing.rows import (
    SPACE,
    Row,
    Run,
    clickable,
    shortened,
    spread,
    text,
    width_of,
)
from apocrypha_tui.ui.views import GroupRow, Meter

_INDENT = Run("   ")
_MOST_ROWS_EACH = 5
"""A layout is asked for no more, so that a group with many tracks leaves room for the rest."""


@dataclass(frozen=True)
class GroupTarget:
    """A group that can be clicked. Without an id, it is the party's and the GM's things."""

    id: PartId | None


def wanted_rows(groups: Sequence[GroupRow]) -> int:
    """With a row for each name and each track."""
    return sum(min(_whole_rows(group), _MOST_ROWS_EACH) for group in groups)


def _whole_rows(group: GroupRow) -> int:
    """One plain count has no marks to draw, so it stays beside the name."""
    meters = group.meters
    return 1 if len(meters) == 1 and meters[0].most is None else 1 + len(meters)


@lru_cache(maxsize=16)
def group_rows(groups: tuple[GroupRow, ...], width: int, height: int) -> tuple[Row, ...]:
    """Each has a row at least. Others go first to show every track, then to draw the marks."""
    shares = [1] * len(groups)
    spare = height - len(groups)
    for place, group in enumerate(groups):
        fair = -(-max(spare, 0) // (len(groups) - place))
        shares[place] += (more := min(_rows_to_show_all(group, width) - 1, fair))
        spare -= more
    for place, group in enumerate(groups):
        if (more := max(_whole_rows(group) - shares[place], 0)) > spare:
            break
        shares[place] += more
        spare -= more
    column = label_column(meter for group in groups for meter in group.meters)
    return tuple(
        clickable(row, GroupTarget(group.id))
        for group, share in zip(groups, shares, strict=True)
        for row in _rows(group, column, width, share)
    )


def _name(group: GroupRow, width: int) -> Row:
    states = shortened(state_badge(group.states, width // 3), width // 2)
    name = shortened(text(group.name), max(width - width_of(states) - 3, 4))
    return (Run(" = ", "dim"), *name, *states)


def _gear(group: GroupRow) -> Row:
    return text(counted(group.items, "item"), "dim") if group.items else ()


def _beside_name(group: GroupRow, width: int) -> tuple[Row, int]:
    """The group on one row, and how many tracks that leaves out."""
    name = _name(group, width * 3 // 5)
    pieces, room = [*map(brief, group.meters)], width - width_of(name) - 2
    rows, left = packed([*pieces, _gear(group)] if group.items else pieces, room, 1)
    if left and pieces:
        rows, left = packed(pieces, room, 1)
    return spread(name, (*(rows[0] if rows else ()), SPACE), width), left


def _under_name(meters: Sequence[Meter], width: int, height: int) -> tuple[list[Row], int]:
    return packed([*map(brief, meters)], width - width_of((_INDENT, SPACE)), height)


def _rows_to_show_all(group: GroupRow, width: int) -> int:
    if not _beside_name(group, width)[1]:
        return 1
    return 1 + len(_under_name(group.meters, width, len(group.meters))[0])


def _rows(group: GroupRow, column: int, width: int, height: int) -> list[Row]:
    if height == 1:
        return [_beside_name(group, width)[0]]
    beside = _gear(group)
    if height > len(group.meters):
        room = width - width_of((_INDENT, SPACE))
        tracks = [meter_row(meter, column, room) for meter in group.meters]
    else:
        tracks, left = _under_name(group.meters, width, height - 1)
        first = brief(group.meters[0])
        if left and width_of(_name(group, width) + first) + 2 <= width:
            beside, (tracks, _) = first, _under_name(group.meters[1:], width, height - 1)
    beside = (SPACE, *beside, SPACE)
    title = spread(_name(group, width - width_of(beside)), beside, width)
    return [title, *((_INDENT, *row) for row in tracks)]
