"""The dice that are named above a table, and whether they are given as what to roll for it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.features.rolls.rules.dice_notation import dice_in_title
from apocrypha_tui.markdown.blocks import plain

_MOST_NAMED = 3
_ABOUT_AN_AMOUNT = (
    r"(?i)\b(?:how (?:many|much|long|far)|numbers?|amount|quantity|appear(?:s|ing)?|times"
    r"|damage|hp|hit (?:dice|points))\b"
)
# These match a whole sentence, with § in place of the dice.
_WHAT_TO_ROLL = (
    r"(?ix) \W* (?:(?:dice|die) \W*)? § \W*"  # 2d6
    r"| .* [^\d\s] \s* [(\[] § [)\]] \W*"  # Weather (2d6)
    r"| .* \b(?:roll|throw)(?:s|ed|ing)? \W* (?:(?:an?|the|on|with) \s)* §"  # Roll 2d6 for weather
    r"  (?: \s* (?:[^\w\s].*)? | \s (?:on|for|to|and|or|below|here|when|if|each|every|once)\b .*)"
    r"| .* § \s (?:random \s)? (?:(?:\w+ \s)? table|encounters|events|results) \W*"
)
_TITLE_WITH_DICE = r"[^\w§]*(?:\w+\W+){1,2}§\W*"  # Weather: 2d6


class NamedDice(NamedTuple):
    own: tuple[str, ...] = ()
    """Those that are plainly given as what to roll, as in `Weather (2d6)` or `Roll a d8`."""
    others: tuple[str, ...] = ()
    """Those that may be for something else, as in `Wolves (2d4 appear)`."""

    @property
    def all(self) -> tuple[str, ...]:
        return (*self.own, *self.others)

    def then(self, further: "NamedDice") -> "NamedDice":
        """With those that are named further from the table."""
        return NamedDice(self.own + further.own, self.others + further.others)


def dice_named(words: str, *, is_title: bool = True) -> NamedDice:
    """The last few that a heading, a column's header or a paragraph names."""
    text, own, others = plain_numerals(plain(words)), list[str](), list[str]()
    for dice, start, end in [*_throws(text)][-_MOST_NAMED:]:
        before = re.split(r"[.!?]\s", text[:start])[-1]
        after = re.split(r"[.!?]\s", text[end:])[0]
        sentence = f"{before}§{after}"
        is_own = re.fullmatch(_WHAT_TO_ROLL, sentence) or (
            is_title and re.fullmatch(_TITLE_WITH_DICE, sentence)
        )
        # One die at the start, as in `d66 Names`, is no amount as `2d4 Wolves` is.
        is_own = is_own or (is_title and re.match(r"(?i)d[0-9]+$", before + dice))
        (own if is_own and not re.search(_ABOUT_AN_AMOUNT, sentence) else others).append(dice)
    return NamedDice(tuple(own), tuple(others))


def _throws(text: str) -> Iterator[tuple[str, int, int]]:
    """Each with its start and end. Dice with a `;` or a `\\` between them are thrown together."""
    dice, start, end = "", 0, 0
    for found in dice_in_title(text):
        if dice and text[end : found.start()].strip() in (";", "\\"):
            dice += f";{found[0]}"
        else:
            if dice:
                yield dice, start, end
            dice, start = found[0], found.start()
        end = found.end()
    if dice:
        yield dice, start, end
