"""Finding cards by name, alias or text, while the GM types and despite a slip."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from apocrypha_tui.engine.cards import CardId, CardKind
from apocrypha_tui.engine.search import Query, plain
from apocrypha_tui.notebook.card import Card, Hit

_WORD = re.compile(r"[^\W_]+")
_LINK_MARKS = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?|\]\]|\*\*|^[#>*+ -]+")
_SHORTEST_SLIP = 4
_MOST_TERMS = 12
_MOST_TYPED = 200


def _spaced(name: str) -> str:
    """Each word has a space before it, so that a word's start can be looked for."""
    return " " + " ".join(_WORD.findall(plain(name).replace("'", "")))


class _Words:
    """The words that have been seen, among which a slip is looked for."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._all: list[str] = []

    def add(self, words: Iterable[str]) -> None:
        self._all += sorted(new := set(words) - self._seen)
        self._seen |= new

    def like(self, term: str, starts: bool) -> list[str]:
        """Those within a slip of `term`, the nearest first. With `starts`, it may be unfinished."""
        if len(term) < _SHORTEST_SLIP:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(term) < 8 else 2
        found = process.extract(term, self._all, scorer=OSA.distance, score_cutoff=slips, limit=8)
        words = [word for word, _, _ in found]
        if starts and not words:
            lengths = (len(term), len(term) + 1, len(term) - 1)
            longer = [word for word in self._all if word[0] in term[:2] and len(word) > len(term)]
            begun = [*dict.fromkeys(word[:length] for length in lengths for word in longer)]
            found = process.extract(term, begun, scorer=OSA.distance, score_cutoff=1, limit=8)
            words = [word for word, _, _ in found]
        return words


class Search:
    def __init__(self) -> None:
        self._cards: dict[CardId, Card] = {}
        self._names: dict[CardId, str] = {}
        self._aliases: dict[CardId, str] = {}
        self._texts: dict[CardId, str] = {}
        self._name_words, self._text_words = _Words(), _Words()

    def add(self, card: Card) -> None:
        self._cards[card.id] = card
        name = self._names[card.id] = _spaced(card.name)
        aliases = "\n".join(map(_spaced, card.aliases))
        if aliases:
            self._aliases[card.id] = aliases
        text = self._texts[card.id] = plain(" ".join((card.name, *card.tags, card.text)))
        self._name_words.add((name + aliases).split())
        self._text_words.add(_WORD.findall(text))

    def remove(self, card: Card) -> None:
        for table in (self._cards, self._names, self._aliases, self._texts):
            table.pop(card.id, None)

    def hits(self, typed: str, kind: CardKind | None, limit: int | None) -> list[Hit]:
        """The best first: by name, by alias, by a name with a slip, and then by text."""
        typed = typed[:_MOST_TYPED]
        seen: set[CardId] = set()

        def wanted(ids: Iterable[CardId]) -> Iterator[Card]:
            for card in ids:
                if card not in seen and kind in (None, self._cards[card].kind):
                    seen.add(card)
                    yield self._cards[card]

        def every_hit() -> Iterator[Hit]:
            words = _spaced(typed).split()[:_MOST_TERMS]
            terms = Query(typed).terms[:_MOST_TERMS]
            yield from (Hit(card, "name") for card in wanted(_by_name(self._names, words)))
            for card in wanted(_by_name(self._aliases, words)):
                yield Hit(card, "alias", _alias_with(card, words))
            if not seen and '"' not in typed:
                yield from (Hit(card, "slip") for card in wanted(self._by_slip(words)))
            for card in wanted(self._by_text(terms)):
                yield Hit(card, "text", excerpt(card.text, terms))
            if not seen and (terms := self._corrected(terms)):
                for card in wanted(self._by_text(terms)):
                    yield Hit(card, "text", excerpt(card.text, terms))

        return [*islice(every_hit(), limit)]

    def _by_slip(self, words: Sequence[str]) -> Iterator[CardId]:
        choices = [[word, *self._name_words.like(word, starts=True)] for word in words]
        if not any(spellings[1:] for spellings in choices):
            return
        names = [*chain(self._names.items(), self._aliases.items())]
        for spellings in sorted(choices, key=lambda spellings: -len(spellings[0])):
            starts = [f" {spelling}" for spelling in spellings]
            names = [each for start in starts for each in names if start in each[1]]
            names = [*dict.fromkeys(names)]
        yield from (card for card, _ in names)

    def _by_text(self, terms: Sequence[str]) -> Iterator[CardId]:
        if terms:
            longest = max(terms, key=len)
            for card, text in self._texts.items():
                if longest in text and all(term in text for term in terms):
                    yield card

    def _corrected(self, terms: Sequence[str]) -> list[str]:
        """Each term as the cards spell it. Empty if that changes nothing."""
        spelt = [next(iter(self._text_words.like(term, starts=False)), term) for term in terms]
        return [] if spelt == terms else spelt


def _by_name(names: dict[CardId, str], words: Sequence[str]) -> list[CardId]:
    """Those in which each of `words` starts a word, or else is inside one. The closest first."""
    if not words:
        return []
    whole, longest = " " + " ".join(words), max(words, key=len)
    # One letter inside a word would match nearly everything.
    first = longest if len(longest) > 2 or not longest.isascii() else f" {longest}"
    found = [card for card, name in names.items() if first in name]
    for word in words:
        found = found if word == longest else [card for card in found if word in names[card]]

    def rank(card: CardId) -> tuple[bool, bool, int, str]:
        name = names[card]
        begins = name.startswith((whole, f" the{whole}"))
        return not begins, whole not in name, len(name), name

    return sorted(found, key=rank)


def _alias_with(card: Card, words: Sequence[str]) -> str:
    return max(card.aliases, key=lambda alias: sum(word in _spaced(alias) for word in words))


def excerpt(text: str, terms: Sequence[str], length: int = 100) -> str:
    """The words around the first place where the longest term is found."""
    term, folded = max(terms, key=len), plain(text)
    if (at := folded.find(term)) < 0:
        return ""
    # Folding can change a text's length, but not its number of lines.
    line = text.split("\n", (number := folded.count("\n", 0, at)) + 1)[number]
    line = " ".join(_LINK_MARKS.sub("", line).split())
    start = line.rfind(" ", 0, max(plain(line).find(term) - length // 5, 0)) + 1
    return f"{'…' if start else ''}{line[start : start + length]}"
