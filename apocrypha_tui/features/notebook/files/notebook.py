"""The notebook of a campaign that is open for play, which can be written as well as read."""

import os
from contextlib import suppress
from pathlib import Path
from stat import S_IMODE
from typing import NamedTuple

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line, some
from apocrypha_tui.features.notebook.files.card import OWN, Card, Place
from apocrypha_tui.features.notebook.files.disk.card_files import ChangedMeanwhile, writable_mode
from apocrypha_tui.features.notebook.files.disk.folder_uses import Use
from apocrypha_tui.features.notebook.files.disk.folders import (
    NOT_LINKED,
    TRASH,
    markdown_files,
    read_card_file,
)
from apocrypha_tui.features.notebook.files.disk.ids import Record
from apocrypha_tui.features.notebook.files.disk.transactions import Move
from apocrypha_tui.features.notebook.files.lookup.problems import MY_VERSION
from apocrypha_tui.features.notebook.files.renaming import NotebookRenamer
from apocrypha_tui.features.notebook.files.text.card_text import Draft, new_card_text
from apocrypha_tui.features.notebook.files.text.file_names import file_stem, is_stem_of
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.files import stamp
from apocrypha_tui.markdown.front_matter import with_field


class Saved(NamedTuple):
    card: Card
    """The card that now holds the text."""
    draft: Draft
    """To go on editing it."""
    conflict: Card | None = None
    """The same card, if the original had changed meanwhile and was left alone."""
    message: str = ""


class CardNotebook(NotebookRenamer):
    def new_id(self, name: str) -> CardId:
        return self.id_for(Place(OWN, f"{self._usable_name(name)}.md"))

    def keep(self, card: CardId) -> None:
        if card not in self._scanner.ids.records and (found := self.get(card)):
            with self._changing():
                self._record(card, self._scanner.record_of(found))
                if found.search_only:
                    self._read_back(found.place, found.folder)

    def add(self, card: CardRef, known: str, text: str) -> None:
        with self._changing():
            if self.get(card.id):
                return
            if kept := self._kept_in_trash(card.id):
                as_added = new_card_text(card, kept.stem, known, text).encode()
                if is_stem_of(kept.stem, card.name) and read_card_file(kept) == as_added:
                    self.restore(card.id)
                    return
                self._give_up_id(card.id, kept)
            place = self._free_place(Place(OWN, f"{file_stem(card.name)}.md"))
            self._record(card.id, Record(place, card.name, card.kind))
            self._write(place, None, new_card_text(card, place.stem, known, text).encode())
            self._read_back(place, self.folder)

    def _give_up_id(self, card: CardId, kept: Path) -> None:
        """The card that had this id stays in the trash, under another."""
        record = self._scanner.ids.records[card]._replace(trashed=True)
        self._record(other := self.id_for(record.place), record)
        self._files.change(Move(place=_in_trash(card, kept), to=_in_trash(other, kept)))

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
                    self._write(card.place, draft.stored, data)
                    card = self._read_back(card.place, card.folder)
                    return Saved(card, Draft(card, data))
            name = draft.card.name
            place = self._free_place(Place(OWN, f"{file_stem(name)} ({MY_VERSION}).md"))
            self._write(place, None, data)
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

    def _kept_in_trash(self, card: CardId) -> Path | None:
        """The copy decides, and not the record, which a kill may have kept from being written."""
        if card not in self._scanner.ids.records or card in self._scanner.index.by_id:
            return None
        copies = [*markdown_files(folder := self.folder / TRASH / card, [])]
        return folder / max(copies, key=lambda copy: copy[1][2])[0] if copies else None

    def trash(self, card: CardId) -> None:
        """The trash is in the campaign's own folder, also for a card from the vault."""
        with self.all_or_nothing():
            if self.get(card) is None:
                return
            draft = self.draft(card)
            self._record(card, record := self._scanner.record_of(draft.card))
            kept, path = _in_trash(card, draft.card.path), draft.card.path
            self._files.put(kept, draft.stored, writable_mode(path))
            self._write(draft.card.place, draft.stored, None)
            self._scanner.forget(record.place)
            self._record(card, record._replace(trashed=True))

    def trashed(self) -> list[CardRef]:
        """The latest first."""
        with self._index():
            records = dict(self._scanner.ids.records)
            copies = {card: kept for card in records if (kept := self._kept_in_trash(card))}
        dated = [(now[2], card) for card, kept in copies.items() if (now := stamp(kept))]
        latest = (card for _, card in sorted(dated, reverse=True))
        return [CardRef(id=c, name=records[c].name, kind=records[c].kind) for c in latest]

    def restore(self, card: CardId) -> None:
        with self._changing():
            if not (kept := self._kept_in_trash(card)):
                if not self.get(card):
                    raise Refusal("That card is no longer in the notebook's trash.")
                return
            data, record = read_card_file(kept), self._scanner.ids.records[card]
            self._record(card, record._replace(trashed=True))
            place, roots = record.place, self._folders.roots()
            if not os.path.isdir(roots.get(place.root, "")):  # noqa: PTH112
                place = Place(OWN, kept.name)
            place = self._free_place(place)
            self._record(card, record._replace(place=place, trashed=False))
            self._write(place, None, data, S_IMODE(kept.stat().st_mode))
            self._read_back(place, roots[place.root])
            with suppress(Refusal):
                self._files.put(_in_trash(card, kept), None)

    def link(self, folder: Path | str) -> None:
        """Use a folder of Markdown where it is, in place of any that was linked before."""
        self._folders.link(Path(folder))
        self._relinked()

    def unlink(self) -> None:
        self._folders.unlink()
        self._relinked()

    def vault_folder(self, typed: str) -> str:
        """The folder whose path in the vault is `typed`, or ends so. `.` is the whole vault."""
        if self._folders.vault() is None:
            raise Refusal(NOT_LINKED)
        folders = [each.where for each in self.vault_folders()]
        wanted = identity(typed.replace("\\", "/").strip().removeprefix("./").strip("/"))
        exact = [each for each in folders if identity(each) == ("" if wanted == "." else wanted)]
        found = exact or [each for each in folders if identity(each).endswith(f"/{wanted}")]
        if not found:
            raise Refusal(one_line(f"The vault has no folder {typed} with Markdown in it."))
        if found[1:] and not exact:
            raise Refusal(one_line(f"That could be {some(found, 'or')}: type one of those."))
        return found[0]

    def use_folder(self, where: str, use: Use) -> None:
        self._folders.use(where, use)
        self._relinked()

    def _relinked(self) -> None:
        with self._scanning():
            self.refresh()
        self._tell_listeners()


def _in_trash(card: CardId, file: Path) -> Place:
    return Place(OWN, f"{TRASH}/{card}/{file.name}")
