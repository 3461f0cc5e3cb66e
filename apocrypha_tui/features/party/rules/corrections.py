"""Correcting a sheet by hand, with a receipt of what differs."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import TypeVar

from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.holders import GearItem
from apocrypha_tui.core.model import CharacterId, Model, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable, Character, Part
from apocrypha_tui.features.table.rules.context import RuleContext
from apocrypha_tui.features.tracks.rules.definitions import redefining
from apocrypha_tui.features.tracks.rules.describing import value_changes

_PROSE = ("concept", "notes", "description", "origin", "applies", "excludes", "effect")
_M = TypeVar("_M", bound=Model)


def sheet_in(table: BaseTable, who: CharacterId) -> Character:
    for character in table.characters:
        if character.id == who:
            return character
    raise Refusal("That character is not in the campaign.")


class NothingChanges(Refusal):
    def __init__(self) -> None:
        super().__init__("Nothing would change: give a field and a new value for it.")
        self.brief = "Nothing would change."


def differences(old: _M, new: _M) -> list[str]:
    """Short values as before→after, and the names of the others. Refuses if nothing differs."""
    if not (found := [*_differences(old, new)]):
        raise NothingChanges
    return found


def _differences(old: Model, new: Model) -> Iterator[str]:
    for (field, before), (_, after) in zip(old, new, strict=True):
        if before == after or field == "stable_id":
            continue
        if isinstance(after, Model):
            yield from _differences(before, after)
        elif isinstance(after, bool):
            yield f"{'now' if after else 'no longer'} {field}"
        elif isinstance(after, int | str) and field not in _PROSE:
            yield f"{field.replace('_', ' ')} {before}→{after}"
        elif isinstance(after, tuple) and all(isinstance(item, Part) for item in before + after):
            yield from _part_differences(before, after)
        else:
            yield f"{field} rewritten"


def _part_differences(before: tuple[Part, ...], after: tuple[Part, ...]) -> Iterator[str]:
    old = {part.name: part for part in before}
    for part in after:
        was = old.pop(part.name, None)
        if was is None:
            yield f"{part.name} added"
        elif changed := ", ".join(_differences(was, part)):
            yield f"{part.name}: {changed}"
    yield from (f"{name} dropped" for name in old)


def correct_character(context: RuleContext, new: Character) -> None:
    """Put a corrected sheet in the place of the one with its id."""
    old = context.sheet(new.id)
    if new.name != old.name:
        require_unused(new.name, "a character", (c for c in context.characters if c.id != new.id))
    context.say(f"{old.name}'s sheet is corrected")
    untracked = replace(new, tracks=old.tracks, added_tracks=old.added_tracks, items=old.items)
    if untracked != old or new == old:
        for line in differences(old, untracked):
            context.say(line)
    for line in _gear_differences(old.items, new.items):
        context.say(line)
    for track in context.tracks.of_characters:
        for line in () if track.field or track.added else value_changes([track], old, new):
            context.tell(line, public=not track.hidden)
    before = context.tracks, context.table
    with redefining(context) if new.added_tracks != old.added_tracks else nullcontext():
        context.put(new)
    context.say_added_tracks(before, (context.tracks, context.table))


def _gear_differences(before: Sequence[GearItem], after: Sequence[GearItem]) -> Iterator[str]:
    old = {item.name: item for item in before}
    for item in after:
        was = old.pop(item.name, None)
        if was is None or was.count != item.count:
            yield f"{item.name} {was.count if was else 0}→{item.count}"
        elif was != item:
            yield f"{item.name} described anew"
    yield from (f"{item.name} {item.count}→0" for item in old.values())
