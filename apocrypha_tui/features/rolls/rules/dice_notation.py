"""Dice as people type them: `2d6+1`, `4d6kh3`, `d66`, `1d8 slashing + 2d6 fire`, `2W6`, `4dF`.

This is the one grammar of dice. It reads the `dice` command, and finds the dice in a table's
header and in the words of a row.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NoReturn, TypedDict

from apocrypha_tui.core.grammar.numerals import plain_number, plain_numerals
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten

DIGIT_DICE = (66, 666)
"""These are read as digits wherever they are typed. Others need a mark, as in `d88%`."""
_LONGEST = 400
_N = "[0-9]{1,9}"
_FACTOR = rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}(?![0-9dw])|{_N})"
_TIMES = r"\s?[x×*]\s?"
_NO_LETTER = r"(?![^\W\d_])"
_COMPARISON = "[<>]=?|=[<>]?|[≥≤]"
# A die is W in German, T in Swedish, K in Polish and Czech, and Д or К in Russian.
_LETTER = "[dwtkдк]"
_SIDES = rf"(?:{_N}%?|%|f{_NO_LETTER}|\[-?{_N}\s?[-,]\s?-?{_N}\])"
_EXPLODE = "!!?i?"
_KEEP = r"\s?(?:k[hl]?|d[hl])|d"
# These patterns are slow to compile, which is left until the first dice are typed.
_TOKEN = rf"""(?ix)\s*(?:
      (?:(?P<factor>{_FACTOR}){_TIMES})?
      (?P<dice>(?P<n>{_N})?\s?{_LETTER}\s?(?P<d>{_SIDES})(?P<explode>{_EXPLODE})?
        (?:(?P<short>{_KEEP})(?P<few>{_N})?{_NO_LETTER}
          |\s(?P<verb>keep|drop)\s(?:the\s)?(?P<before>{_N})?\s?(?P<end>highest|lowest)
            (?:\s(?P<after>{_N})\b)?)?)
        (?P<counting>\s?(?:(?P<count>cs|count)\s?)?(?P<comparison>{_COMPARISON})\s?(?P<mark>-?{_N})
          |\s?(?:cs|count)\s?(?P<or_more>-?{_N})\+(?![0-9]))?
        (?:{_TIMES}(?P<times>{_FACTOR}))?
      |(?:vs\.?|dc|>=|≥)\s?(?P<threshold>-?{_N})
      |(?P<number>{_FACTOR})(?!{_TIMES}\()
      |(?P<word>[^\W\d_][^\s\d+,;:()\[\]]*)
      |(?P<close>\))(?:{_TIMES}(?P<multiple>{_FACTOR}))?
    )(?!\w)|\s*(?P<sign>[-+])|\s*[,;:\[\]\#]|\s*\((?P<aside>[^\W\d_][^\d()]*)\)
    |\s*(?:(?P<of_brackets>{_FACTOR}){_TIMES})?(?P<open>\()"""
_TERM = (
    rf"(?:{_N})?{_LETTER}{_SIDES}(?:{_EXPLODE})?(?:(?:{_KEEP})(?:{_N})?)?"
    rf"(?:(?:\s?(?:cs|count)\s?)?(?:{_COMPARISON}){_N}|\scount\s{_N}\+)?(?:{_TIMES}{_FACTOR})?"
)
_SUM = rf"{_TERM}(?:\s?[-+]\s?(?:{_TERM}|{_FACTOR})(?!\w))*"
_IN_TEXT = (
    rf"(?i)(?<![\w%^#/])(?:\({_SUM}\){_TIMES}{_FACTOR}|(?:(?:{_FACTOR}{_TIMES})|{_FACTOR}\s?\+\s?)?"
    rf"{_SUM})(?![\w%])"
)
_BEST_OF_TWO = {"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1}
# Taken for a label, any of these would leave the dice doing less than was asked.
_NO_LABEL = (
    r"(?i)keep|drop|reroll\w*|explod\w*|(high|low)est|best|worst|times|twice|half|halved|doubled?"
    r"|plus|minus|vs\.?|dc|cs|count|[dwxkr]|[kd][hlf]|.*[-*/<>=!]"
)


class _Group(TypedDict, total=False):
    """The fields of a `Group`, which checks them."""

    n: int
    d: int
    label: str
    keep: int | None
    fudge: bool
    lowest: int
    digits: bool
    explode: bool
    at_least: int
    at_most: int
    times: int


class SumOrCount(Refusal):
    """For `5d6>=5`, which some dice rollers add up and others count."""

    def __init__(self, typed: str, as_sum: str, as_count: str) -> None:
        super().__init__(
            f'"{shorten(typed)}" can mean two things: type "{as_sum}" to add the dice up, '
            f'or "{as_count}" to count those that succeed.'
        )
        self.as_sum, self.as_count = as_sum, as_count


def _factor(typed: str | None) -> int:
    return int(typed.replace(",", "")) if typed else 1


def _die(sides: str) -> _Group:
    """The fields of a group that say what one of its dice is."""
    if sides == "f":
        return {"d": 3, "fudge": True}
    if ends := re.fullmatch(r"\[(-?\d+)\s?[-,]\s?(-?\d+)\]", sides):
        return {"d": int(ends[2]) - int(ends[1]) + 1, "lowest": int(ends[1])}
    if percentile := {"%": 100, "00": 100, "100%": 100, "000": 1_000}.get(sides):
        return {"d": percentile}
    number = int(sides.removesuffix("%"))
    return {"d": number, "digits": sides.endswith("%") or number in DIGIT_DICE}


def _counted(comparison: str, mark: int) -> _Group:
    if comparison == "=":
        return {"at_least": mark, "at_most": mark}
    if ">" in comparison or comparison == "≥":
        return {"at_least": mark + (comparison == ">")}
    return {"at_most": mark - (comparison == "<")}


@dataclass(eq=False, repr=False)
class _Brackets:
    """What an opening bracket sets aside until it is closed."""

    first_group: int
    modifier: int
    times: int


@dataclass(eq=False, repr=False)
class _Reading:
    """What has been read of some dice notation so far."""

    typed: str
    groups: list[_Group] = field(default_factory=list)
    modifier: int = 0
    threshold: int | None = None
    sign: int = 0
    """Of the next term. It is 0 until one is typed."""
    begun: bool = False
    brackets: list[_Brackets] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    labels_lead: bool = False
    """Each label stands before its dice, as in `hope 1d12 fear 1d12`."""

    def fail(self, cause: str = "type it like 2d6+1") -> NoReturn:
        raise Refusal(f'"{shorten(self.typed)}" is not dice notation: {cause}.')

    def take(self, token: re.Match[str]) -> None:
        if token["sign"]:
            self.sign = (self.sign or 1) * int(f"{token['sign']}1")
        elif token["dice"]:
            self._take_dice(token)
        elif token["number"]:
            if self.begun and not self.sign:
                self.fail(f"put + or - before {token['number']}")
            self.modifier += (self.sign or 1) * _factor(token["number"])
            self.sign, self.begun = 0, True
        elif token["open"]:
            self._open(_factor(token["of_brackets"]))
        elif self.sign:
            self.fail()
        elif token["close"]:
            self._close(_factor(token["multiple"]))
        elif token["threshold"]:
            self._take_threshold(int(token["threshold"]))
        else:
            for word in (token["word"] or token["aside"] or "").split():
                self._take_word(word)

    def _open(self, times: int) -> None:
        if self.begun and not self.sign:
            self.fail("put + or - before the bracket")
        self.brackets.append(_Brackets(len(self.groups), self.modifier, (self.sign or 1) * times))
        self.modifier, self.sign, self.begun = 0, 0, False

    def _close(self, times: int) -> None:
        if not (self.brackets and self.begun):
            self.fail()
        opened = self.brackets.pop()
        times *= opened.times
        for group in self.groups[opened.first_group :]:
            group["times"] *= times
        self.modifier = opened.modifier + self.modifier * times

    def _take_threshold(self, threshold: int) -> None:
        if self.threshold is not None or self.brackets:
            self.fail()
        self.threshold = threshold

    def _take_word(self, word: str) -> None:
        if keep := _BEST_OF_TWO.get(word.casefold()):
            if [(group["n"], group["keep"]) for group in self.groups] != [(1, None)]:
                self.fail(f'"{word}" goes after one die. Or keep the highest, as in 2d20kh1')
            self.groups[0] |= {"n": 2, "keep": keep}
        elif re.fullmatch(_NO_LABEL, word):
            self.fail(f'"{shorten(word)}" does not fit here. Type it like 4d6kh3+1 vs 15')
        else:
            self.labels_lead |= not self.groups
            self.words.append(word)

    def _take_dice(self, token: re.Match[str]) -> None:
        count = int(token["n"] or 1)
        if not self.labels_lead:
            self.label_last()
        group = _die(token["d"].lower()) | {
            "n": count,
            "explode": bool(token["explode"]),
            "keep": self._kept(token, count),
            "times": (self.sign or 1) * _factor(token["factor"]) * _factor(token["times"]),
        }
        if token["or_more"]:
            group["at_least"] = int(token["or_more"])
        elif token["count"]:
            group |= _counted(token["comparison"], int(token["mark"]))
        elif token["comparison"]:
            self._take_comparison(token, group)
        self.groups.append(group)
        self.label_last()
        self.sign, self.begun = 0, True

    def _take_comparison(self, token: re.Match[str], group: _Group) -> None:
        """A bare `>=5` is a total to reach, unless it could as well be meant of each die."""
        comparison, mark = token["comparison"], int(token["mark"])
        before, after = token.string[: token.end("dice")], token.string[token.end("counting") :]
        if "at_most" in _counted(comparison, mark) or token["times"]:
            self.fail(f'to count such dice, type "{before} count {comparison}{mark}{after}"')
        least, several = mark + (comparison == ">"), abs(group["keep"] or group["n"]) > 1
        highest = 1 if "fudge" in group else group.get("lowest", 1) + group["d"] - 1
        if (several or group["explode"]) and least <= highest:
            as_sum, as_count = f"{before} vs {least}{after}", f"{before} count {least}+{after}"
            raise SumOrCount(self.typed, as_sum, as_count)
        self._take_threshold(least)

    def _kept(self, token: re.Match[str], count: int) -> int | None:
        how = (token["short"] or "").strip().lower()
        if token["verb"]:
            how = (token["verb"][0] + token["end"][0]).lower()
        if not how:
            return None
        few = int(token["few"] or token["before"] or token["after"] or 1)
        kept = few if how.startswith("k") else count - few
        if not 1 <= kept <= count:
            self.fail(f"keep from 1 to {count} of those dice")
        return -kept if how in ("kl", "dh") else kept

    def label_last(self) -> None:
        if self.words and self.groups:
            words = (self.groups[-1].get("label"), *self.words)
            self.groups[-1]["label"] = " ".join(filter(None, words))
            self.words = []


def read_notation(typed: str) -> Json:
    """The fields of a `DiceRequest`."""
    reading = _Reading(" ".join(typed.split()))
    text, place = " ".join(plain_number(typed).split()), 0
    while place < len(text):
        if len(text) > _LONGEST or not (token := re.compile(_TOKEN).match(text, place)):
            reading.fail()
        reading.take(token)
        place = token.end()
    if reading.sign or reading.brackets or not reading.groups:
        reading.fail()
    reading.label_last()
    return {"groups": reading.groups, "modifier": reading.modifier, "threshold": reading.threshold}


def cuts_a_number(found: re.Match[str]) -> bool:
    """Whether a match starts or ends inside a number such as `1.5`, `1 000` or `1/2`."""
    start, end = found.span()
    before, after = found.string[max(start - 20, 0) : start], found.string[end : end + 20]
    # A space or a slash after a die's sides, as in `1d6 100 gp gems`, starts something else.
    ends_in_number = re.search(r"[-+x×*]\s?[0-9,]+$", found[0], re.IGNORECASE)
    return bool(
        re.match(rf"(?i)[.,'’][0-9]++(?!{_LETTER}[0-9%])", after)
        or (ends_in_number and re.match(r"(?: [0-9]{3}|/[0-9]+)\b", after))
        or (re.search(r"\b[0-9]+[.,'’/]$", before) and found[0][0].isdecimal())
        or (re.search(r"\b[0-9]+ $", before) and re.match("[0-9]{3}(?![0-9])", found[0]))
    )


def _dice_in(text: str) -> Iterator[re.Match[str]]:
    return filterfalse(cuts_a_number, re.finditer(_IN_TEXT, plain_numerals(text)))


def dice_in_title(text: str) -> Iterator[re.Match[str]]:
    """The dice in a heading or a table's header, as in `Weather (D6)`. `K9` may be a name."""
    for found in _dice_in(text):
        if not found[0][0].isalpha() or found[0][0] in "dDwW" or found[0] == found.string.strip():
            yield found


def dice_in_prose(text: str) -> Iterator[re.Match[str]]:
    """The dice in a sentence, as in `1d4 wolves` or `a d6`. `Room D4` and `2k4` are not."""
    for found in _dice_in(text):
        if re.search(r"[0-9][dDwWдД]|(?<!\w)d", found[0]):
            yield found
