"""Finding cards by name, alias or text, while the GM types and despite a slip."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.features.history.views.summaries import Query, plain
from apocrypha_tui.features.notebook.files.card import Card, Hit
from apocrypha_tui.features.notebook.files.text.matching import as_phrase

_WORD = re.compile(r"[^\W_]+")
_TAG = re.compile(r"(?<!\S)#([^\s#]+)")
_SHORTEST_SLIP = 4
_MOST_TERMS = 12
_MOST_TYPED = 200
_MOST_REMEMBERED = 64


def _spaced(name: str) -> str:
    """Each word has a space before it, so that a word's start can be looked for."""
    return " " + " ".join(_WORD.findall(plain(name).replace("'", "")))


class _Words:
    """The words that have been seen, among which a slip is looked for."""

    def __init__(self) -> None:
        self._by_start: dict[str, str] = {}
        """By their first two letters, with a space around each. A set takes far more room."""

    def add(self, words: Iterable[str]) -> None:
        for word in sorted(set(words)):
            if f" {word} " not in (alike := self._by_start.get(word[:2], " ")):
                self._by_start[word[:2]] = f"{alike}{word} "

    def like(self, term: str, starts: bool) -> list[str]:
        """Those within a slip of `term`, the nearest first. With `starts`, it may be unfinished."""
        if len(term) < _SHORTEST_SLIP:
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(term) < 8 else 2
        seen = "".join(self._by_start.values()).split()
        found = process.extract(term, seen, scorer=OSA.distance, score_cutoff=slips, limit=8)
        words = [word for word, _, _ in found]
        if starts and not words:
            lengths = (len(term), len(term) + 1, len(term) - 1)
            alike = (word for initial in term[:2] for word in seen if word[0] == initial)
            longer = [word for word in alike if len(word) > len(term)]
            begun = [*dict.fromkeys(word[:length] for length in lengths for word in longer)]
            found = process.extract(term, begun, scorer=OSA.distance, score_cutoff=1, limit=8)
            words = [word for word, _, _ in found]
        return words


class _Texts:
    """A text for each card. Typing a letter more looks only through the last letter's finds."""

    def __init__(self) -> None:
        self.of: dict[CardId, str] = {}
        self._found: dict[str, list[CardId]] = {}

    def put(self, card: CardId, text: str) -> None:
        self.of[card] = text
        self._found.clear()

    def remove(self, card: CardId) -> None:
        self.of.pop(card, None)
        self._found.clear()

    def holding(self, term: str) -> list[CardId]:
        if term in self._found:
            return self._found[term]
        texts = self.of
        earlier = (cards for part, cards in self._found.items() if part in term)
        found = [card for card in min((texts, *earlier), key=len) if term in texts[card]]
        if len(self._found) == _MOST_REMEMBERED:
            del self._found[next(iter(self._found))]
        self._found[term] = found
        return found

    def holding_all(self, terms: Sequence[str]) -> Iterator[CardId]:
        for card in self.holding(max(terms, key=len)) if terms else ():
            if all(term in self.of[card] for term in terms):
                yield card

    def holding_phrase(self, terms: Sequence[str]) -> Iterator[CardId]:
        phrase = as_phrase(terms)
        return (card for card in self.holding_all(terms) if phrase.search(self.of[card]))


class Search:
    def __init__(self) -> None:
        self._cards: dict[CardId, Card] = {}
        self._names, self._aliases, self._texts = _Texts(), _Texts(), _Texts()
        self._name_words, self._text_words = _Words(), _Words()

    def add(self, card: Card) -> None:
        self._cards[card.id] = card
        name, aliases = _spaced(card.name), "\n".join(map(_spaced, card.aliases))
        stem = "" if card.place.stem == card.name else card.place.stem
        text = plain(" ".join((card.name, stem, *card.tags, card.text)))
        self._names.put(card.id, name)
        self._texts.put(card.id, text)
        if aliases:
            self._aliases.put(card.id, aliases)
        self._name_words.add((name + aliases).split())
        self._text_words.add(_WORD.findall(text))

    def remove(self, card: Card) -> None:
        del self._cards[card.id]
        for texts in (self._names, self._aliases, self._texts):
            texts.remove(card.id)

    def hits(self, typed: str, kind: CardKind | None, limit: int | None) -> list[Hit]:
        """The best first: by name, by alias, by a name with a slip, and then by text.

        Those with the whole phrase come before those with its words apart. A `#tag` narrows it.
        """
        typed = typed[:_MOST_TYPED]
        if tagged := self._tagged(_TAG.findall(plain(typed))):
            typed = _TAG.sub("", typed)
        seen: set[CardId] = set()

        def wanted(ids: Iterable[CardId]) -> Iterator[Card]:
            """The notes that are kept for search only come after the cards."""
            later = []
            for card in (self._cards[each] for each in ids if each not in seen):
                if kind in (None, card.kind) and (not tagged or card.id in tagged):
                    seen.add(card.id)
                    if card.search_only:
                        later.append(card)
                    else:
                        yield card
            yield from later

        def every_hit() -> Iterator[Hit]:
            if tagged and not typed.strip():
                yield from (
                    Hit(card, "tag")
                    for card in wanted(sorted(tagged, key=self._names.of.__getitem__))
                )
                return
            words = _spaced(typed).split()[:_MOST_TERMS]
            terms = Query(typed).terms[:_MOST_TERMS]
            names, aliases = _by_name(self._names, words), _by_name(self._aliases, words)
            if words[1:] and terms:
                whole = " ".join(words)
                yield from (
                    Hit(card, "name")
                    for card in wanted(c for c in names if whole in self._names.of[c])
                )
                for card in wanted(c for c in aliases if whole in self._aliases.of[c]):
                    yield Hit(card, "alias", words)
                yield from (
                    Hit(card, "text", terms) for card in wanted(self._texts.holding_phrase(terms))
                )
            yield from (Hit(card, "name") for card in wanted(names))
            yield from (Hit(card, "alias", words) for card in wanted(aliases))
            if not seen and '"' not in typed:
                yield from (Hit(card, "slip") for card in wanted(self._by_slip(words)))
            yield from (Hit(card, "text", terms) for card in wanted(self._texts.holding_all(terms)))
            if not seen and (spelt := self._corrected(terms)):
                for card in wanted(self._texts.holding_all(spelt)):
                    yield Hit(card, "text", spelt)

        return [*islice(every_hit(), limit)]

    def _tagged(self, tags: Sequence[str]) -> set[CardId]:
        """Those with all of the tags. `npc` also finds `npc/ally`, and a tag may be unfinished."""
        found = []
        for tag in tags[:_MOST_TERMS]:
            cards = (self._cards[card] for card in self._texts.holding(tag))
            theirs = {card.id: plain("".join(f" {each}/" for each in card.tags)) for card in cards}
            whole = {card for card, its in theirs.items() if f" {tag}/" in its}
            found.append(whole or {card for card, its in theirs.items() if f" {tag}" in its})
        return set.intersection(*found) if found else set()

    def _by_slip(self, words: Sequence[str]) -> Iterator[CardId]:
        choices = [[word, *self._name_words.like(word, starts=True)] for word in words]
        if not any(spellings[1:] for spellings in choices):
            return
        longest, *others = sorted(choices, key=lambda spellings: -len(spellings[0]))
        for names in (self._names, self._aliases):
            for card in chain.from_iterable(names.holding(f" {word}") for word in longest):
                if all(any(f" {word}" in names.of[card] for word in each) for each in others):
                    yield card

    def _corrected(self, terms: Sequence[str]) -> list[str]:
        """Each term as the cards spell it. Empty if that changes nothing."""
        spelt = [next(iter(self._text_words.like(term, starts=False)), term) for term in terms]
        return [] if spelt == terms else spelt


def _by_name(names: _Texts, words: Sequence[str]) -> list[CardId]:
    """Those in which each of `words` starts a word, or else is inside one. The closest first."""
    if not words:
        return []
    whole, longest = " " + " ".join(words), max(words, key=len)
    # One letter inside a word would match nearly everything.
    first = longest if len(longest) > 2 or not longest.isascii() else f" {longest}"
    found = names.holding(first)
    for word in words:
        found = found if word == longest else [card for card in found if word in names.of[card]]

    def rank(card: CardId) -> tuple[bool, bool, int, str]:
        name = names.of[card]
        begins = name.startswith((whole, f" the{whole}"))
        return not begins, whole not in name, len(name), name

    return sorted(found, key=rank)
