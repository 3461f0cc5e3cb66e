"""The cards in memory, by id, name and link. Adding or removing one costs only its own size."""

from collections.abc import Callable, Iterable

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.history.views.summaries import plain
from apocrypha_tui.features.notebook.files.card import Card, Place
from apocrypha_tui.features.notebook.files.lookup.link_targets import card_meant
from apocrypha_tui.features.notebook.files.lookup.mentions import Mentions
from apocrypha_tui.features.notebook.files.lookup.multimap import MultiMap
from apocrypha_tui.features.notebook.files.lookup.search import Search


def _key(name: str) -> str:
    return " ".join(plain(name).split())


def _last_part(target: str) -> str:
    return _key(target.rpartition("/")[2])


def _path(card: Card) -> str:
    return _key(card.where.rpartition(".")[0])


class Index:
    def __init__(self) -> None:
        self.by_id: dict[CardId, Card] = {}
        self.by_place: dict[Place, CardId] = {}
        self.search = Search()
        self.mentions = Mentions()
        self._names, self._aliases, self._former = MultiMap(), MultiMap(), MultiMap()
        self._linkers = MultiMap()
        """The cards that have a link, by the last part of its target."""
        self._in_order: tuple[Card, ...] | None = None

    def _keys(self, card: Card) -> Iterable[tuple[MultiMap, Iterable[str]]]:
        yield self._names, {_key(card.name), _key(card.place.stem)}
        yield self._aliases, {*map(_key, card.aliases)}
        yield self._former, {*map(_key, card.former_names)}
        yield self._linkers, {*map(_last_part, card.targets)}

    def put(self, card: Card) -> None:
        self.remove(card.id)
        self.by_id[card.id], self.by_place[card.place] = card, card.id
        for table, keys in self._keys(card):
            table.add(keys, card.id)
        self.search.add(card)
        self.mentions.add(card)
        self._in_order = None

    def remove(self, card_id: CardId) -> None:
        if card := self.by_id.pop(card_id, None):
            del self.by_place[card.place]
            for table, keys in self._keys(card):
                table.remove(keys, card_id)
            self.search.remove(card)
            self.mentions.remove(card)
            self._in_order = None

    def in_order(self) -> tuple[Card, ...]:
        """Without the notes that are kept for search only."""
        if self._in_order is None:
            cards = (card for card in self.by_id.values() if not card.search_only)
            self._in_order = tuple(sorted(cards, key=lambda c: f"{plain(c.name)}\0{c.where}"))
        return self._in_order

    def _cards(self, ids: Iterable[CardId]) -> list[Card]:
        return sorted((self.by_id[card] for card in ids), key=lambda card: card.place)

    def _under(self, table: MultiMap, key: str) -> list[Card]:
        return [card for card in self._cards(table.get(key)) if not card.search_only]

    def named(self, name: str) -> list[Card]:
        """Those with that very name, whatever its case."""
        cards = self._under(self._names, _key(name))
        return [card for card in cards if identity(card.name) == identity(name)]

    def in_any_case(self, place: Place) -> list[Card]:
        """Those whose files would be one with that place's on Windows or a Mac."""
        cards = self._cards(self._names.get(_key(place.stem)))
        wanted = place.root, identity(place.where)
        return [card for card in cards if (card.place.root, identity(card.where)) == wanted]

    def find(self, typed: str) -> list[Card]:
        """A note that is kept for search only is found only as `folder/name`."""
        key = _key(typed)
        return (
            self.named(typed)
            or self._under(self._names, key)
            or (self._at_path(key) if "/" in key else [])
            or self._under(self._aliases, key)
            or self._under(self._aliases, f"the {key}")
        )

    def _at_path(self, key: str) -> list[Card]:
        cards = self._cards(self._names.get(_last_part(key)))
        cards = [card for card in cards if f"/{self._full_path(card)}".endswith(f"/{key}")]
        return [card for card in cards if self._full_path(card) == key] or cards

    @staticmethod
    def _full_path(card: Card) -> str:
        return f"{_key(card.folder.name)}/{_path(card)}"

    def label(self, card: Card) -> str:
        """The least of its path that tells it from its twins."""
        parts = [card.folder.name, *card.place.folders, card.place.stem]
        labels = [card.name, *("/".join(parts[-n:]) for n in range(2, len(parts) + 1))]
        return next((label for label in labels if self.find(label) == [card]), labels[-1])

    def link_to(self, card: Card) -> str:
        """A target that leads to it in Obsidian too, which knows only its file's name."""
        if not card.in_vault:
            return self.label(card)
        stem = card.place.stem
        return card.where.rpartition(".")[0] if self.files_called(stem)[1:] else stem

    def files_called(self, stem: str) -> list[Card]:
        return self._called(stem, self._names, lambda card: [card.place.stem])

    def _called(
        self, name: str, table: MultiMap, names: Callable[[Card], Iterable[str]]
    ) -> list[Card]:
        """The tables' keys have no accents, but for a link those count."""
        cards, wanted = (self.by_id[card] for card in table.get(_key(name))), identity(name)
        return [card for card in cards if wanted in map(identity, names(card))]

    def resolve(self, target: str, source: Card | None) -> Card | None:
        """The card that a link leads to. It is looked up here, so never outside the folders.

        Obsidian knows a note only by its file's name. Where it would find none, a card's title, an
        alias or a former name will do.
        """
        name = target.rpartition("/")[2]
        if found := card_meant(self.files_called(name), target, source):
            return found
        other_names: tuple[tuple[MultiMap, Callable[[Card], Iterable[str]]], ...] = (
            (self._names, lambda card: [card.name]),
            (self._aliases, lambda card: card.aliases),
            (self._former, lambda card: card.former_names),
        )
        for table, names in other_names:
            # Such a name may have a slash of its own.
            whole = self._called(target, table, names) if name != target else ()
            if found := card_meant(whole, name, source) or card_meant(
                self._called(name, table, names), target, source
            ):
                return found
        return None

    def linking_to(self, name: str) -> list[Card]:
        """The cards with a link that ends in that name, wherever it leads."""
        return self._cards(self._linkers.get(_last_part(name)))

    def links(self, card: Card) -> list[Card]:
        found = (self.resolve(target, card) for target in card.targets)
        return [*{each.id: each for each in found if each and each.id != card.id}.values()]

    def backlinks(self, card: Card) -> list[Card]:
        keys = {*map(_last_part, (card.name, card.place.stem, *card.aliases, *card.former_names))}
        sources = self._cards({source for key in keys for source in self._linkers.get(key)})
        linking = [
            source
            for source in sources
            if source.id != card.id
            and any(
                _last_part(target) in keys and self.resolve(target, source) is card
                for target in source.targets
            )
        ]
        return sorted(linking, key=lambda source: plain(source.name))
