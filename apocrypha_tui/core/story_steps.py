"""What each entry of a session's story leaves open to amendment."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.rolls import ROLL, Amendable, Roll


class StoryStep(NamedTuple):
    """An entry, and how things were left after it."""

    entry: Entry
    last_roll: Roll | None = None
    open_since: int | None = None
    """The roll or wound that nothing but asides has followed."""
    rolled_at: int = 0
    """The latest entry that threw or amended a roll."""
    amendable: tuple[Amendable, ...] = ()
    amendable_before: tuple[Amendable, ...] = ()
    """As it was before `open_since`, since an amendment may take a wound away again."""


@cache
def _no_entry() -> Entry:
    return Entry(n=0, at=datetime.min.replace(tzinfo=UTC), kind="opening", lines=("",))


def first_step(last_roll: Roll | None) -> StoryStep:
    """How things stand as a session opens."""
    return StoryStep(_no_entry(), last_roll)


def next_step(last: StoryStep, entry: Entry) -> StoryStep:
    since, amendable, before = last.open_since, last.amendable, last.amendable_before
    if entry.flow != "aside":
        since, before = entry.n if entry.flow == "opens" else None, amendable
    if entry.has(Trait.ENDS_SCENE):
        amendable = before = ()
    elif since and (entry.roll or entry.opens or (entry.amends and entry.waived != "all")):
        # Of several wounds that were dealt at once, amending one is no news for the others.
        same = {
            (a.who, a.what): a for a in amendable if a.since == since and a.who not in entry.who
        }
        opened = [
            same.get((o.who, o.what), Amendable(o.who, o.what, since, entry.n)) for o in entry.opens
        ]
        if entry.roll:
            opened.append(Amendable(entry.roll.who, ROLL, since, entry.n, entry.roll))
        amendable = _with(before if entry.amends else amendable, opened)
    if entry.roll:
        return StoryStep(entry, entry.roll, since, entry.n, amendable, before)
    return StoryStep(entry, last.last_roll, since, last.rolled_at, amendable, before)


def _with(old: Iterable[Amendable], new: list[Amendable]) -> tuple[Amendable, ...]:
    """Each character has one of each kind: their latest."""
    return tuple({(item.who, item.what): item for item in (*old, *new)}.values())
