"""A recap's sentences about cards, in a form from which a name can be taken out again."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Literal

from apocrypha_tui.core.entry import Highlight
from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.story.rules.statements import Statement

CardNews = Literal["revealed", "more", "found", "opened", "closed", "open", "joined", "left"]
_STARTS: dict[CardNews, str] = {
    "revealed": "We learned of",
    "more": "We learned more of",
    "found": "We found the clue",
    "opened": "We took up the thread",
    "closed": "We settled",
    "open": "The thread",
    "joined": "We were joined by",
    "left": "We parted from",
}
_IS_OPEN = ("is open", "are open")
_QUOTED = "“[^”\n]*”"
_ANY_START = "|".join(_STARTS.values())
_OF_SEVERAL = f"({_ANY_START})s? ((?:{_QUOTED}(?:,? and |, ))+{_QUOTED})"


def card_in_prose(news: CardNews, name: str) -> str:
    """How a recap begins each sentence about one card."""
    return f"{_STARTS[news]} “{name}”"


def highlight_card(receipt: ReceiptWriter, news: CardNews, name: str) -> None:
    """Have the recap tell that news of the entry's card."""
    receipt.highlights.append(Highlight(deed=_STARTS[news], name=name))


def beginnings(name: str) -> Iterator[str]:
    return (card_in_prose(news, name) for news in _STARTS)


def _sentence(start: str, quoted: Sequence[str]) -> str:
    plural = "s" if quoted[1:] and start.endswith(("clue", "thread")) else ""
    return f"{start}{plural} {listing(quoted)}"


def open_threads(names: Sequence[str]) -> str:
    return f"{_sentence(_STARTS['open'], [f'“{n}”' for n in names])} {_IS_OPEN[len(names) > 1]}"


def _gathered(statements: Sequence[Statement]) -> list[Statement]:
    """All that was learned of comes at the place of the first, but for those who then joined."""

    def cards(news: CardNews) -> list[Statement]:
        return [s for s in statements if s.of_a_card and s.of_a_card.deed == _STARTS[news]]

    if not (learned := cards("revealed")):
        return [*statements]
    first, said = statements.index(learned[0]), [each.deeds[0] for each in statements]

    def joins(card: Highlight | None) -> bool:
        return bool(card and any(s.startswith(card_in_prose("joined", card.name)) for s in said))

    return [
        *statements[:first],
        *(each for each in learned if not joins(each.of_a_card)),
        *(each for each in statements[first:] if each not in learned),
    ]


def with_cards_told_together(statements: Sequence[Statement]) -> list[Statement]:
    """The same news of several cards becomes one sentence."""
    statements = _gathered(statements)
    told: list[Statement] = []
    for start, run in groupby(statements, lambda each: each.of_a_card and each.of_a_card.deed):
        if start:
            quoted = dict.fromkeys(f"“{each.of_a_card.name}”" for each in run if each.of_a_card)
            told.append(Statement.verbatim(_sentence(start, [*quoted])))
        else:
            told += run
    return told


def without_names_in_lists(recap: str, names: Collection[str]) -> str:
    """A sentence that lists nothing else is left with one name, to be taken out as a whole."""

    def shortened(found: re.Match[str]) -> str:
        quoted = re.findall(_QUOTED, found[2])
        kept = [each for each in quoted if each[1:-1] not in names]
        if kept == quoted:
            return found[0]
        verb = f" {_IS_OPEN[len(kept) > 1]}" if found[3] else ""
        return _sentence(found[1], kept or quoted[:1]) + verb

    return re.sub(f"{_OF_SEVERAL}( {_IS_OPEN[True]})?", shortened, recap)
