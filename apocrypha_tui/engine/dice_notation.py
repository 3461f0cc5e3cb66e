"""Dice as people type them: `2d6+1`, `4d6kh3`, `1d8 slashing + 2d6 fire`, `2W6`, `4dF`."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.numerals import plain_number
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import shorten

_LONGEST = 400
_N = "[0-9]{1,9}"
_NO_LETTER = r"(?![^\W\d_])"
# A die is W in German, T in Swedish, K in Polish and Czech, and Д or К in Russian.
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<dice>(?P<n>{_N})?\s?[dwtkдк]\s?(?P<d>{_N}|%|f{_NO_LETTER})(?P<explode>!)?
        (?:(?P<short>\s?(?:k[hl]?|d[hl])|d)(?P<few>{_N})?{_NO_LETTER}
          |\s(?P<verb>keep|drop)\s(?:the\s)?(?P<before>{_N})?\s?(?P<end>highest|lowest)
            (?:\s(?P<after>{_N})\b)?)?
        (?:\s?[x×*]\s?(?P<times>{_N}))?)
      |(?:vs\.?|dc|>=|≥)\s?(?P<threshold>-?{_N})
      |(?P<number>{_N})
      |(?P<sign>[-+])
      |(?P<word>[^\W\d_][^\s\d+,;:()\[\]]*)
    )(?!\w)|\s*(?P<bare_sign>[-+])|\s*(?P<mark>[,;:\[\]\#])|\s*\((?P<aside>[^\W\d_][^\d()]*)\)""",
    re.VERBOSE | re.IGNORECASE,
)
_BEST_OF_TWO = {"adv": 1, "advantage": 1, "dis": -1, "disadv": -1, "disadvantage": -1}
# Taken for a label, any of these would leave the dice doing less than was asked.
_NO_LABEL = re.compile(
    r"keep|drop|reroll\w*|explod\w*|(high|low)est|best|worst|times|twice|half|halved|doubled?"
    r"|plus|minus|vs\.?|dc|[dwxkr]|[kd][hlf]|.*[-*/<>=!]",
    re.IGNORECASE,
)


@dataclass
class _Reading:
    typed: str
    groups: list[Json] = field(default_factory=list)
    modifier: int = 0
    threshold: int | None = None
    sign: int = 0
    """Of the next term. It is 0 until one is typed."""
    begun: bool = False
    words: list[str] = field(default_factory=list)
    labels_lead: bool = False
    """Each label stands before its dice, as in `hope 1d12 fear 1d12`."""

    def fail(self, cause: str = "type it like 2d6+1") -> NoReturn:
        raise Refusal(f'"{shorten(self.typed)}" is not dice notation: {cause}.')

    def take(self, token: re.Match[str]) -> None:
        if sign := token["sign"] or token["bare_sign"]:
            self.sign = (self.sign or 1) * int(f"{sign}1")
        elif token["dice"]:
            self._take_dice(token)
        elif token["number"]:
            if self.begun and not self.sign:
                self.fail(f"put + or - before {token['number']}")
            self.modifier += (self.sign or 1) * int(token["number"])
            self.sign, self.begun = 0, True
        elif self.sign or (token["threshold"] and self.threshold is not None):
            self.fail()
        elif token["threshold"]:
            self.threshold = int(token["threshold"])
        else:
            for word in (token["word"] or token["aside"] or "").split():
                self._take_word(word)

    def _take_word(self, word: str) -> None:
        if keep := _BEST_OF_TWO.get(word.casefold()):
            if [(group["n"], group["keep"]) for group in self.groups] != [(1, None)]:
                self.fail(f'"{word}" goes after one die. Or keep the highest, as in 2d20kh1')
            self.groups[0] |= {"n": 2, "keep": keep}
        elif _NO_LABEL.fullmatch(word):
            self.fail(f'"{shorten(word)}" does not fit here. Type it like 4d6kh3+1 vs 15')
        else:
            self.labels_lead |= not self.groups
            self.words.append(word)

    def _take_dice(self, token: re.Match[str]) -> None:
        count, sides = int(token["n"] or 1), token["d"].lower()
        if not self.labels_lead:
            self.label_last()
        self.groups.append(
            {
                "n": count,
                "d": {"%": 100, "00": 100, "f": 3}.get(sides) or int(sides),
                "fudge": sides == "f",
                "explode": bool(token["explode"]),
                "keep": self._kept(token, count),
                "times": (self.sign or 1) * int(token["times"] or 1),
            }
        )
        self.label_last()
        self.sign, self.begun = 0, True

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
            self.groups[-1]["label"] = " ".join(str(word) for word in words if word)
            self.words = []


def read_notation(typed: str) -> Json:
    """The fields of a `DiceRequest`."""
    reading = _Reading(" ".join(typed.split()))
    text, place = " ".join(plain_number(typed).split()), 0
    while place < len(text):
        if len(text) > _LONGEST or not (token := _TOKEN.match(text, place)):
            reading.fail()
        reading.take(token)
        place = token.end()
    if reading.sign or not reading.groups:
        reading.fail()
    reading.label_last()
    return {"groups": reading.groups, "modifier": reading.modifier, "threshold": reading.threshold}
