"""One session: its opening table, its entries as they were saved, and the story that they tell.

The two differ once an entry is undone, retracted, replaced or amended late. `entries` only ever
grows, and `story` is what would have been saved had nobody made a mistake.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime
from functools import cache
from typing import Generic, NamedTuple

from pydantic import ValidationError
from typing_extensions import TypeVar

from apocrypha_tui.core.changes import DERIVED, inverse, patch, patched, without
from apocrypha_tui.core.entry import Entry, Revision
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import MOVE, ROLL, Amendable, Roll
from apocrypha_tui.core.table import BaseTable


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
            if entry.roll.move and entry.waived != "all":
                opened.append(Amendable(entry.roll.who, MOVE, since, entry.n, entry.roll))
        amendable = _with(before if entry.amends else amendable, opened)
    if entry.roll:
        return StoryStep(entry, entry.roll, since, entry.n, amendable, before)
    return StoryStep(entry, last.last_roll, since, last.rolled_at, amendable, before)


def _with(old: Iterable[Amendable], new: list[Amendable]) -> tuple[Amendable, ...]:
    """Each character has one of each kind: their latest."""
    return tuple({(item.who, item.what): item for item in (*old, *new)}.values())


T = TypeVar("T", bound=BaseTable, default=BaseTable)


class Standing(NamedTuple):
    """An entry that has not been undone, with what undoing it would give the story back."""

    entry: Entry
    start: int
    """The first step of the story that it wrote."""
    overwritten: Sequence[StoryStep] = ()


class BrokenEntry(ValueError):
    def __init__(self, place: int, cause: str) -> None:
        super().__init__(cause)
        self.place = place


class BaseJournal(Generic[T]):
    def __init__(self, opening: T, entries: Sequence[Entry] = ()) -> None:
        """Fold the entries' changes over the opening table. No rule runs, and no die is thrown."""
        self.opening = self.table = opening
        self.entries: list[Entry] = []
        self.story: list[StoryStep] = []
        self.done: list[Standing] = []
        self.redoable: list[Standing] = []
        self.undone: set[int] = set()
        self.retracted: set[int] = set()
        self.corrected_later: set[int] = set()
        """Those that a later session has reworded or retracted, in a journal that is only read."""
        self.story_version = 0
        """Goes up whenever an earlier part of the story changes, so that a cache can tell."""
        self._versions: dict[int, Entry] = {}
        self._before_open = 0, opening
        state = opening.plain()
        for place, entry in enumerate(entries, 1):
            if entry.n != place:
                raise BrokenEntry(place, f"expected entry {place} here, not entry {entry.n}")
            try:
                patch(state, entry.changes)
            except (LookupError, ValueError, TypeError, AttributeError):
                raise BrokenEntry(place, "one of its changes does not fit the table") from None
            self._file(entry)
        if entries:
            stored = {field: value for field, value in state.items() if field not in DERIVED}
            self.table = self.derived(type(opening).model_validate(stored), len(self.story))

    def add(self, entry: Entry, table: T) -> None:
        if entry.flow == "opens":
            self._before_open = entry.n, self.table
        self._file(entry)
        self.table = self.derived(table, len(self.story))

    def copy(self) -> "BaseJournal[T]":
        """A copy that can be changed without changing this journal."""
        other = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | set | dict):
                setattr(other, name, value.copy())
        return other

    def with_entry(self, entry: Entry, table: T) -> "BaseJournal[T]":
        """A copy, as this would be after `add`."""
        other = self.copy()
        other.add(entry, table)
        return other

    # Reading

    def as_told(self, entry: Entry) -> Entry:
        """An entry as the corrected story has it."""
        return self._versions.get(entry.n, entry)

    def standing(self) -> Iterator[Entry]:
        """The entries of the story, in its order."""
        return (step.entry for step in self.story)

    def settled(self) -> Iterator[Entry]:
        """The story's entries, with each amended roll or wound in its last form only."""
        amendments = (e for e in self.standing() if e.amends is not None and e.waived != "all")
        latest = {e.amends: e.n for e in amendments}
        return (e for e in self.standing() if latest.get(e.amends or e.n, e.n) == e.n)

    def latest_first(self) -> Iterator[Entry]:
        """All that is neither undone nor retracted, corrections included, as it was logged."""
        entries = (standing.entry for standing in reversed(self.done))
        return (self.as_told(entry) for entry in entries if entry.n not in self.retracted)

    def to_undo(self) -> list[Entry]:
        """The entries of the last step, oldest first. It has several if they were made at once."""
        step: list[Entry] = []
        for standing in reversed(self.done):
            step.insert(0, standing.entry)
            if not standing.entry.joins_last_step:
                break
        return step

    def to_redo(self) -> list[Entry]:
        """The entries of the step that was undone last, oldest first."""
        step: list[Entry] = []
        for standing in reversed(self.redoable):
            if step and not standing.entry.joins_last_step:
                break
            step.append(standing.entry)
        return step

    def place_of(self, n: int) -> int | None:
        """Where an entry is in the story, if it is."""
        places = reversed(range(len(self.story)))
        return next((place for place in places if self.story[place].entry.n == n), None)

    def standing_entry(self, n: int) -> Entry:
        """An entry of an earlier session, refused if it is no longer in the story."""
        if (place := self.place_of(n)) is None:
            session = self.opening.session
            raise Refusal(f"Session {session} has no entry {n} that stands: look in the log.")
        return self.story[place].entry

    def entry_to_correct(self, n: int) -> Entry:
        """An entry as the story has it now. One that is no part of the story is refused."""
        if (place := self.place_of(n)) is not None:
            return self.story[place].entry
        if not 1 <= n <= len(self.entries):
            raise Refusal(f"There is no entry {n}: this session has {len(self.entries)}.")
        if n in self.undone or n in self.retracted:
            how = "undone" if n in self.undone else "retracted"
            raise Refusal(f"Entry {n} has been {how} already.")
        if revision := self.entries[n - 1].revision:
            raise Refusal(
                f"Entry {n} is itself a correction, of entry {revision.of}: correct that one."
            )
        raise Refusal(f"Entry {n} is an undo or a redo: correct the entry that it concerns.")

    def step_before(self, place: int) -> StoryStep:
        """How things stood before that place in the story."""
        return self.story[place - 1] if place else first_step(self.opening.last_roll)

    @property
    def rolled_at(self) -> int:
        """The latest entry that threw or amended the story's last roll."""
        return self.step_before(len(self.story)).rolled_at

    def table_after(self, n: int) -> T:
        """The table as those at it saw it then.

        In a save that was edited, that may be no valid table. Then it is the next that is.
        """
        for length in range(n, len(self.entries)):
            with suppress(ValidationError):
                return BaseJournal(self.opening, self.entries[:length]).table
        return BaseJournal(self.opening, self.entries).table

    def told_before(self, n: int) -> T:
        """The table before an entry, as the corrected story has it."""
        return self._told_up_to(n, 0)

    def told_after(self, n: int) -> T:
        """The table after an entry, as the corrected story has it."""
        return self._told_up_to(n, 1)

    def _told_up_to(self, n: int, more: int) -> T:
        """The table before (`more` 0) or after (1) an entry. Outside the story, as it was seen."""
        if self.story_version and (place := self.place_of(n)) is not None:
            changes = (c for step in self.story[: place + more] for c in step.entry.changes)
            start = self.opening.model_copy(update={"next_id": self.table.next_id})
            # In a save that was edited or rescued, the story may not add up.
            with suppress(Refusal):
                table = patched(start, without(start.outside_the_story, changes))
                return self.derived(table, place + more)
        return self.table_after(n - 1 + more)

    def corrections(self) -> Iterator[tuple[Entry, Revision]]:
        """This session's entries that revise the story and are not undone, oldest first."""
        return ((s.entry, s.entry.revision) for s in self.done if s.entry.revision)

    def before_open(self) -> T:
        """The table as it was before the open roll. What no roll changes is as it is today."""
        since, kept = self.table.open_since or 0, self.table.beside_the_rules
        if self._before_open[0] != since:
            steps = self.story[self.place_of(since) or 0 :]
            changes = without(kept, (c for step in steps for c in step.entry.changes))
            self._before_open = since, patched(self.table, inverse(changes))
        today = {field: value for field, value in self.table if field in kept}
        return self._before_open[1].model_copy(update=today)

    def derived(self, table: T, place: int) -> T:
        """The table, with its last roll and what can be amended set for that place in the story."""
        step = self.step_before(place)
        roll, since = step.last_roll, step.open_since
        if roll and roll.entry == since and not table.can_resolve(roll):
            since = None
        present = {who.id for who in table.party}
        broken = None if since else step.open_since
        amendable = tuple(a for a in step.amendable if a.who in present and a.since != broken)
        fields = {"last_roll": roll, "open_since": since, "amendable": amendable}
        return table.model_copy(update=fields)

    # Keeping the story

    def strike(self, n: int) -> None:
        """Take out a note that a later session has retracted."""
        if (place := self.place_of(n)) is not None:
            del self.story[place]
            self.retracted.add(n)

    def put_versions(self, versions: Sequence[Entry]) -> None:
        """Put in the entries that a later session has reworded."""
        new = {version.n: version for version in versions}
        self.story = [step._replace(entry=new.get(step.entry.n, step.entry)) for step in self.story]
        self._story_changed(new)

    def _file(self, entry: Entry) -> None:
        if entry.undoes is not None:
            self._require_next(entry, entry.undoes, self.done)
            for undone in reversed(self.to_undo()):
                self.redoable.append(self.done.pop())
                self._untell(self.redoable[-1])
                self.undone.add(undone.n)
        elif entry.redoes is not None:
            self._require_next(entry, entry.redoes, self.redoable)
            for redone in self.to_redo():
                self._tell(self.redoable.pop().entry)
                self.undone.discard(redone.n)
        else:
            self._tell(entry)
            self.redoable.clear()
        self.entries.append(entry)

    @staticmethod
    def _require_next(entry: Entry, target: int, source: list[Standing]) -> None:
        if not source or source[-1].entry.n != target:
            raise BrokenEntry(entry.n, f"entry {target} was not the next to undo or redo")

    def _append(self, entry: Entry) -> None:
        self.story.append(next_step(self.step_before(len(self.story)), entry))

    def _tell(self, entry: Entry) -> None:
        revision = entry.revision
        if revision is None:
            self.done.append(Standing(entry, len(self.story)))
            self._append(entry)
            return
        start = self._first_changed(entry, revision)
        overwritten = self.story[start:]
        self.done.append(Standing(entry, start, overwritten))
        del self.story[start:]
        versions = {version.n: version for version in revision.versions}
        for old in (step.entry for step in overwritten):
            if old.n not in revision.retracts:
                self._append(versions.get(old.n, old))
            if old.n == revision.follows:
                update = {"changes": revision.changes_then, "revision": None}
                self._append(entry.model_copy(update=update))
        self.retracted.update(revision.retracts)
        self._story_changed(versions)

    def _first_changed(self, entry: Entry, revision: Revision) -> int:
        wanted = revision.touches
        start = len(self.story)
        while wanted and start:
            start -= 1
            wanted.discard(self.story[start].entry.n)
        if wanted:
            raise BrokenEntry(entry.n, f"it corrects entry {min(wanted)}, which does not stand")
        return start

    def _untell(self, standing: Standing) -> None:
        self.story[standing.start :] = standing.overwritten
        if revision := standing.entry.revision:
            self.retracted.difference_update(revision.retracts)
            self._story_changed({step.entry.n: step.entry for step in standing.overwritten})

    def _story_changed(self, versions: dict[int, Entry]) -> None:
        self._versions |= versions
        self._before_open = 0, self.opening
        self.story_version += 1
