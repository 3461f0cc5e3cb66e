"""Giving a published copy to each card that was revealed in format 3, which had none.

Players then read such a card from its file. Its copy joins the latest session's opening table,
so the log gains no entry, and undo and corrections leave it alone. Until that table is saved, this
computer's record keeps the copies, so they are taken only once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import tomli_w

from apocrypha_tui.core.entry import make_id
from apocrypha_tui.core.model import CardId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.state import CardState, PublishedCopy
from apocrypha_tui.features.table.state import Journal, Table
from apocrypha_tui.files import read_toml, write_whole
from apocrypha_tui.storage.unsynced_folders import records_dir

if TYPE_CHECKING:
    from apocrypha_tui.features.notebook.files.reader import NotebookReader


def waiting_for_copies(table: Table) -> list[CardState]:
    """The revealed cards that have none."""
    copied = {copy.id for copy in table.copies}
    return [card for card in table.cards if card.revealed and card.id not in copied]


def with_copies(
    journal: Journal,
    notebook: Callable[[], "NotebookReader"],
    campaign: Path,
    made: Sequence[PublishedCopy] = (),
) -> Journal:
    """The same journal if no card lacks a copy. Those `made` before are used in place of files.

    A card whose vault cannot be read just now goes on waiting.
    """
    if not (lacking := {card.id: card for card in _lacking(journal)}):
        return journal
    kept = _KeptCopies(campaign, journal)
    copies = {copy.id: copy for copy in (*kept.read(), *made) if copy.id in lacking}
    if unread := [card for card in lacking.values() if card.id not in copies]:
        from apocrypha_tui.storage.upgrade.known_words import copies_from_files

        if new := {copy.id: copy for copy in copies_from_files(notebook(), journal.table, unread)}:
            kept.write((copies := copies | new).values())
    if not copies:
        return journal
    in_order = (copies[card] for card in lacking if card in copies)
    opening = replace(journal.opening, copies=(*journal.opening.copies, *in_order))
    return Journal(opening, journal.entries)


class _KeptCopies:
    """They hold for as long as the log ends where it did. If 0.3 plays on, its players read the
    files again, and new copies are taken."""

    def __init__(self, campaign: Path, journal: Journal) -> None:
        self._last = journal.entries[-1].id if journal.entries else ""
        self._path = records_dir() / "upgrades" / f"{make_id(ascii(campaign.resolve()))}.toml"

    def read(self) -> list[PublishedCopy]:
        with suppress(Refusal, ValueError, KeyError, TypeError):
            if (stored := read_toml(self._path))["after"] == self._last:
                return [*map(PublishedCopy.model_validate, stored["copies"])]
        return []

    def write(self, copies: Iterable[PublishedCopy]) -> None:
        """A record that cannot be written is reported by whoever plays, and stops no reader."""
        stored = {"after": self._last, "copies": [copy.plain() for copy in copies]}
        with suppress(Refusal):
            write_whole(self._path, tomli_w.dumps(stored))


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
