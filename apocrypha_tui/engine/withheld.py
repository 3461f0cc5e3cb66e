"""What the players have seen of a clock, and may see no longer now that it is hidden."""

import re
from typing import NamedTuple

from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.table import Table, WithheldClock

_FOREVER = 10**9


def clock_in_prose(name: str) -> str:
    """How a recap begins each sentence about a clock."""
    return f"The clock “{name}”"


class Withheld(NamedTuple):
    clocks: frozenset[WithheldClock]
    names: frozenset[str]
    """What those were called, unless a clock in sight is called so now."""

    @classmethod
    def at(cls, today: Table) -> "Withheld":
        """`today` is the campaign's latest table, whichever session is being read."""
        hidden = (
            WithheldClock(clock=clock.id, name=clock.name, session=_FOREVER, n=0)
            for clock in today.clocks
            if clock.hidden
        )
        clocks = frozenset((*hidden, *today.withheld))
        names = {name for each in clocks for name in (each.clock, each.name)}
        return cls(clocks, frozenset(names - {c.name for c in today.clocks if not c.hidden}))

    def covers(self, session: int, entry: Entry) -> bool:
        return bool(entry.clock) and any(
            each.clock == entry.clock and (session, entry.n) <= (each.session, each.n)
            for each in self.clocks
        )

    def without_clocks(self, journal: Journal) -> Table:
        """The table at the end of a session, without the clocks that have been hidden since."""
        table, end = journal.table, (journal.table.session, len(journal.entries))
        gone = {each.clock for each in self.clocks if (each.session, each.n) > end}
        return replace(table, clocks=tuple(c for c in table.clocks if c.id not in gone))

    def recap(self, amended: str) -> str:
        """An amended recap begins as a copy, so it may hold the app's sentences on such a clock."""
        for name in self.names:
            if (start := clock_in_prose(name)) in amended:
                told = rf"{re.escape(start)}[^.\n]*\.? ?"
                amended = re.sub(rf"(?m)^- {told}$\n?|{told}", "", amended).strip()
        return amended
