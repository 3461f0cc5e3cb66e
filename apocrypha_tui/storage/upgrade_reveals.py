"""Giving a published copy to each card that was revealed in format 3, which had none.

Players then read such a card from its file. Its copy joins the latest session's opening table,
so the log gains no entry, and undo and corrections leave it alone.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from apocrypha_tui.engine.cards import CardId, CardState, PublishedCopy
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.table import Table

if TYPE_CHECKING:
    from apocrypha_tui.notebook.reader import NotebookReader


def waiting_for_copies(table: Table) -> list[CardState]:
    """The revealed cards that have none."""
    copied = {copy.id for copy in table.copies}
    return [card for card in table.cards if card.revealed and card.id not in copied]


def with_copies(
    journal: Journal, notebook: Callable[[], "NotebookReader"], made: Sequence[PublishedCopy] = ()
) -> Journal:
    """The same journal if no card lacks a copy. Those `made` before are used in place of files.

    A card whose vault cannot be read just now goes on waiting.
    """
    lacking = {card.id: card for card in _lacking(journal)}
    copies = [copy for copy in made if copy.id in lacking]
    if unread := [card for card in lacking.values() if all(c.id != card.id for c in copies)]:
        from apocrypha_tui.storage.upgrade_words import copies_from_files

        copies += copies_from_files(notebook(), journal.table, unread)
    if not copies:
        return journal
    opening = replace(journal.opening, copies=(*journal.opening.copies, *copies))
    return Journal(opening, journal.entries)


def _lacking(journal: Journal) -> Iterator[CardState]:
    """Also those that were hidden in this session, since undo can bring them back."""
    yield from waiting_for_copies(journal.table)
    copied = {copy.id for copy in journal.table.copies}
    shown: dict[CardId, CardState] = {card.id: card for card in waiting_for_copies(journal.opening)}
    for entry in journal.entries:
        if any(change["path"].startswith("copies") for change in entry.changes):
            copied.add(entry.card)
        elif entry.kind in ("card_reveal", "ally_add"):
            shown.setdefault(entry.card, CardState(id=entry.card, name=""))
    for card in shown.values():
        if card.id not in copied:
            yield journal.table.card_state(card)
