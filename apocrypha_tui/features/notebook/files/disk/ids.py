"""Which file each id stands for. Nothing about this is written in a card.

Most ids are worked out from the card's place. One that the table refers to has a record, which
follows the card when it is renamed or trashed. Each record is a file of its own, so that two
computers that sync the campaign seldom write the same one.
"""

import re
import unicodedata
import zlib
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from hashlib import blake2s
from itertools import count
from pathlib import Path
from typing import NamedTuple

import tomli_w

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.features.notebook.files.card import OWN, Card, Place
from apocrypha_tui.features.notebook.state import CARD_KINDS
from apocrypha_tui.files import Stamp, read_toml, stamp

_ID = re.compile(r"[0-9a-z][0-9a-z-]{0,63}")
_FOLDER = ".ids"
_MOST_MARKS = 6
PutFile = Callable[[Place, bytes], None]


class Record(NamedTuple):
    place: Place
    name: str
    kind: CardKind
    marks: tuple[int, ...] = ()
    """Checksums of lines that no other card had, by which it is known under another name."""
    length: int = 0
    former_names: tuple[str, ...] = ()
    trashed: bool = False


def same_form(place: Place) -> Place:
    """A Mac and Linux may spell one accented file name in two ways."""
    if place.where.isascii():
        return place
    return Place(place.root, unicodedata.normalize("NFC", place.where))


class IdRecords:
    def __init__(self, notebook: Path) -> None:
        self._folder = notebook / _FOLDER
        self.records: dict[CardId, Record] = {}
        self._by_place: dict[Place, CardId] = {}
        self._stamps: dict[CardId, Stamp | None] = {}

    def at(self, place: Place) -> CardId | None:
        return self._by_place.get(same_form(place))

    def free_id(self, place: Place, *taken: Container[CardId]) -> CardId:
        """For a file with no record. A card that was once in that place keeps its own id."""
        root, where = same_form(place)
        seeds = (f"{root}:{where}:{n}".encode(errors="replace") for n in count())
        ids = (CardId(blake2s(seed, digest_size=6).hexdigest()) for seed in seeds)
        return next(
            card for card in ids if not any(card in each for each in (self.records, *taken))
        )

    def read_all(self) -> bool:
        """Catch up with the records on disk. True if any had changed."""
        with suppress(OSError):
            ids = sorted(CardId(path.stem) for path in self._folder.glob("*.toml"))
            return sum(map(self.read, ids)) > 0
        return False

    def read(self, card: CardId) -> bool:
        """A damaged record is passed over, and its card then counts as a new one."""
        if not _ID.fullmatch(card):
            return False
        path = self._folder / f"{card}.toml"
        if (now := stamp(path)) == self._stamps.get(card):
            return False
        self._stamps[card] = now
        with suppress(Refusal, KeyError, TypeError, ValueError):
            stored = read_toml(path)
            place = Place(str(stored["root"]), str(stored["file"]))
            if any(part[:1] in ("", ".") for part in re.split(r"[/\\]", place.where)):
                return False
            record = Record(
                place,
                one_line(str(stored["name"])),
                stored["kind"] if stored["kind"] in CARD_KINDS else "note",
                tuple(map(int, stored["marks"])),
                int(stored.get("length", 0)),
                tuple(one_line(str(name)) for name in stored["former_names"]),
                bool(stored["trashed"]),
            )
            self.remember(card, record)
            return True
        return False

    def remember(self, card: CardId, record: Record) -> None:
        """For this process alone."""
        if (old := self.records.get(card)) and self.at(old.place) == card:
            del self._by_place[same_form(old.place)]
        self.records[card] = record
        if not record.trashed:
            self._by_place[same_form(record.place)] = card

    def write(self, card: CardId, record: Record, put: PutFile) -> None:
        if not _ID.fullmatch(card):
            raise Refusal(f'"{card}" is not the id of a card.')
        if one_line(record.place.where) != record.place.where:
            raise Refusal(f"The name of {record.place.where} cannot be written down: rename it.")
        fields = record._asdict()
        del fields["place"]
        text = tomli_w.dumps({"root": record.place.root, "file": record.place.where, **fields})
        put(Place(OWN, f"{_FOLDER}/{card}.toml"), text.encode())
        self._stamps[card] = stamp(self._folder / f"{card}.toml")
        self.remember(card, record)


def _checksum(line: str) -> int:
    return zlib.crc32(line.encode())


def prose_lines(card: Card) -> set[str]:
    return {line for raw in card.text.split("\n") if (line := raw.strip()) and line[0] != "#"}


def marks_of(card: Card, cards: Iterable[Card]) -> tuple[int, ...]:
    """A line that another card has too, as from a template, would pass that one off as this."""
    others = [other for other in cards if other.id != card.id]
    longest = sorted(prose_lines(card), key=lambda line: (-len(line), line))[:_MOST_MARKS]
    own = [line for line in longest if not any(line in other.text for other in others)]
    name = identity(card.name)
    if not own and not any(identity(other.name) == name for other in others):
        own = [f"#{name}"]
    return tuple(map(_checksum, own))


def _all_marks(card: Card) -> set[int]:
    return {*map(_checksum, (*prose_lines(card), f"#{identity(card.name)}"))}


def describes(record: Record, card: Card) -> bool:
    """Whether a record is as good as a new one, which takes a look at every other card."""
    same = (record.name, record.kind, record.length) == (card.name, card.kind, len(card.text))
    return same and _all_marks(card).issuperset(record.marks)


def _fits(record: Record, card: Card, marks_found: int) -> bool:
    """One that is much longer is more likely another card, into which this was pasted."""
    return 2 * marks_found >= len(record.marks) and len(card.text) <= 1.25 * record.length + 80


def recognise(lost: dict[CardId, Record], strangers: Sequence[Card]) -> dict[Place, CardId]:
    """Pair records whose files have gone with the cards that have at least half their marks.

    Where two could be meant, neither is: a wrong guess could reveal a secret card.
    """
    owners = {mark: card for card, record in lost.items() for mark in record.marks}
    fits: dict[CardId, list[Place]] = {}
    for stranger in strangers if owners else ():
        found = [owners[mark] for mark in _all_marks(stranger) if mark in owners]
        likely = [card for card in set(found) if _fits(lost[card], stranger, found.count(card))]
        if len(likely) == 1:
            fits.setdefault(likely[0], []).append(stranger.place)
    return {places[0]: card for card, places in fits.items() if len(places) == 1}
