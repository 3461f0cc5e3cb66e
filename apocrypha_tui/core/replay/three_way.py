"""Making, on another table, the changes of an entry that records no command."""

from collections.abc import Callable
from typing import TypeVar

from apocrypha_tui.core.changes import DERIVED
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable

_OURS = (*DERIVED, "session", "requests", "next_id")
_T = TypeVar("_T", bound=BaseTable)
_BOTH = "The other side has changed the same thing."


def merged_table(
    before: _T,
    after: _T,
    ours: _T,
    our_id: Callable[[int], int],
    *,
    overwrite: bool = False,
) -> _T:
    """`ours`, changed as `before` became `after`.

    Where `ours` has changed too it is refused, unless it is to `overwrite` that.
    """
    was, now, fields = dict(before), dict(after), dict(ours)
    for name in fields.keys() - {*_OURS, *ours.sheet_lists}:
        fields[name] = _merged(was[name], now[name], fields[name], overwrite)
    added = max(after.next_id - before.next_id, 0)
    fields["next_id"] = ours.next_id + added

    def id_here(theirs: int) -> int:
        return (
            ours.next_id + theirs - before.next_id if theirs >= before.next_id else our_id(theirs)
        )

    for name in ours.sheet_lists:
        old, new = (
            tuple(sheet.model_copy(update={"id": id_here(sheet.id)}) for sheet in side[name])
            for side in (was, now)
        )
        for sheet in new:
            if sheet.id >= ours.next_id:
                require_unused(sheet.name, "someone", fields[name])
        fields[name] = _merged(old, new, fields[name], overwrite)
    return ours.model_validate(fields)


def _merged(was: object, now: object, ours: object, overwrite: bool) -> object:
    if was == now:
        return ours
    if was == ours:
        return now
    if isinstance(was, Model) and isinstance(now, Model) and isinstance(ours, Model):
        old, new = dict(was), dict(now)
        fields = {k: _merged(old[k], new[k], value, overwrite) for k, value in ours}
        return ours.model_validate(fields)
    if isinstance(was, tuple) and isinstance(now, tuple) and isinstance(ours, tuple):
        first, second, own = _by_id(was), _by_id(now), _by_id(ours)
        items = (_merged(first.get(k), second.get(k), own.get(k), overwrite) for k in own | second)
        return tuple(item for item in items if item is not None)
    if isinstance(was, dict) and isinstance(now, dict) and isinstance(ours, dict):
        values = {k: _merged(was.get(k), now.get(k), ours.get(k), overwrite) for k in ours | now}
        return {key: value for key, value in values.items() if value is not None}
    if overwrite:
        return now
    raise Refusal(_BOTH)


def _by_id(items: tuple[object, ...]) -> dict[object, object]:
    """What has no id is known by its place."""
    return {getattr(item, "id", place): item for place, item in enumerate(items)}
