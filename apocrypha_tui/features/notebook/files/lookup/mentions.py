"""Where a card is named in running text, such as a note in the log."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence

from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.history.views.summaries import EntrySummary, plain
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.lookup.multimap import MultiMap

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ARTICLES = ("the", "a", "an")
_TITLE = re.compile(
    "the|old|young|little|big|lady|lord|sir|dame|king|queen|prince|princess|duke|baron|count"
    "|captain|sergeant|father|mother|brother|sister|master|mistress|doctor|saint|aunt|uncle"
    "|widow|elder|guard|first|second|third|mad|red|black|white|grey|blind"
)
_MOST_WORDS = 12
_PROPER_NAMES = ("person", "place", "faction", "thing")


def _words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def _phrases(card: Card) -> set[str]:
    """Its names and aliases, each without its article."""
    if card.place.is_template or card.search_only:
        return set()
    names = [_words(name) for name in (card.name, *card.aliases, *card.former_names)]
    bare = (words[1:] if words[1:] and words[0] in _ARTICLES else words for words in names)
    return {" ".join(words) for words in bare if words}


def _short_names(card: Card) -> set[str]:
    """A person is also called by the first word of their name that is not a title."""
    names = map(_words, (card.name, *card.former_names) if card.kind == "person" else ())
    long = (words for words in names if words[1:] and words[0] not in _ARTICLES)
    firsts = (next((word for word in words if not _TITLE.fullmatch(word)), "") for words in long)
    return {first for first in firsts if len(first) > 2}


class Mentions:
    def __init__(self) -> None:
        self._phrases, self._short = MultiMap(), MultiMap()
        self._titled: set[CardId] = set()
        """Cards such as the thread "Repay Orsolya", whose name may hold another's."""

    def add(self, card: Card) -> None:
        self._phrases.add(_phrases(card), card.id)
        self._short.add(_short_names(card), card.id)
        if card.kind not in _PROPER_NAMES:
            self._titled.add(card.id)

    def remove(self, card: Card) -> None:
        self._phrases.remove(_phrases(card), card.id)
        self._short.remove(_short_names(card), card.id)
        self._titled.discard(card.id)

    def _called(self, phrase: str, without: Container[CardId]) -> list[CardId]:
        whole = [card for card in self._phrases.get(phrase) if card not in without]
        short = self._short.get(phrase)
        return whole or ([] if short[1:] else short)

    def _found(self, words: list[str], without: Container[CardId]) -> Iterator[tuple[int, CardId]]:
        """Each with the place of its first word. Of two names that overlap, the longer counts."""
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _MOST_WORDS), start, -1):
                if cards := self._called(" ".join(words[start:end]), without):
                    yield from ((start, card) for card in cards)
                    break
            start = end

    def named_in(self, text: str) -> list[CardId]:
        """In the order in which they come. A name counts inside a title, but not inside a name."""
        found = [*self._found(words := _words(text), ())]
        if any(card in self._titled for _, card in found):
            found += self._found(words, self._titled)
        return [*dict.fromkeys(card for _, card in sorted(found, key=lambda each: each[0]))]

    def moments(self, card: Card, summaries: Iterable[EntrySummary]) -> Sequence[EntrySummary]:
        """The entries that stand and name the card."""
        phrases = _phrases(card) | _short_names(card)
        longest = {max(phrase.split(), key=len) for phrase in phrases}
        likely = re.compile("|".join(map(re.escape, longest)) or "(?!)")
        return [
            each
            for each in summaries
            if likely.search(each.words)
            and not each.undone
            and not each.has(Trait.UNDOING)
            and card.id in self.named_in(each.words)
        ]
