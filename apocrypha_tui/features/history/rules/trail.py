"""Following one entry's text from where its rule put it on the table, until it leaves again.

A scene's question, the source of deep stress and a call's stakes are such texts. They are followed
by their paths, so the same words in another place, or in the same place later, are left alone.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from apocrypha_tui.core.changes import Change, copied

Path = tuple[str, ...]
Places = dict[Path, str]
"""Where the text is on the table, with the whole value at each place."""
_NOT_PROSE = ("name", "stable_id", "status", "kind", "rewordings", "copies", "house", "last_roll")


def as_path(path: str) -> Path:
    return (*path.split("."),) if path else ()


def is_within(path: Path, outer: Path) -> bool:
    return path[: len(outer)] == outer


def prose_in(value: object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Each text in a stored value, with its path."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from prose_in(item, (*path, str(key)))
    elif isinstance(value, str) and not any(step in _NOT_PROSE for step in path):
        yield path, value


def with_text(value: object, path: Path, old: str, new: str) -> object:
    """A stored value with `new` at that path, if `old` is there."""
    if not path:
        return new if value == old else value
    value = copied(value)
    with suppress(LookupError, ValueError):
        if isinstance(value, list):
            value[int(path[0])] = with_text(value[int(path[0])], path[1:], old, new)
        elif isinstance(value, dict):
            value[path[0]] = with_text(value[path[0]], path[1:], old, new)
    return value


def follow(
    places: Places,
    changes: Sequence[Change],
    reworded: Callable[[str], str],
    is_new: Callable[[str], bool],
) -> tuple[Places, tuple[Change, ...]]:
    """The places after one entry's changes, and those changes with the text `reworded`.

    `is_new` tells whether a value that they write holds the text. So does one that they take from
    another place, since a list that is put in a new order is stored as removals and additions.
    """
    moved = {value for path, value in places.items() if _after_all(path, changes) is None}
    new_changes = []
    for change in changes:
        at, new = as_path(change["path"]), change.copy()
        for path, value in places.items():
            if is_within(path, at) and "before" in new:
                new["before"] = with_text(new["before"], path[len(at) :], value, reworded(value))
        places = {now: value for path, value in places.items() if (now := _after(path, change))}
        for path, value in prose_in(change.get("after"), at):
            if value in moved or is_new(value):
                new["after"] = with_text(new["after"], path[len(at) :], value, reworded(value))
                places[path] = value
        new_changes.append(new)
    return places, tuple(new_changes)


def _after_all(path: Path | None, changes: Sequence[Change]) -> Path | None:
    for change in changes:
        path = path and _after(path, change)
    return path


def _after(path: Path, change: Change) -> Path | None:
    """Where the value at that path is after a change. None if it is replaced or removed."""
    *outer, last = as_path(change["path"])
    depth = len(outer)
    if len(path) <= depth or not is_within(path, (*outer,)):
        return path
    if last.isdigit() and path[depth].isdigit():
        item = int(path[depth])
        if "before" not in change and int(last) <= item:
            return (*outer, str(item + 1), *path[depth + 1 :])
        if "after" not in change and int(last) < item:
            return (*outer, str(item - 1), *path[depth + 1 :])
    return None if path[depth] == last else path
