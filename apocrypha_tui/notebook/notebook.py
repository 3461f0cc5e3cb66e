"""The notebook of a campaign that is open for play, which can be written as well as read."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.engine.cards import CardId, CardKind, CardRef
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import as_name
from apocrypha_tui.files import refusing, stamp, sync_folder, write_whole
from apocrypha_tui.markdown.front_matter import with_field
from apocrypha_tui.notebook.card import CARD_LIMIT, OWN, Card, Place
from apocrypha_tui.notebook.card_files import ChangedMeanwhile, replace_card, write_new
from apocrypha_tui.notebook.card_text import Draft, new_card_text
from apocrypha_tui.notebook.file_names import file_stem, is_stem_of
from apocrypha_tui.notebook.folders import markdown_files, path_inside, read_card_file
from apocrypha_tui.notebook.ids import Record
from apocrypha_tui.notebook.problems import MY_VERSION
from apocrypha_tui.notebook.renaming import gives_name, relinked, renamed_text
from apocrypha_tui.notebook.scanner import former_names
from apocrypha_tui.notebook.writer import NotebookWriter

_TRASH = ".trash"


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
            write_new(self.folder, place, new_card_text(card, place.stem, known, text).encode())
            self._read_back(place, self.folder)

    def _give_up_id(self, card: CardId, kept: Path) -> None:
        """The card that had this id stays in the trash, under another."""
        record = self._scanner.ids.records[card]._replace(trashed=True)
        self._record(other := self.id_for(record.place), record)
        with refusing("move", kept.parent):
            kept.parent.rename(kept.parent.with_name(other))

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

    def _links_by(self, card: Card, names: Sequence[str]) -> dict[Card, set[str]]:
        """The targets that lead to `card` by one of `names`, in each card that has any."""

        def leads_here(target: str, source: Card) -> bool:
            found = gives_name(target, names) and self.resolve(source.id, target)
            return bool(found and found.id == card.id)

        sources = (*self.backlinks(card.id), card)
        links = {each: {t for t in each.targets if leads_here(t, each)} for each in sources}
        return {source: targets for source, targets in links.items() if targets}

    def _relink(self, source: Card, targets: set[str], names: Sequence[str], to: Card) -> None:
        self._edit(source.id, partial(relinked, targets=targets, old_names=names, card=to))

    def linking_from_vault(self, card: CardId) -> Sequence[Card]:
        found = self.get(card)
        links = self._links_by(found, _names_of(found)) if found else {}
        return [source for source in links if source.in_vault and source.id != card]

    def rename(self, card: CardId, name: str, *, everywhere: bool = False) -> None:
        """If other files in the vault keep their links, the card gets its old name as an alias."""
        with self._changing():
            draft = self.draft(card)
            old, name = draft.card, self._usable_name(name, own=card)
            if name == old.name:
                return
            where = "/".join((*old.place.folders, file_stem(name) + old.path.suffix))
            place = self._free_place(Place(old.place.root, where), old)
            links = self._links_by(old, old_names := _names_of(old, but=name))
            ours = [each for each in links if everywhere or not each.in_vault or each.id == card]
            text = renamed_text(draft.text, old, name, place.stem, len(ours) < len(links))
            data = draft.encoded(text)
            self._move(old, place, name)
            try:
                if data != draft.stored:
                    replace_card(old._replace(place=place), draft.stored, data)
            except Refusal:
                self._move(old._replace(place=place), old.place, old.name)
                self._read_back(old.place, old.folder)
                raise
            new = self._read_back(place, old.folder)
            for source in ours:
                # A link that cannot be rewritten still leads here, by the former name.
                with suppress(Refusal):
                    self._relink(source, links[source], old_names, new)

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

    def _kept_in_trash(self, card: CardId) -> Path | None:
        """The copy decides, and not the record, which a kill may have kept from being written."""
        if card not in self._scanner.ids.records or card in self._scanner.index.by_id:
            return None
        copies = [*markdown_files(folder := self.folder / _TRASH / card, [])]
        return folder / max(copies, key=lambda copy: copy[1][2])[0] if copies else None

    def trash(self, card: CardId) -> None:
        """The trash is in the campaign's own folder, also for a card from the vault."""
        with self._changing():
            if self.get(card) is None:
                return
            draft = self.draft(card)
            self._record(card, record := self._scanner.record_of(draft.card))
            write_whole(kept := self.folder / _TRASH / card / draft.card.path.name, draft.stored)
            try:
                replace_card(draft.card, draft.stored, None)
            except Refusal:
                _discard(kept)
                raise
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
            write_new(roots[place.root], place, data)
            self._read_back(place, roots[place.root])
            _discard(kept)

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


def _names_of(card: Card, but: str = "") -> tuple[str, ...]:
    """What links may call it, apart from its aliases and the former name that it is taking back."""
    return card.name, card.place.stem, *(old for old in card.former_names if old != but)


def _discard(kept: Path) -> None:
    with suppress(OSError):
        kept.unlink()
        kept.parent.rmdir()
