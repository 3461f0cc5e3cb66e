"""The ids of a sheet's keywords, Aspects and the like, which only a campaign's own saves hold."""

from collections.abc import Iterator
from typing import TypeVar

from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import Json, Model, replace
from apocrypha_tui.core.table import Part
from apocrypha_tui.core.text import identity

_Sheet = TypeVar("_Sheet", bound=Model)


def part_lists(sheet: Model) -> Iterator[tuple[str, tuple[Part, ...]]]:
    """Each field that holds parts, with them."""
    for field, value in sheet:
        if isinstance(value, tuple) and value and isinstance(value[0], Part):
            yield field, value


def without_ids(sheet: _Sheet) -> _Sheet:
    """The sheet as it is outside its campaign, where each part is known by its name."""
    lists = {
        field: tuple(replace(part, stable_id="") for part in parts)
        for field, parts in part_lists(sheet)
        if any(part.stable_id for part in parts)
    }
    return sheet.model_copy(update=lists) if lists else sheet


def fields_without_ids(sheet: Model) -> Json:
    """Every field of a sheet but its own id and those of its parts, to be written as text."""
    fields = sheet.model_dump(mode="json", exclude={"id"}, exclude_none=True)
    for field in (*Holder.model_fields, "moves"):
        if not fields.get(field):
            fields.pop(field, None)
    # These are written without their defaults, of which TOML could not hold the empty ones.
    for field in fields.keys() & {"added_tracks", "items"}:
        fields[field] = [each.plain() for each in vars(sheet)[field]]
    for field, _ in part_lists(sheet):
        for part in fields[field]:
            del part["stable_id"]
    return fields


def with_ids_of(old: _Sheet, new: _Sheet, *, by_position: bool = False) -> _Sheet:
    """`new`, in which each part has the id of the part of `old` that has its name.

    With `by_position`, a part with a new name is the one that stood in its place, if that has gone.
    """
    new, known = without_ids(new), dict(part_lists(old))
    lists = {
        field: _matched(known[field], parts, by_position=by_position)
        for field, parts in part_lists(new)
        if field in known
    }
    return new.model_copy(update=lists)


def _matched(
    old: tuple[Part, ...], new: tuple[Part, ...], *, by_position: bool
) -> tuple[Part, ...]:
    by_name = {identity(part.name): part for part in old}
    new_names = {identity(part.name) for part in new}
    matched: list[Part] = []
    for place, part in enumerate(new):
        was = by_name.get(identity(part.name))
        if by_position and was is None and old[place:]:
            was = None if identity(old[place].name) in new_names else old[place]
        if was is None:
            matched.append(part.among((*old, *matched)))
        else:
            matched.append(replace(part, stable_id=was.renamed(part.name).stable_id))
    return tuple(matched)
