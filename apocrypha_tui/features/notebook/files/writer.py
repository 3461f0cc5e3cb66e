"""The steps that every change to the cards is made of, and the changes that an import makes."""

import os
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import some
from apocrypha_tui.features.notebook.files.card import CARD_LIMIT, OWN, Card, Place
from apocrypha_tui.features.notebook.files.disk.card_files import (
    content_of,
    numbered,
    require_card_size,
)
from apocrypha_tui.features.notebook.files.disk.folders import path_inside, read_card_file
from apocrypha_tui.features.notebook.files.disk.ids import Record
from apocrypha_tui.features.notebook.files.disk.import_log import LATEST, CardChange, ImportLog
from apocrypha_tui.features.notebook.files.disk.transactions import (
    CAMPAIGN,
    NotebookFiles,
    OnWrite,
    Write,
)
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.features.notebook.files.text.card_text import Draft
from apocrypha_tui.features.notebook.rules.interface import AwaitedEntry
from apocrypha_tui.features.notebook.state import CardEdit
from apocrypha_tui.safe_text import tidy


class NotebookWriter(NotebookReader):
    def __init__(self, campaign: Path, on_write: OnWrite | None = None) -> None:
        super().__init__(campaign)
        self._files = NotebookFiles(self._folders, on_write)
        self._scanner.put_file = self._files.put

    @contextmanager
    def _changing(self) -> Iterator[None]:
        version = self.version
        with self._scanning():
            self._catch_up()
            yield
        if self.version != version:
            self._tell_listeners()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        with self._changing():
            try:
                with self._files.transaction():
                    yield
            except BaseException:
                self._scanner.forget_records()
                self.refresh()
                raise

    def await_entry(self, entry: AwaitedEntry) -> None:
        self._files.await_entry(entry)

    def recover(self, edits_of: Callable[[int], Sequence[CardEdit]]) -> list[str]:
        """Keep or take back what a kill cut short, before any card is read. Returns notices.

        `edits_of` gives the edits that the log of a session has.
        """
        return [*self._files.recover(lambda entry: entry.is_saved(edits_of(entry.session)))]

    def _record(self, card: CardId, record: Record) -> None:
        with self._scanner.lock:
            self._scanner.ids.write(card, record, self._files.put)

    def _write(
        self, place: Place, before: bytes | None, after: bytes | None, mode: int | None = None
    ) -> None:
        """Change a card's file, if it still holds `before`. None stands for no file."""
        after = after and require_card_size(after)
        self._files.change(Write(place=place, before=before, after=after, mode=mode))

    def _read_back(self, place: Place, folder: Path) -> Card:
        if (card := self._scanner.read(place, folder)) is None:
            raise Refusal(f"{folder / place.where} was written, but cannot be read: look at it.")
        self._scanner.update_record(card.id)
        return card

    def _usable_name(self, typed: str, own: CardId | None = None) -> str:
        name = usable_name(typed, "the card")
        with self._index() as index:
            if twin := next((card for card in index.named(name) if card.id != own), None):
                raise Refusal(f"There is already a card called {twin.name}: choose another name.")
            if own is None and len(index.by_id) >= CARD_LIMIT:
                raise Refusal(f"A notebook holds at most {CARD_LIMIT:,} cards: delete some.")
        return name

    def _free_place(self, wanted: Place, card: Card | None = None) -> Place:
        """`wanted`, with a number if a file other than `card` has that name in any case."""
        folder = self._folders.roots()[wanted.root]

        def is_free(place: Place) -> bool:
            with self._index() as index:
                holders = [each.id for each in index.in_any_case(place)]
            if card and holders == [card.id]:
                return True
            return not (holders or os.path.lexists(folder / place.where))

        place = next(filter(is_free, numbered(wanted)))
        # A lost card's record gives way, so that its id does not pass to the newcomer.
        if (lost := self._scanner.ids.at(place)) and lost != (card and card.id):
            self._record(lost, self._scanner.ids.records[lost]._replace(trashed=True))
        return place

    def id_for(self, place: Place, also_taken: Container[CardId] = ()) -> CardId:
        """The id for a card that is about to be put there."""
        with self._index() as index:
            return self._scanner.ids.free_id(place, index.by_id, also_taken)

    def is_trashed(self, card: CardId) -> bool:
        with self._index():
            return bool((record := self._scanner.ids.records.get(card)) and record.trashed)

    def draft(self, card: CardId) -> Draft:
        found = self.require(card)
        return Draft(found, read_card_file(path_inside(found.folder, found.where)))

    def _edit(self, card: CardId, change: Callable[[str], str]) -> None:
        draft = self.draft(card)
        if (data := draft.encoded(change(draft.text))) != draft.stored:
            self._write(draft.card.place, draft.stored, data)
            self._read_back(draft.card.place, draft.card.folder)

    def import_cards(self, key: CardId) -> None:
        """Make the changes that `ImportLog` keeps under `key`: all of them, or else none."""
        log = ImportLog(self.folder)
        batch = log.batch(key)
        with self.all_or_nothing():
            for change in batch.changes:
                self._import(change)
            for file in batch.files:
                if not self._swap(file.file, file.before, file.after):
                    raise Refusal(f"{file.file} has been edited since: import the files again.")
            self._files.put(LATEST, log.latest_with({c.origin: c.given for c in batch.changes}))

    def _swap(self, file: str, old: str | None, new: str | None) -> bool:
        """Change a file beside the notebook. False if it has been edited, and so stays."""
        place = Place(CAMPAIGN, file)
        before, after = (None if text is None else text.encode() for text in (old, new))
        if (now := content_of(self._files.path(place))) == before:
            self._files.change(Write(place=place, before=before, after=after))
        return now in (before, after)

    def _import(self, change: CardChange) -> None:
        card, ids = change.given.card, self._scanner.ids
        if self.get(card):
            self._edit(card, lambda text: change.after if text == change.before else text)
        elif change.before is None:
            place = self._free_place(Place(OWN, change.file))
            if self.id_for(place) != card:
                old = ids.records.get(card) or Record(place, change.name, "note")
                self._record(card, old._replace(place=place, trashed=False))
            self._write(place, None, change.after.encode())
            self._read_back(place, self.folder)

    def take_back_import(self, key: CardId) -> str:
        """Returns a sentence on the files that stay, since they were edited meanwhile."""
        log = ImportLog(self.folder)
        batch = log.batch(key)
        with self.all_or_nothing():
            stay = [change for change in batch.changes if not self._take_back(change)]
            given = {c.origin: c.given_before for c in batch.changes if c not in stay}
            self._files.put(LATEST, log.latest_with(given))
            files = [f.file for f in batch.files if not self._swap(f.file, f.after, f.before)]
        left = [f"in the notebook: {some([change.name for change in stay])}"] if stay else []
        left += (f"as it is: {file}" for file in files)
        since = "since the import" if batch.changes else "since"
        return f"edited {since}, and so left {'; and '.join(left)}" if left else ""

    def _take_back(self, change: CardChange) -> bool:
        if not self.get(card := change.given.card):
            return True
        draft = self.draft(card)
        if draft.text != tidy(change.after):
            return draft.text == change.before
        if (before := change.before) is not None:
            self._edit(card, lambda _: before)
        else:
            self._write(draft.card.place, draft.stored, None)
            self._scanner.forget(draft.card.place)
        return True
