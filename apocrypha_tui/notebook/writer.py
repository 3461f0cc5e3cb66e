"""The steps that every change to the cards is made of, and the changes that an import makes."""

import os
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from apocrypha_tui.engine.cards import CardId
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import some
from apocrypha_tui.notebook.card import OWN, Card, Place
from apocrypha_tui.notebook.card_files import numbered, replace_card, write_new
from apocrypha_tui.notebook.card_text import Draft
from apocrypha_tui.notebook.folders import path_inside, read_card_file
from apocrypha_tui.notebook.ids import Record
from apocrypha_tui.notebook.import_log import CardChange, ImportLog
from apocrypha_tui.notebook.parsing import tidy
from apocrypha_tui.notebook.reader import NotebookReader


class NotebookWriter(NotebookReader):
    _writes_records = True

    @contextmanager
    def _changing(self) -> Iterator[None]:
        version = self.version
        with self._scanning():
            self._catch_up()
            yield
        if self.version != version:
            self._tell_listeners()

    def _record(self, card: CardId, record: Record) -> None:
        with self._scanner.lock:
            self._scanner.ids.write(card, record)

    def _read_back(self, place: Place, folder: Path) -> Card:
        if (card := self._scanner.read(place, folder)) is None:
            raise Refusal(f"{folder / place.where} was written, but cannot be read: look at it.")
        self._scanner.update_record(card.id)
        return card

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
            replace_card(draft.card, draft.stored, data)
            self._read_back(draft.card.place, draft.card.folder)

    def import_cards(self, key: CardId) -> None:
        """Make the changes that `ImportLog` keeps under `key`: all of them, or else none."""
        log = ImportLog(self.folder)
        changes = log.changes(key)
        with self._changing():
            try:
                for change in changes:
                    self._import(change)
                log.set_latest({change.origin: change.given for change in changes})
            except BaseException:
                with suppress(Refusal):
                    self.take_back_import(key)
                raise

    def _import(self, change: CardChange) -> None:
        card, ids = change.given.card, self._scanner.ids
        if self.get(card):
            self._edit(card, lambda text: change.after if text == change.before else text)
        elif change.before is None:
            place = self._free_place(Place(OWN, change.file))
            if self.id_for(place) != card:
                old = ids.records.get(card) or Record(place, change.name, "note")
                self._record(card, old._replace(place=place, trashed=False))
            write_new(self.folder, place, change.after.encode())
            self._read_back(place, self.folder)

    def take_back_import(self, key: CardId) -> str:
        """Returns a sentence on the cards that stay, since they were edited meanwhile."""
        log = ImportLog(self.folder)
        changes = log.changes(key)
        with self._changing():
            stay = [change for change in changes if not self._take_back(change)]
            log.set_latest({c.origin: c.given_before for c in changes if c not in stay})
        names = some([change.name for change in stay])
        return f"edited since the import, and so left in the notebook: {names}" if stay else ""

    def _take_back(self, change: CardChange) -> bool:
        if not self.get(card := change.given.card):
            return True
        draft = self.draft(card)
        if draft.text != tidy(change.after):
            return draft.text == change.before
        if (before := change.before) is not None:
            self._edit(card, lambda _: before)
        else:
            replace_card(draft.card, draft.stored, None)
            self._scanner.forget(draft.card.place)
        return True
