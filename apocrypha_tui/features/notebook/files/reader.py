"""A campaign's notebook, as anyone may read it without holding the campaign."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.history.views.summaries import EntrySummary
from apocrypha_tui.features.notebook.files.card import OWN, Card, Hit, Problem
from apocrypha_tui.features.notebook.files.disk.folders import Folders
from apocrypha_tui.features.notebook.files.lookup.index import Index
from apocrypha_tui.features.notebook.files.lookup.problems import links_to_nothing, problems_among
from apocrypha_tui.features.notebook.files.lookup.survey import VaultFolder, survey
from apocrypha_tui.features.notebook.files.watching.background import Background
from apocrypha_tui.features.notebook.files.watching.scanner import Scanner
from apocrypha_tui.features.notebook.rules.players_copies import escaped
from apocrypha_tui.markdown.links import Link, with_links_replaced
from apocrypha_tui.markdown.picture_links import picture_of


class NotebookReader:
    """Any thread may use it. The files are read at the first question, or after `start`."""

    def __init__(self, campaign: Path) -> None:
        self._folders = Folders(campaign)
        self._scanner = Scanner(self._folders)
        self._background: Background | None = None
        self._listeners: list[Callable[[], object]] = []
        self._stale = True

    @property
    def folder(self) -> Path:
        """The campaign's own folder of cards, which need not exist yet."""
        return self._folders.own

    @property
    def vault(self) -> Path | None:
        return next((path for root, path in self._folders.roots().items() if root != OWN), None)

    @property
    def ready(self) -> bool:
        """Whether the cards have been read, so that no question will wait for that."""
        return self._scanner.complete

    @property
    def version(self) -> int:
        """It grows whenever a card changes."""
        return self._scanner.version

    def start(self, on_change: Callable[[], object]) -> None:
        """Read the cards in a thread, and follow their files until `close`.

        `on_change` is called, from any thread, when cards change.
        """
        self._listeners.append(on_change)
        if self._background is None:
            self._background = Background(self._scanner, self._tell_listeners)
            self._background.start()

    def _tell_listeners(self) -> None:
        for listener in [*self._listeners]:
            listener()

    def defer(self) -> None:
        """Someone is at the keys: the thread stands back for a moment."""
        if self._background:
            self._background.defer()

    def expire(self) -> None:
        """The files may have changed. Unless they are followed, the next question looks."""
        self._stale = True
        self.defer()

    def refresh(self) -> None:
        """Catch up with the files now."""
        with self._scanning():
            self._stale = False
            self._scanner.scan()

    def close(self) -> None:
        self._listeners.clear()
        if background := self._background:
            self._background = None
            background.stop()

    @contextmanager
    def _scanning(self) -> Iterator[None]:
        with self._background.awaited() if self._background else nullcontext():
            self._scanner.scanning.acquire()
        try:
            yield
        finally:
            self._scanner.scanning.release()

    def _catch_up(self) -> None:
        if not self.ready or (self._stale and not self._background):
            self.refresh()

    @contextmanager
    def _index(self) -> Iterator[Index]:
        self._catch_up()
        with self._scanner.lock:
            yield self._scanner.index

    def cards(self) -> Sequence[Card]:
        """By name, without the notes that are kept for search only."""
        with self._index() as index:
            return index.in_order()

    def all_that_were_read(self) -> Sequence[Card]:
        with self._index() as index:
            return [*index.by_id.values()]

    def vault_folders(self) -> list[VaultFolder]:
        with self._index() as index:
            uses = self._scanner.uses
            return survey(index.by_id.values(), self._scanner.left_out, uses) if uses else []

    def get(self, card: CardId) -> Card | None:
        """As its file is now. A card that the table refers to does not wait for the others."""
        was_there = card in self._scanner.index.by_id
        if found := self._scanner.current(card):
            return found
        self._stale |= was_there
        record = self._scanner.ids.records.get(card)
        if record and (record.trashed or self._background):
            return None
        self._catch_up()
        return self._scanner.current(card)

    def is_out_of_reach(self, card: CardId) -> bool:
        """Whether a card that `get` does not find may be there once its file can be read again."""
        self._catch_up()
        if (record := self._scanner.ids.records.get(card)) is None or record.trashed:
            return False
        root = self._folders.roots().get(record.place.root)
        try:
            if root is None or not any(root.iterdir()):
                return record.place.root != OWN
            return (root / record.place.where).exists()
        except OSError:
            return True

    def require(self, card: CardId) -> Card:
        if found := self.get(card):
            return found
        self.refresh()
        if found := self.get(card):
            return found
        record = self._scanner.ids.records.get(card)
        name = record.name if record else "That card"
        if record and record.trashed:
            raise Refusal(f"{name} is in the notebook's trash: restore it first.")
        raise Refusal(f"{name} is no longer in the notebook, or cannot be read: look for its file.")

    def find(self, typed: str) -> Sequence[Card]:
        with self._index() as index:
            if (found := index.find(typed)) or not self._stale:
                return found
        # A script may name a file that it has only just written, before the thread has seen it.
        self.refresh()
        return self.find(typed)

    def label(self, card: CardId) -> str:
        with self._index() as index:
            return index.label(found) if (found := index.by_id.get(card)) else ""

    def link_to(self, card: Card) -> str:
        with self._index() as index:
            return index.link_to(card)

    def names(self, card: CardId) -> Sequence[str]:
        with self._index() as index:
            if (found := index.by_id.get(card)) is None:
                return ()
            return found.name, found.place.stem, *found.aliases, *found.former_names

    def body(self, card: CardId) -> str:
        return self.require(card).text

    def search(self, text: str, kind: CardKind | None = None, limit: int | None = 200) -> list[Hit]:
        """The best first. With no text, the cards by name."""
        with self._index() as index:
            if text.strip():
                return index.search.hits(text, kind, limit)
            cards = (card for card in index.in_order() if kind in (None, card.kind))
            return [Hit(card, "name") for card in islice(cards, limit)]

    def resolve(self, source: CardId | None, target: str) -> Card | None:
        with self._index() as index:
            return index.resolve(target, index.by_id.get(source) if source else None)

    def links(self, card: CardId) -> list[Card]:
        with self._index() as index:
            return index.links(found) if (found := index.by_id.get(card)) else []

    def backlinks(self, card: CardId) -> list[Card]:
        with self._index() as index:
            return index.backlinks(found) if (found := index.by_id.get(card)) else []

    def linked_markdown(self, card: CardId) -> str:
        """Its text for the GM, with each link as `[shown](card:ID)`, or `(new:NAME)` for none."""

        def as_markdown(link: Link) -> str:
            if picture := picture_of(link):
                return f"*(picture: {escaped(picture)})*"
            if not (link.target or link.wiki):
                return link.source
            words = link.shown or link.name + link.part or link.source.strip("![]")
            shown = re.sub(r"[\\\[\]<>|]", r"\\\g<0>", words)
            if not link.target:
                return shown
            found = self.resolve(card, link.target)
            address = f"card:{found.id}" if found else f"new:{quote(link.name, safe='')}"
            return f"[{shown}]({address})"

        return with_links_replaced(self.body(card), as_markdown)

    def named_in(self, text: str) -> list[Card]:
        """The cards that a text names, by name or alias, in the order in which it does."""
        with self._index() as index:
            return [index.by_id[card] for card in index.mentions.named_in(text)]

    def moments(self, card: CardId, summaries: Iterable[EntrySummary]) -> Sequence[EntrySummary]:
        """Those of the log's entries that stand and name the card."""
        with self._index() as index:
            found = index.by_id.get(card)
            return index.mentions.moments(found, summaries) if found else []

    def unread(self) -> list[Problem]:
        """The folders and files that had to be left out."""
        with self._index():
            return self._scanner.problems

    def _checked(self) -> list[Card]:
        return [card for card in self.cards() if not card.place.is_template]

    def faults(self) -> list[Problem]:
        """The problems that call for a repair, the gravest first."""
        with self._index() as index:
            return [*self._scanner.problems, *problems_among(index, self._checked())]

    def dead_links(self) -> list[Problem]:
        """These may only be cards that are still to be written. Finding them follows every link."""
        with self._index() as index:
            return [*links_to_nothing(index, self._checked(), self._scanner.left_out)]

    def problems(self) -> list[Problem]:
        return [*self.faults(), *self.dead_links()]
