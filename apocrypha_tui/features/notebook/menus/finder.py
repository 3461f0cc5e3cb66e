"""Finding cards: the words typed, the filter that is on, and which card is selected."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.notebook.files.card import Card, Hit
from apocrypha_tui.features.notebook.rules.players_words import Publisher
from apocrypha_tui.features.notebook.state import CardState
from apocrypha_tui.features.notebook.views.card_views import Listing, ToCard, ToNewCard
from apocrypha_tui.features.notebook.views.rows import CardRow, card_row, is_done
from apocrypha_tui.features.table.menus.controller import Gm

MOST_HITS = 100
"""Of a search by words. With none, every card is listed."""
_NO_CARDS = (
    "No cards yet. Type a name and press enter to write the first: a person, a place, a clue, "
    "a promise. ctrl+p plans a scene, or links an Obsidian vault."
)


class CardFilter(NamedTuple):
    kind: CardKind | None = None
    wants: Callable[[Card, CardState | None], bool] | None = None
    """Given what has happened to the card, if anything has."""
    changed: bool = False
    """It also lets through the revealed cards whose Known section has changed."""


def _found(_card: Card, state: CardState | None) -> bool:
    return bool(state and state.found)


def _secret(card: Card, state: CardState | None) -> bool:
    return card.kind != "scene" and not (state and state.revealed)


FILTERS = {
    "all": CardFilter(),
    "open threads": CardFilter("thread", lambda _, state: not (state and state.closed)),
    "clues to find": CardFilter("clue", lambda card, state: not _found(card, state)),
    "people": CardFilter("person"),
    "places": CardFilter("place"),
    "factions": CardFilter("faction"),
    "things": CardFilter("thing"),
    "scenes": CardFilter("scene"),
    "notes": CardFilter("note"),
    "to reveal": CardFilter(None, _secret, changed=True),
    "all threads": CardFilter("thread"),
    "clues found": CardFilter("clue", _found),
    "secret": CardFilter(None, _secret),
    "revealed": CardFilter(None, lambda _, state: bool(state and state.revealed)),
}


class Finder:
    """It finds nothing until the notebook has been read, unless it is told to `wait`."""

    def __init__(self, gm: Gm, chosen: str = "all", *, offers_new: bool = True) -> None:
        self._gm = gm
        self.notebook = gm.campaign.notebook
        self.typed = ""
        self.filter = chosen
        self._offers_new = offers_new
        self._items: Sequence[Hit | ToNewCard] = ()
        self._found_for: object = None
        self._at = 0
        self._has_changed: Callable[[CardId, str], bool] = lambda _card, _text: False

    def wait(self) -> None:
        """A key that acts on the list may have come before the list did."""
        if not self.notebook.ready:
            self.notebook.refresh()

    def ask(self, typed: str, chosen: str | None = None) -> None:
        wanted = typed, chosen or self.filter
        if wanted != (self.typed, self.filter):
            self.typed, self.filter = wanted
            self._items, self._found_for, self._at = (), None, 0

    @property
    def kind(self) -> CardKind | None:
        """The only one that the filter lets through, if there is one."""
        return FILTERS[self.filter].kind

    def next_filter(self, step: int) -> None:
        names = [*FILTERS]
        self.ask(self.typed, names[(names.index(self.filter) + step) % len(names)])

    @property
    def items(self) -> Sequence[Hit | ToNewCard]:
        """When cards come and go, the selection stays on its card."""
        if not self.notebook.ready:
            return ()
        table = self._gm.table
        in_play = table.cards, table.copies, table.scene_cards
        wanted = self.typed, self.filter, self.notebook.version, in_play
        if wanted != self._found_for:
            before = _destination(self._items[self._at]) if self._items else None
            self._items, self._found_for = self._find(), wanted
            self._at = max(min(self._at, len(self._items) - 1), 0)
            if before:
                self._at = self._place_of(before)
        return self._items

    def _find(self) -> list[Hit | ToNewCard]:
        table, (kind, wants, changed), name = (
            self._gm.table,
            FILTERS[self.filter],
            self.typed.strip(),
        )
        states = {state.id: state for state in table.cards}
        self._has_changed = cache(Publisher(self.notebook, table).known_has_changed)
        # Only a card that has a state can be left out by its state.
        most = MOST_HITS + (len(states) if wants else 0) if name else None
        hits = self.notebook.search(name, kind, most)
        if wants:
            hits = [
                hit
                for hit in hits
                if wants(hit.card, states.get(hit.card.id))
                or (changed and self._has_changed(hit.card.id, hit.card.text))
            ]
        if name:
            taken = any(identity(c.name) == identity(name) for c in self.notebook.find(name))
            is_a_name = not (taken or name.startswith("#"))
            return [
                *hits[:MOST_HITS],
                *([ToNewCard(name)] if self._offers_new and is_a_name else []),
            ]
        pinned = {card.id: place for place, card in enumerate(table.scene_cards)}

        def order(hit: Hit) -> tuple[int, bool, bool]:
            card, state = hit.card, states.get(hit.card.id)
            done = bool(state and is_done(state, card))
            return pinned.get(card.id, len(pinned)), card.kind == "note", done

        return [*sorted(hits, key=order)]

    @property
    def count(self) -> str:
        cards = len(self.items) - sum(isinstance(item, ToNewCard) for item in self.items[-1:])
        more = "+" if self.typed.strip() and cards == MOST_HITS else ""
        return f"{cards:,}{more} card{'' if cards == 1 else 's'}"

    @property
    def at(self) -> int:
        return self._at if self.items else 0

    @property
    def selected(self) -> ToCard | ToNewCard | None:
        items = self.items
        return _destination(items[self._at]) if items else None

    def terms_in(self, card: CardId) -> tuple[str, ...]:
        """What the search found in that card's text, if that is how it was found."""
        hits = self.items if self.typed.strip() else ()
        found = (hit for hit in hits if isinstance(hit, Hit) and hit.card.id == card)
        return next((tuple(hit.terms) for hit in found if hit.how == "text"), ())

    def select(self, place: int) -> None:
        last = len(self.items) - 1
        self._at = max(min(place, last), 0)

    def point_at(self, wanted: ToCard | ToNewCard) -> None:
        """Select it, if it is listed."""
        if self.items:
            self._at = self._place_of(wanted)

    def _place_of(self, wanted: ToCard | ToNewCard) -> int:
        places = (at for at, item in enumerate(self._items) if _destination(item) == wanted)
        return next(places, self._at)

    def listing(self, rows: int) -> Listing:
        """With all that a list of so many rows could show."""
        items = self.items
        first = max(self._at - rows, 0)
        near = tuple(map(self._row, items[first : self._at + rows]))
        return Listing(near, first, len(items), self._at, "" if items else self._why_empty())

    def _why_empty(self) -> str:
        if not self.notebook.ready:
            return "Reading the cards…"
        return "No such cards." if self.notebook.cards() else _NO_CARDS

    def _row(self, item: Hit | ToNewCard) -> CardRow | ToNewCard:
        if isinstance(item, ToNewCard):
            return item
        row = card_row(self._gm.table, item.card, item.card.text)
        row = row._replace(changed=self._has_changed(item.card.id, item.card.text))
        return row._replace(summary=item.excerpt) if item.how == "text" and item.excerpt else row


def _destination(item: Hit | ToNewCard) -> ToCard | ToNewCard:
    return item if isinstance(item, ToNewCard) else ToCard(item.card.id)
