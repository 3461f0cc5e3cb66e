"""One session: its opening table, its entries, and which of them stand."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from apocrypha_tui.engine.changes import DERIVED, inverse, patch, patched
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.table import BESIDE_THE_RULES, Roll, Table

T = TypeVar("T", bound=Table, default=Table)


class Standing(NamedTuple):
    """An entry that stands, and how things were left after it."""

    entry: Entry
    last_roll: Roll | None
    open_since: int | None
    rolled_at: int
    """The latest entry that threw or amended a roll."""


class BrokenEntry(ValueError):
    def __init__(self, place: int, cause: str) -> None:
        super().__init__(cause)
        self.place = place


class Journal(Generic[T]):
    def __init__(self, opening: T, entries: Sequence[Entry] = ()) -> None:
        """Fold the entries' changes over the opening table. No rule runs, and no die is thrown."""
        self.opening = self.table = opening
        self.entries: list[Entry] = []
        self.done: list[Standing] = []
        self.redoable: list[Standing] = []
        self.undone: set[int] = set()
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
            self.table = self._derive(type(opening).model_validate(stored))

    def add(self, entry: Entry, table: T) -> None:
        if entry.flow == "opens":
            self._before_open = entry.n, self.table
        self._file(entry)
        self.table = self._derive(table)

    def _file(self, entry: Entry) -> None:
        if entry.undoes is not None:
            self._move(entry, entry.undoes, self.done, self.redoable)
            self.undone.add(entry.undoes)
        elif entry.redoes is not None:
            self._move(entry, entry.redoes, self.redoable, self.done)
            self.undone.discard(entry.redoes)
        else:
            _, roll, since, rolled_at = self._top(entry)
            if entry.flow != "aside":
                since = entry.n if entry.flow == "opens" else None
            if entry.roll:
                roll, rolled_at = entry.roll, entry.n
            self.done.append(Standing(entry, roll, since, rolled_at))
            self.redoable.clear()
        self.entries.append(entry)

    def _top(self, entry: Entry) -> Standing:
        return self.done[-1] if self.done else Standing(entry, self.opening.last_roll, None, 0)

    @staticmethod
    def _move(entry: Entry, target: int, source: list[Standing], to: list[Standing]) -> None:
        if not source or source[-1].entry.n != target:
            raise BrokenEntry(entry.n, f"entry {target} was not the next to undo or redo")
        to.append(source.pop())

    def _derive(self, table: T) -> T:
        top = self._top(self.entries[-1])
        roll, since = top.last_roll, top.open_since
        if roll and roll.entry == since:
            # In a save that was edited, a roll may name someone who is not there.
            aimed = not roll.target or table.target_of(roll) is not None
            since = since if aimed and table.has_character(roll.who) else None
        return table.model_copy(update={"last_roll": roll, "open_since": since})

    def before_open(self) -> T:
        """The table as it was before the open roll, but with today's notes, clocks and story."""
        since = self.table.open_since or 0
        if self._before_open[0] != since:
            steps = takewhile(lambda step: step.entry.n >= since, reversed(self.done))
            changes = (change for step in steps for change in inverse(step.entry.changes))
            self._before_open = since, patched(self.table, changes)
        today = {field: getattr(self.table, field) for field in BESIDE_THE_RULES}
        return self._before_open[1].model_copy(update=today)

    def table_after(self, n: int) -> T:
        return Journal(self.opening, self.entries[:n]).table

    def standing(self) -> Iterator[Entry]:
        """The entries that were not undone."""
        return (step.entry for step in self.done)

    def settled(self) -> Iterator[Entry]:
        """The standing entries, each amended roll or wound in its last form only."""
        latest = {e.amends: e.n for e in self.standing() if e.amends is not None}
        return (e for e in self.standing() if latest.get(e.amends or e.n, e.n) == e.n)
