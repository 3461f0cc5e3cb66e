"""What the players have seen of a clock or a card, and may see no longer now that it is hidden."""

import re
from typing import NamedTuple

from apocrypha_tui.engine.card_prose import beginnings, without_names_in_lists
from apocrypha_tui.engine.cards import CardId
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
    revealed: frozenset[CardId]
    """Entries about any other card are withheld."""
    card_names: frozenset[str]
    """What the cards that are secret again were called, unless a revealed one is called so now."""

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
        names -= {clock.name for clock in today.clocks if not clock.hidden}
        revealed = {card.id: card.name for card in today.cards if card.revealed}
        once_seen = {name for card in today.cards if not card.revealed for name in card.shown_as}
        card_names = frozenset(once_seen.difference(revealed.values()))
        return cls(clocks, frozenset(names), frozenset(revealed), card_names)

    def covers(self, session: int, entry: Entry) -> bool:
        if entry.card and entry.card not in self.revealed:
            return True
        return bool(entry.clock) and any(
            each.clock == entry.clock and (session, entry.n) <= (each.session, each.n)
            for each in self.clocks
        )

    def table_of(self, journal: Journal) -> Table:
        """The table at the end of a session, without the clocks and cards hidden since."""
        table, end = journal.table, (journal.table.session, len(journal.entries))
        gone = {each.clock for each in self.clocks if (each.session, each.n) > end}
        clocks = tuple(clock for clock in table.clocks if clock.id not in gone)
        cards = tuple(card for card in table.cards if card.id in self.revealed)
        return replace(table, clocks=clocks, cards=cards)

    def recap(self, amended: str) -> str:
        """An amended recap begins as a copy, so it may hold the app's sentences on either."""
        amended = without_names_in_lists(amended, self.card_names)
        of_cards = (start for name in self.card_names for start in beginnings(name))
        for start in (*map(clock_in_prose, self.names), *of_cards):
            if start in amended:
                told = rf"{re.escape(start)}[^.\n]*\.? ?"
                amended = re.sub(rf"(?m)^- {told}$\n?|{told}", "", amended).strip()
        return amended
