"""Keeps the index in step with the files, reading only those that have changed."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.files.card import CARD_LIMIT, OWN, Card, Place, Problem
from apocrypha_tui.features.notebook.files.disk.folder_uses import FolderUses, Use
from apocrypha_tui.features.notebook.files.disk.folders import Folders, path_inside, read_card_file
from apocrypha_tui.features.notebook.files.disk.ids import (
    IdRecords,
    PutFile,
    Record,
    describes,
    marks_of,
    recognise,
)
from apocrypha_tui.features.notebook.files.lookup.index import Index
from apocrypha_tui.features.notebook.files.text.parsing import parse_card
from apocrypha_tui.files import Stamp, decode, stamp

_MOST_FORMER_NAMES = 10


class Scanner:
    def __init__(self, folders: Folders) -> None:
        self.folders = folders
        self.index = Index()
        self.ids = IdRecords(folders.own)
        self.lock = RLock()
        """Held to use `index` or `ids`. A scan holds it for one card at a time."""
        self.scanning = RLock()
        """Held for a whole scan or a change to the files. It is taken before `lock`."""
        self.version = 0
        self.complete = False
        """Every file has been read at least once."""
        self.put_file: PutFile | None = None
        """How records are written. Only whoever holds the campaign may."""
        self.uses: FolderUses | None = None
        self.left_out: list[str] = []
        """The paths of the vault's files that are not to be read."""
        self._stamps: dict[Place, tuple[Path, Stamp | None]] = {}
        """The root in which each file was read, and its stamp then."""
        self._folder_problems: list[Problem] = []
        self._unreadable: dict[Place, Problem] = {}

    @property
    def problems(self) -> list[Problem]:
        files = (each for place, each in self._unreadable.items() if self._use(place) == "cards")
        return [*self._folder_problems, *files]

    @property
    def unreadable(self) -> list[str]:
        """The paths of the files that had to be left out."""
        return [place.where for place in self._unreadable]

    def _use(self, place: Place) -> Use:
        """A card that the table refers to stays one, so that no choice changes what is in play."""
        if place.root == OWN or self.uses is None or self.ids.at(place):
            return "cards"
        return self.uses.of(place.where)

    def _has_another_use(self, place: Place) -> bool:
        card = self.index.by_id.get(self.index.by_place.get(place, CardId("")))
        return card is not None and card.search_only != (self._use(place) != "cards")

    def forget_records(self) -> None:
        """The next scan reads them all again, since some may have been taken back."""
        with self.lock:
            for card in self.ids.records:
                if found := self.index.by_id.get(card):
                    self.forget(found.place)
            self.ids = IdRecords(self.folders.own)

    def scan(self, pause: Callable[[], None] = lambda: None) -> None:
        """`pause` is called between files. It may wait, or raise to give up."""
        with self.scanning:
            with self.lock:
                records_changed = self.ids.read_all()
            problems: list[Problem] = []
            files = self._files(problems, pause)
            with self.lock:
                for place in [place for place in self._stamps if place not in files]:
                    self.forget(place)
                if records_changed:
                    self._follow_records()
            new: list[Place] = []
            changed: list[Card] = []
            for place, found in files.items():
                if self._stamps.get(place) != found or self._has_another_use(place):
                    pause()
                    new += [] if self.complete and place in self._stamps else [place]
                    changed += filter(None, [self.read(place, found[0])])
            self._recognise(new, files)
            for card in changed:
                if (record := self.ids.records.get(card.id)) and not describes(record, card):
                    pause()
                    self.update_record(card.id)
            if problems != self._folder_problems or not self.complete:
                self._folder_problems, self.complete = problems, True
                self.version += 1

    def _files(
        self, problems: list[Problem], pause: Callable[[], None]
    ) -> dict[Place, tuple[Path, Stamp]]:
        files: dict[Place, tuple[Path, Stamp]] = {}
        left_out: list[str] = []
        self.uses = self.folders.uses()
        for place, folder, now in self.folders.files(problems, self.uses):
            pause()
            if self._use(place) == "left out":
                left_out.append(place.where)
                continue
            if len(files) == CARD_LIMIT:
                message = (
                    f"A notebook holds at most {CARD_LIMIT:,} cards, and the rest of {folder} is "
                    "left out: link a smaller folder, or leave some folders out."
                )
                problems.append(Problem("folder", None, message))
                break
            files[place] = folder, now
        self.left_out = left_out
        return files

    def _follow_records(self) -> None:
        """Another program has given a file an id."""
        for card in [*self.index.by_id.values()]:
            recorded = self.ids.at(card.place)
            if recorded != card.id and (recorded or card.id in self.ids.records):
                self.forget(card.place)

    def read(self, place: Place, folder: Path) -> Card | None:
        """Read one file into the index. None, and a problem, if it cannot be read."""
        path = folder / place.where
        now = stamp(path)
        try:
            card = parse_card(decode(read_card_file(path), path), place, folder)
        except Refusal as refusal:
            with self.lock:
                self.forget(place)
                if now:
                    # It stays unstamped, since repairing its permissions would not change a stamp.
                    self._stamps[place] = folder, None
                    self._unreadable[place] = Problem("file", None, str(refusal))
            return None
        with self.lock:
            self._unreadable.pop(place, None)
            self._stamps[place] = folder, now
            return self._put(card)

    def _put(self, card: Card) -> Card:
        held = self.index.by_place.get(card.place)
        card_id = self.ids.at(card.place) or held or self.ids.free_id(card.place, self.index.by_id)
        if held and held != card_id:
            self.index.remove(held)
        record = self.ids.records.get(card_id)
        card = card._replace(id=card_id, former_names=former_names(record, card.name))
        if self._use(card.place) != "cards":
            card = card._replace(kind="note", search_only=True)
        self.index.put(card)
        self.version += 1
        return card

    def forget(self, place: Place) -> None:
        with self.lock:
            self._stamps.pop(place, None)
            self._unreadable.pop(place, None)
            if card := self.index.by_place.get(place):
                self.index.remove(card)
                self.version += 1

    def current(self, card_id: CardId) -> Card | None:
        """The card as its file is now. One with a record is found without a scan."""
        with self.lock:
            if card := self.index.by_id.get(card_id):
                place, folder = card.place, card.folder
                if (folder, stamp(card.path)) == self._stamps.get(place):
                    return card
            else:
                self.ids.read(card_id)
                record, roots = self.ids.records.get(card_id), self.folders.roots()
                if not record or record.trashed or record.place.root not in roots:
                    return None
                place, folder = record.place, roots[record.place.root]
            try:
                path_inside(folder, place.where)
            except Refusal:
                return None
            card = self.read(place, folder)
            return card if card and card.id == card_id else None

    def _recognise(self, new: list[Place], files: dict[Place, tuple[Path, Stamp]]) -> None:
        """Give their ids back to cards that were renamed or moved by another program."""
        with self.lock:
            lost = {
                card: record
                for card, record in self.ids.records.items()
                if not record.trashed and card not in self.index.by_id and record.place not in files
            }
            ids = filter(None, map(self.index.by_place.get, new if lost else ()))
            strangers = [self.index.by_id[card] for card in ids if card not in self.ids.records]
        for place, card_id in recognise(lost, strangers).items():
            with self.lock:
                self.ids.remember(card_id, lost[card_id]._replace(place=place))
                self.read(place, files[place][0])
            self.update_record(card_id, force=True)

    def record_of(self, card: Card) -> Record:
        with self.lock:
            cards = [*self.index.by_id.values()]
        marks = marks_of(card, cards)
        return Record(card.place, card.name, card.kind, marks, len(card.text), card.former_names)

    def update_record(self, card_id: CardId, force: bool = False) -> None:
        """Bring a card's record up to date, if it has one."""
        card = self.index.by_id.get(card_id)
        if card and self.put_file and card_id in self.ids.records:
            record = self.record_of(card)
            # On a full disk the old record still leads to the card, or to its marks.
            with self.lock, suppress(Refusal):
                if force or record != self.ids.records[card_id]:
                    self.ids.write(card_id, record, self.put_file)


def former_names(record: Record | None, name: str) -> tuple[str, ...]:
    """All that a card was called before it was called `name`."""
    names = dict.fromkeys((*record.former_names, record.name) if record else ())
    return tuple(old for old in names if identity(old) != identity(name))[-_MOST_FORMER_NAMES:]
