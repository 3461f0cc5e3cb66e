"""The notebook of a campaign that is open for play, which can be written as well as read."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.engine.cards import CardId, CardKind, CardRef
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import as_name
from apocrypha_tui.files import refusing, stamp, sync_folder, write_whole
from apocrypha_tui.notebook.card import CARD_LIMIT, OWN, Card, Place
from apocrypha_tui.notebook.card_files import ChangedMeanwhile, replace_card, write_new
from apocrypha_tui.notebook.card_text import Draft, new_card_text
from apocrypha_tui.notebook.file_names import file_stem
from apocrypha_tui.notebook.folders import path_inside, read_card_file
from apocrypha_tui.notebook.front_matter import with_field
from apocrypha_tui.notebook.ids import Record
from apocrypha_tui.notebook.problems import MY_VERSION
from apocrypha_tui.notebook.renaming import gives_name, relinked, renamed_text
from apocrypha_tui.notebook.scanner import former_names
from apocrypha_tui.notebook.writer import NotebookWriter


class Saved(NamedTuple):
    card: Card
    """The card that now holds the text."""
    draft: Draft
    """To go on editing it."""
    conflict: Card | None = None
    """The same card, if the original had changed meanwhile and was left alone."""
    message: str = ""


class CardNotebook(NotebookWriter):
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
        return self.id_for(Place(OWN, f"{self._usable_name(name)}.md"))

    def keep(self, card: CardId) -> None:
        if card not in self._scanner.ids.records and (found := self.get(card)):
            with self._changing():
                self._record(card, self._scanner.record_of(found))

    def add(self, card: CardRef, known: str, text: str) -> None:
        with self._changing():
            record = self._scanner.ids.records.get(card.id)
            if record and record.trashed and stamp(self._in_trash(card.id, record)):
                self.restore(card.id)
            elif not self.get(card.id):
                place = self._free_place(Place(OWN, f"{file_stem(card.name)}.md"))
                self._record(card.id, Record(place, card.name, card.kind))
                write_new(self.folder, place, new_card_text(card, place.stem, known, text).encode())
                self._read_back(place, self.folder)

    def take_back(self, card: CardRef, known: str, text: str) -> bool:
        with self._changing():
            if (found := self.get(card.id)) is None:
                return True
            if self.draft(card.id).text != new_card_text(card, found.place.stem, known, text):
                return False
            self.trash(card.id)
            return True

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

    def set_kind(self, card: CardId, kind: CardKind) -> None:
        with self._changing():
            try:
                self._edit(card, lambda text: with_field(text, "kind", kind))
            except ValueError as error:
                raise Refusal(f"Correct the card's front matter first ({error}).") from None

    def vault_links_to(self, card: CardId) -> list[Card]:
        """The files that `rename` rewrites only with the GM's leave."""
        found, sources = self.require(card), self.backlinks(card)
        return [each for each in sources if each.in_vault and self._targets_naming(found, each)]

    def _targets_naming(self, card: Card, source: Card) -> set[str]:
        """The links of `source` that lead to `card` by its name, and not by an alias."""
        named = (target for target in source.targets if gives_name(target, card))
        return {t for t in named if (to := self.resolve(t, source.id)) and to.id == card.id}

    def rename(self, card: CardId, name: str, rewrite_vault: bool = False) -> None:
        with self._changing():
            draft = self.draft(card)
            old, name = draft.card, self._usable_name(name, own=card)
            if name == old.name:
                return
            where = "/".join((*old.place.folders, file_stem(name) + old.path.suffix))
            place = self._free_place(Place(old.place.root, where), old)
            by_name = {each.id: self._targets_naming(old, each) for each in self.backlinks(card)}
            by_name[card] = self._targets_naming(old, old)
            spared = () if rewrite_vault else {each.id for each in self.vault_links_to(card)}
            text = renamed_text(draft.text, old, name, place.stem, keep_alias=bool(spared))
            data = draft.encoded(text)
            self._move(old, place, name)
            try:
                if data != draft.stored:
                    replace_card(old._replace(place=place), draft.stored, data)
            except Refusal:
                self._move(old._replace(place=place), old.place, old.name)
                self._read_back(old.place, old.folder)
                raise
            self._read_back(place, old.folder)
            for source, targets in by_name.items():
                if targets and source not in spared:
                    change = partial(relinked, card=old, stem=place.stem, targets=targets)
                    # A link that cannot be rewritten still leads here, by the former name.
                    with suppress(Refusal):
                        self._edit(source, change)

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
