"""The notebook of a campaign that is open for play, which can be written as well as read."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.engine.cards import CardId, CardKind, CardRef
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import as_name
from apocrypha_tui.files import refusing, stamp, sync_folder, write_whole
from apocrypha_tui.notebook.card import CARD_LIMIT, OWN, Card, Place
from apocrypha_tui.notebook.card_files import ChangedMeanwhile, free_place, replace_card, write_new
from apocrypha_tui.notebook.card_text import Draft, new_card_text
from apocrypha_tui.notebook.file_names import file_stem
from apocrypha_tui.notebook.folders import path_inside, read_card_file
from apocrypha_tui.notebook.front_matter import with_field
from apocrypha_tui.notebook.ids import Record
from apocrypha_tui.notebook.problems import MY_VERSION
from apocrypha_tui.notebook.reader import NotebookReader
from apocrypha_tui.notebook.renaming import relinked, renamed_text
from apocrypha_tui.notebook.scanner import former_names


class Saved(NamedTuple):
    card: Card
    """The card that now holds the text."""
    draft: Draft
    """To go on editing it."""
    conflict: Card | None = None
    """The same card, if the original had changed meanwhile and was left alone."""
    message: str = ""


class CardNotebook(NotebookReader):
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

    def _usable_name(self, typed: str, own: CardId | None = None) -> str:
        try:
            name = str(as_name(typed))
        except ValueError as error:
            raise Refusal(f"{str(error).capitalize()}: choose another for the card.") from None
        with self._index() as index:
            if twin := next((card for card in index.named(name) if card.id != own), None):
                raise Refusal(f"There is already a card called {twin.name}: choose another name.")
            if own is None and len(index.by_id) >= CARD_LIMIT:
                raise Refusal(f"A notebook holds at most {CARD_LIMIT:,} cards: delete some.")
        return name

    def new_id(self, name: str) -> CardId:
        place = Place(OWN, f"{self._usable_name(name)}.md")
        with self._index() as index:
            return self._scanner.ids.free_id(place, index.by_id)

    def keep(self, card: CardId) -> None:
        if card not in self._scanner.ids.records and (found := self.get(card)):
            with self._changing():
                self._record(card, self._scanner.record_of(found))

    def add(self, card: CardRef, known: str, text: str) -> None:
        self.write_card(card, lambda stem: new_card_text(card, stem, known, text))

    def write_card(self, card: CardRef, content: Callable[[str], str], subfolder: str = "") -> None:
        """Add a card whose whole text `content` gives, from the name that its file will have."""
        with self._changing():
            record = self._scanner.ids.records.get(card.id)
            if record and record.trashed:
                self.restore(card.id)
            elif not self.get(card.id):
                place = self._free_place(Place(OWN, f"{subfolder}{file_stem(card.name)}.md"))
                self._record(card.id, Record(place, card.name, card.kind))
                write_new(self.folder, place, content(place.stem).encode())
                self._read_back(place, self.folder)

    def _free_place(self, wanted: Place, card: Card | None = None) -> Place:
        """A lost card's record gives way, so that its id does not pass to the newcomer."""
        place = free_place(self._folders.roots()[wanted.root], wanted, card and card.place)
        if (lost := self._scanner.ids.at(place)) and lost != (card and card.id):
            self._record(lost, self._scanner.ids.records[lost]._replace(trashed=True))
        return place

    def take_back(self, card: CardRef, known: str, text: str) -> bool:
        with self._changing():
            if (found := self.get(card.id)) is None:
                return True
            if self.draft(card.id).text != new_card_text(card, found.place.stem, known, text):
                return False
            self.trash(card.id)
            return True

    def draft(self, card: CardId) -> Draft:
        found = self.require(card)
        return Draft(found, read_card_file(path_inside(found.folder, found.where)))

    def save(self, draft: Draft, text: str) -> Saved:
        """If the file has changed since `draft` was taken, it stays, and `text` is a new card."""
        data = draft.encoded(text)
        with self._changing():
            card = self.get(draft.card.id)
            if card and data == draft.stored:
                return Saved(card, self.draft(card.id))
            with suppress(ChangedMeanwhile):
                if card:
                    replace_card(card, draft.stored, data)
                    card = self._read_back(card.place, card.folder)
                    return Saved(card, Draft(card, data))
            name = draft.card.name
            place = self._free_place(Place(OWN, f"{file_stem(name)} ({MY_VERSION}).md"))
            write_new(self.folder, place, data)
            copy = self._read_back(place, self.folder)
            message = (
                f"{name} was {'changed' if card else 'removed'} elsewhere while you wrote, and "
                f"stays so. Your text is kept as the card {copy.name}."
            )
            return Saved(copy, Draft(copy, data), copy, message)

    def _edit(self, card: CardId, change: Callable[[str], str]) -> None:
        draft = self.draft(card)
        if (data := draft.encoded(change(draft.text))) != draft.stored:
            replace_card(draft.card, draft.stored, data)
            self._read_back(draft.card.place, draft.card.folder)

    def set_kind(self, card: CardId, kind: CardKind) -> None:
        with self._changing():
            try:
                self._edit(card, lambda text: with_field(text, "kind", kind))
            except ValueError as error:
                raise Refusal(f"Correct the card's front matter first ({error}).") from None

    def vault_links_to(self, card: CardId) -> list[Card]:
        """The files that `rename` rewrites only with the GM's leave."""
        return [source for source in self.backlinks(card) if source.in_vault]

    def rename(self, card: CardId, name: str, rewrite_vault: bool = False) -> None:
        with self._changing():
            draft = self.draft(card)
            old, name = draft.card, self._usable_name(name, own=card)
            if name == old.name:
                return
            where = "/".join((*old.place.folders, file_stem(name) + old.path.suffix))
            place = self._free_place(Place(old.place.root, where), old)
            sources = [*self.backlinks(card), old]
            own_links = [s for s in sources if rewrite_vault or not s.in_vault or s is old]
            targets = {
                source.id: {t for t in source.targets if self.resolve(t, source.id) == old}
                for source in own_links
            }
            text = renamed_text(draft.text, old, name, place.stem, own_links != sources)
            self._move(old, place, name)
            if text != draft.text:
                replace_card(old._replace(place=place), draft.stored, draft.encoded(text))
            self._read_back(place, old.folder)
            for source, written in targets.items():
                # A link that cannot be rewritten still leads here, by the former name.
                with suppress(Refusal):
                    self._edit(
                        source, partial(relinked, card=old, stem=place.stem, targets=written)
                    )

    def _move(self, card: Card, place: Place, name: str) -> None:
        """The record is written first, so that after a kill its marks still find the card."""
        before = self._scanner.record_of(card)
        self._record(card.id, before._replace(place=place))
        try:
            with refusing("rename", card.path):
                card.path.rename(path_inside(card.folder, place.where))
        except Refusal:
            self._record(card.id, before)
            raise
        sync_folder(card.path.parent)
        self._scanner.forget(card.place)
        names = former_names(before, name)
        self._record(card.id, before._replace(place=place, name=name, former_names=names))

    def _in_trash(self, card: CardId, record: Record) -> Path:
        return self.folder / ".trash" / card / record.place.where.rpartition("/")[2]

    def trash(self, card: CardId) -> None:
        """The trash is in the campaign's own folder, also for a card from the vault."""
        with self._changing():
            if self.get(card) is None:
                return
            draft = self.draft(card)
            record = self._scanner.record_of(draft.card)
            write_whole(self._in_trash(card, record), draft.stored)
            self._record(card, record._replace(trashed=True))
            try:
                replace_card(draft.card, draft.stored, None)
            except Refusal:
                self._record(card, record)
                raise
            self._scanner.forget(record.place)

    def trashed(self) -> list[CardRef]:
        """The latest first."""
        with self._index():
            records = [item for item in self._scanner.ids.records.items() if item[1].trashed]
        stamps = {card: stamp(self._in_trash(card, record)) for card, record in records}
        dated = [(now[2], card, record) for card, record in records if (now := stamps[card])]
        return [CardRef(id=c, name=r.name, kind=r.kind) for _, c, r in sorted(dated, reverse=True)]

    def restore(self, card: CardId) -> None:
        with self._changing():
            record = self._scanner.ids.records.get(card)
            if not (record and record.trashed):
                self.require(card)
                return
            data = read_card_file(kept := self._in_trash(card, record))
            place, roots = record.place, self._folders.roots()
            if not os.path.isdir(roots.get(place.root, "")):  # noqa: PTH112
                place = Place(OWN, kept.name)
            place = self._free_place(place)
            write_new(roots[place.root], place, data)
            self._record(card, record._replace(place=place, trashed=False))
            self._read_back(place, roots[place.root])
            with suppress(OSError):
                kept.unlink()
                kept.parent.rmdir()

    def link(self, folder: Path | str) -> None:
        """Use a folder of Markdown where it is, in place of any that was linked before."""
        self._folders.link(Path(folder))
        self._relinked()

    def unlink(self) -> None:
        self._folders.unlink()
        self._relinked()

    def _relinked(self) -> None:
        with self._scanning():
            self.refresh()
        self._tell_listeners()
