"""Where a card is named in running text, such as a note in the log."""

import re
from collections.abc import Iterable, Sequence

from apocrypha_tui.engine.cards import CardId
from apocrypha_tui.engine.search import EntrySummary, plain
from apocrypha_tui.notebook.card import Card
from apocrypha_tui.notebook.multimap import MultiMap

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ARTICLES = ("the", "a", "an")
_TITLE = re.compile(
    "the|old|young|little|big|lady|lord|sir|dame|king|queen|prince|princess|duke|baron|count"
    "|captain|sergeant|father|mother|brother|sister|master|mistress|doctor|saint|aunt|uncle"
    "|widow|elder|guard|first|second|third|mad|red|black|white|grey|blind"
)
_MOST_WORDS = 12


def _words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def _phrases(card: Card) -> set[str]:
    """Its names and aliases, each without its article."""
    if card.place.is_template:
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

    def add(self, card: Card) -> None:
        self._phrases.add(_phrases(card), card.id)
        self._short.add(_short_names(card), card.id)

    def remove(self, card: Card) -> None:
        self._phrases.remove(_phrases(card), card.id)
        self._short.remove(_short_names(card), card.id)

    def _called(self, phrase: str) -> list[CardId]:
        short = self._short.get(phrase)
        return self._phrases.get(phrase) or ([] if short[1:] else short)

    def named_in(self, text: str) -> list[CardId]:
        """In the order in which they come. Of two names that overlap, the longer counts."""
        words, start = _words(text), 0
        found: list[CardId] = []
        while start < len(words):
            for end in range(min(len(words), start + _MOST_WORDS), start, -1):
                if cards := self._called(" ".join(words[start:end])):
                    found += cards
                    break
            start = end
        return [*dict.fromkeys(found)]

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
            and each.kind not in ("undo", "redo")
            and card.id in self.named_in(each.words)
        ]
