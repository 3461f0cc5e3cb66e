"""The one kind of event: a value at a path, before and after.

Rules return a new table and the bus works out the changes. So a save opens without running a rule,
and undo is the same list read backwards.
"""

from collections.abc import Container, Iterable, Iterator
from typing import Any, NotRequired, TypeVar

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.house_changes import HOUSE, house_steps, with_step
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable

T = TypeVar("T", bound=BaseTable)

# Each entry carries its own roll and says what it opens, which keeps roll entries short.
DERIVED = ("last_roll", "open_since", "amendable")
_VALUES = "tracks"
"""The one mapping that is compared key by key: a holder's values. A key may be any text."""


@with_config(ConfigDict(extra="forbid"))
class Change(TypedDict):
    """With no `before` the value is new (in a list, inserted); with no `after` it is removed."""

    path: str
    before: NotRequired[object]
    after: NotRequired[object]


def diff(old: object, new: object, path: str = "") -> Iterator[Change]:
    if old is new:
        return
    if isinstance(old, Model) and isinstance(new, Model) and type(old) is type(new):
        for field, value in old.__dict__.items():
            other = new.__dict__[field]
            if value is not other and (path or field not in DERIVED):
                yield from diff(value, other, f"{path}.{field}" if path else field)
    elif isinstance(old, tuple) and isinstance(new, tuple):
        yield from _diff_items(old, new, path)
    elif isinstance(old, dict) and isinstance(new, dict) and path.rpartition(".")[2] == _VALUES:
        moved = (key for key in old | new if old.get(key) != new.get(key))
        yield from (_change(f"{path}.{key}", old.get(key), new.get(key)) for key in moved)
    elif isinstance(old, dict) and isinstance(new, dict) and path == HOUSE:
        yield from (_change(f"{HOUSE}.{n}", was, now) for n, was, now in house_steps(old, new))
    elif old != new:
        yield _change(path, old, new)


def _diff_items(old: tuple[object, ...], new: tuple[object, ...], path: str) -> Iterator[Change]:
    tail = 0
    for before, after in zip(reversed(old), reversed(new), strict=False):
        if before is not after and before != after:
            break
        tail += 1
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        if before is not after:
            yield from diff(before, after, f"{path}.{index}")
    for index in reversed(range(len(new), len(old))):
        yield _change(f"{path}.{index}", old[index], None)
    for index in range(len(old), len(new)):
        yield _change(f"{path}.{index}", None, new[index])


def _change(path: str, before: object, after: object) -> Change:
    change = Change(path=path)
    if before is not None:
        change["before"] = _stored(before)
    if after is not None:
        change["after"] = _stored(after)
    return change


def _stored(value: object) -> object:
    """The value as a save gives it back, so that a later change can reach inside it."""
    if isinstance(value, Model):
        return value.plain()
    if isinstance(value, dict):
        return {key: _stored(each) for key, each in value.items()}
    return [*map(_stored, value)] if isinstance(value, tuple) else value


def without(fields: Container[str], changes: Iterable[Change]) -> list[Change]:
    """The changes to any but those fields of the table."""
    return [change for change in changes if change["path"].partition(".")[0] not in fields]


def _steps(path: str) -> list[str]:
    steps = path.split(".")
    at = steps.index(_VALUES) + 1 if _VALUES in steps[:-1] else len(steps) - 1
    return [*steps[:at], ".".join(steps[at:])]


def is_of_holdings(change: Change) -> bool:
    """Whether it is to some holder's tracks or gear."""
    return not Holder.model_fields.keys().isdisjoint(_steps(change["path"]))


def by_field(changes: Iterable[Change]) -> list[Change]:
    """Sorted by the table's field, so that two lists of changes can be compared."""
    return sorted(changes, key=lambda change: change["path"].partition(".")[0])


def inverse(changes: Iterable[Change]) -> list[Change]:
    return [_change(c["path"], c.get("after"), c.get("before")) for c in reversed([*changes])]


def _thawed(value: Any) -> dict[str, Any] | list[Any]:
    return [*value] if isinstance(value, tuple) else dict(value)


def copied(value: Any) -> Any:
    """A deep copy of stored values. `deepcopy` fails on the time zones that rtoml makes."""
    if isinstance(value, dict):
        return {key: copied(item) for key, item in value.items()}
    return [*map(copied, value)] if isinstance(value, list) else value


def patch(state: dict[str, Any], changes: Iterable[Change]) -> None:
    """Apply changes to a table's fields: frozen, or as stored, with defaults left out.

    The changes come from a save, so nothing is known of them until the result is validated.
    """
    for change in changes:
        if change["path"].startswith(f"{HOUSE}."):
            place = int(change["path"].removeprefix(f"{HOUSE}."))
            was, now = (dict(copied(change.get(side, ()))) for side in ("before", "after"))
            state[HOUSE] = with_step(state.get(HOUSE) or {}, place, was, now)
            continue
        steps = _steps(change["path"])
        node: Any = state
        for depth, step in enumerate(steps[:-1], 1):
            key = int(step) if isinstance(node, list) else step
            if step == _VALUES:
                node[key] = dict(node.get(key, ()))
            elif isinstance(node, dict) and key not in node:
                node[key] = [] if steps[depth].isdigit() else {}
            elif not isinstance(node[key], dict | list):
                node[key] = _thawed(node[key])
            node = node[key]
        after = copied(change.get("after"))
        if after is None and steps[-2:-1] == [_VALUES]:
            node.pop(steps[-1], None)
        elif not isinstance(node, list):
            node[steps[-1]] = after
        elif after is None:
            del node[int(steps[-1])]
        elif "before" in change:
            node[int(steps[-1])] = after
        else:
            node.insert(int(steps[-1]), after)


def house_after(changes: Iterable[Change], house: dict[str, object]) -> dict[str, object]:
    """The house rules with those of these changes that are to them."""
    state = {HOUSE: house}
    patch(state, (change for change in changes if change["path"].partition(".")[0] == HOUSE))
    return state[HOUSE] or {}


def patched(table: T, changes: Iterable[Change]) -> T:
    """Only what lies on a change's path is built again, so the table's size hardly counts."""
    state = dict(table)
    try:
        patch(state, changes)
        return table.model_validate(state)
    except (LookupError, ValueError, TypeError, AttributeError):
        raise Refusal("That entry was edited in the save: correct the table by hand.") from None
