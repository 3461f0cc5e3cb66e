"""The revealed cards, worked out once for all the screens that show them."""

import time
from collections.abc import Callable
from itertools import islice, takewhile

from apocrypha_tui.application.views import Handout
from apocrypha_tui.engine.cards import CardId, CardState
from apocrypha_tui.engine.changes import inverse, patched
from apocrypha_tui.engine.entry import Entry
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.story import ENDS_A_SCENE
from apocrypha_tui.engine.table import Table
from apocrypha_tui.notebook.revealed import Cards, revealed_cards

_LEAST_REST, _LONGEST_REST = 1.0, 10.0
_REST_PER_LOOK = 200
"""With many cards revealed, the rest after a look is so many times as long as it took."""
_ENTRIES_ON_SHOW = 20


def revealed_ids(table: Table) -> list[CardId]:
    return [state.id for state in table.cards if state.revealed]


def _leaves_handout(entry: Entry) -> bool:
    return entry.roll is None and entry.kind not in ENDS_A_SCENE


class PublicCards:
    def __init__(self, notebook: Callable[[], Cards], journal: Callable[[], Journal]) -> None:
        """`notebook` is not called while nothing is revealed."""
        self._notebook, self._journal = notebook, journal
        self._states: tuple[CardState, ...] | None = None
        self._cards: tuple[Handout, ...] = ()
        self.rest = _LEAST_REST
        """Seconds until the files should be looked at again."""

    def all(self) -> tuple[Handout, ...]:
        """The latest first, as their files were at the last `look`."""
        if self._states != self._journal().table.cards:
            self.look()
        return self._cards

    def look(self) -> bool:
        """Read the cards' files again, and say whether players would see a difference."""
        table, before, began = self._journal().table, self._cards, time.perf_counter()
        shown = revealed_cards(self._notebook(), table) if revealed_ids(table) else ()
        self._states = table.cards
        self._cards = tuple(Handout(*card) for card in reversed(shown))
        took = time.perf_counter() - began
        self.rest = min(max(took * _REST_PER_LOOK, _LEAST_REST), _LONGEST_REST)
        return self._cards != before

    def named(self, wanted: CardId) -> Handout | None:
        """A revealed card, unless its file is gone."""
        if (card := self._notebook().get(wanted)) is None:
            return None
        return next((c for c in self.all() if (c.name, c.kind) == (card.name, card.kind)), None)

    def handout(self) -> Handout | None:
        """The latest card to be revealed since the last roll, in this scene."""
        journal = self._journal()
        latest = islice((step.entry for step in reversed(journal.story)), _ENTRIES_ON_SHOW)
        since = reversed([*takewhile(_leaves_handout, latest)])
        changes = [c for e in since for c in e.changes if c["path"].partition(".")[0] == "cards"]
        if not changes:
            return None
        try:
            before = revealed_ids(patched(journal.table, inverse(changes)))
        except Refusal:
            # In a save that was edited, the story may not add up.
            return None
        new = [card for card in revealed_ids(journal.table) if card not in before]
        return self.named(new[-1]) if new else None
