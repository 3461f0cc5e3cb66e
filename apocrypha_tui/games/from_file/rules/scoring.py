"""The ways in which a game's file can score dice: a sum, a pool's highest die, or a count."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb
from operator import sub
from typing import Literal

from apocrypha_tui.core.rolls import DieKind
from apocrypha_tui.features.rolls.rules.scoring import (
    Band,
    Kept,
    Score,
    Scoring,
    Tally,
    marked_faces,
    score_by,
    tallies,
)

Drop = Literal["", "lowest", "highest"]


def _all_but(faces: Sequence[int], dropped: int) -> list[bool]:
    """Of equal faces, the last is the one that is dropped."""
    last = max(place for place, face in enumerate(faces) if face == dropped)
    return [place != last for place in range(len(faces))]


@dataclass(frozen=True)
class Banded(Scoring):
    bands: tuple[Band, ...]

    @cached_property
    def most_matches(self) -> int:
        """No outcome asks for more, so a tally need not count past it."""
        return max(band.matches for band in self.bands)


@dataclass(frozen=True)
class Total(Banded):
    """Dice that are added up. The score is that and the value, or `under`, the value less that."""

    value: int = 0
    constant: int = 0
    """What the dice's own notation adds, as in `d6+2`."""
    difficulty: int | None = None
    under: bool = False
    drop: Drop = ""

    @property
    def method(self) -> str:
        return f"{self.value} less the roll" if self.under else ""

    @property
    def added(self) -> int:
        return self.constant + (0 if self.under else self.value - (self.difficulty or 0))

    def add(self, tally: Tally, face: int) -> Tally:
        """The sum, the lowest face if that is dropped, and as many of the highest as matter."""
        total, lowest, *top = tally or (0, face)
        skipped = self.drop == "highest"
        if top := sorted((*top, face), reverse=True)[: self.most_matches + skipped]:
            best_kept = top[min(skipped, len(top) - 1)]
            top = [each for each in top if each >= best_kept]
        return total + face, min(lowest, face) if self.drop == "lowest" else 0, *top

    def kept(self, tally: Tally) -> tuple[int, int]:
        """The sum of the dice that are kept, and how many of those show their highest face."""
        total, lowest, *top = tally
        total -= top.pop(0) if self.drop == "highest" else lowest
        return total, min(len(top), len(self.dice) - bool(self.drop))

    def _score(self, total: int, matches: int) -> Score:
        score = self.value - total - self.added if self.under else total + self.added
        return score_by(self.bands, score, matches)

    def result(self, tally: Tally) -> Score:
        return self._score(*self.kept(tally))

    def ways(self, kept: Kept) -> Iterable[tuple[Score, int]]:
        thrown = _throws(replace(self, value=0, difficulty=None), kept)
        return ((self._score(*each), count) for each, count in thrown.items())

    def counting(self, faces: Sequence[int]) -> Sequence[bool]:
        if not self.drop:
            return super().counting(faces)
        return _all_but(faces, min(faces) if self.drop == "lowest" else max(faces))

    def arithmetic(self, faces: Sequence[int]) -> str:
        dice = " + ".join(map(str, faces)).replace("+ -", "- ")
        if self.drop:
            which = "best" if (self.drop == "highest") == self.under else "worst"
            count = f" {len(faces) - 1}" if faces[2:] else ""
            dice = f"{which}{count} of {marked_faces(faces, self.counting(faces))}"
        if self.constant:
            dice += f" {self.constant:+d}"
        if self.under:
            working = f"{self.value} - " + (f"({dice})" if faces[1:] or self.constant else dice)
        else:
            against = "" if self.difficulty is None else f" vs {self.difficulty}"
            working = f"{dice} {self.value:+d}{against}"
        return f"{working} = {self.score(faces).total}"


@lru_cache(maxsize=64)
def _throws(dice: Total, kept: Kept) -> Mapping[tuple[int, int], int]:
    """How many give each `Total.kept`. All stats and difficulties share the answer."""
    if not (kept or dice.most_matches):
        sums = _sums_after_dropping([die.faces for die in dice.dice], dice.drop)
        return {(total, 0): count for total, count in sums.items()}
    found: Counter[tuple[int, int]] = Counter()
    for tally, count in tallies(dice, kept).items():
        found[dice.kept(tally)] += count
    return found


def _sums(dice: Iterable[range]) -> Counter[int]:
    """How many throws give each sum. Each die adds up a sliding window of the counts before it."""
    least, counts = 0, [1]
    for faces in dice:
        least, padding = least + faces.start, [0] * len(faces)
        running = [*accumulate((*padding, *counts, *padding[1:]))]
        counts = [*map(sub, running[len(faces) :], running)]
    return Counter(dict(enumerate(counts, least)))


def _sums_after_dropping(dice: Sequence[range], drop: Drop) -> Counter[int]:
    """The lowest face is N in the throws that are all N or more, less those all over N."""
    if not drop:
        return _sums(dice)
    found, beyond = Counter[int](), Counter[int]()
    for face in sorted({face for faces in dice for face in faces}, reverse=drop == "lowest"):
        if drop == "lowest":
            allowed = [range(max(faces.start, face), faces.stop) for faces in dice]
        else:
            allowed = [range(faces.start, min(faces.stop, face + 1)) for faces in dice]
        if all(allowed):
            within = _sums(allowed)
            for total, count in within.items():
                found[total - face] += count - beyond[total]
            beyond = within
    return +found


@dataclass(frozen=True)
class Pool(Banded):
    """Dice that are all alike, whose odds follow from how many show the highest face."""

    def _top_with(self, top: Tally, face: int) -> Tally:
        """The highest face so far, and how many dice show it."""
        best, matches = top or (face, 0)
        if face > best:
            best, matches = face, 0
        return best, min(matches + (face == best), self.most_matches)

    def _by_highest(self) -> Iterator[tuple[int, int, int]]:
        """Each highest face, how many dice show it, and the ways to choose those dice."""
        size = len(self.dice)
        for face in self.dice[0].faces:
            yield from ((face, matches, comb(size, matches)) for matches in range(1, size + 1))


@dataclass(frozen=True)
class Highest(Pool):
    @property
    def method(self) -> str:
        return "highest"

    def add(self, tally: Tally, face: int) -> Tally:
        return self._top_with(tally, face)

    def result(self, tally: Tally) -> Score:
        return score_by(self.bands, *tally)

    def ways(self, kept: Kept) -> Iterable[tuple[Score, int]]:
        if kept:
            yield from super().ways(kept)
            return
        for face, matches, chosen in self._by_highest():
            lower = (face - self.dice[0].lowest) ** (len(self.dice) - matches)
            yield score_by(self.bands, face, matches), chosen * lower

    def counting(self, faces: Sequence[int]) -> Sequence[bool]:
        return [face == max(faces) for face in faces]


@dataclass(frozen=True)
class Lowest(Pool):
    """What a pool of no dice is rolled as. It has no matches."""

    @property
    def method(self) -> str:
        return "lower"

    def add(self, tally: Tally, face: int) -> Tally:
        return (min((*tally, face)),)

    def result(self, tally: Tally) -> Score:
        return score_by(self.bands, *tally)

    def counting(self, faces: Sequence[int]) -> Sequence[bool]:
        return [place == faces.index(min(faces)) for place in range(len(faces))]


@dataclass(frozen=True)
class Counted(Pool):
    """How many dice are at least `target`, or strictly under or over it."""

    test: Literal["at_least", "under", "over"]
    target: int

    @property
    def method(self) -> str:
        wanted = f"{self.target}+" if self.test == "at_least" else f"{self.test} {self.target}"
        return f"count {wanted}"

    def _counts(self, face: int) -> bool:
        if self.test == "under":
            return face < self.target
        return face >= self.target + (self.test == "over")

    def add(self, tally: Tally, face: int) -> Tally:
        count = (tally[0] if tally else 0) + self._counts(face)
        return (count, *self._top_with(tally[1:], face)) if self.most_matches else (count,)

    def result(self, tally: Tally) -> Score:
        return score_by(self.bands, tally[0], tally[2] if self.most_matches else 0)

    def ways(self, kept: Kept) -> Iterable[tuple[Score, int]]:
        die, size = self.dice[0], len(self.dice)
        if kept:
            yield from super().ways(kept)
        elif not self.most_matches:
            yield from ((score_by(self.bands, n), ways) for n, ways in self._among(size, die.faces))
        else:
            found: dict[tuple[int, int], int] = {}
            for face, matches, chosen in self._by_highest():
                on_top, enough = matches * self._counts(face), min(matches, self.most_matches)
                for count, ways in self._among(size - matches, range(die.lowest, face)):
                    key = on_top + count, enough
                    found[key] = found.get(key, 0) + chosen * ways
            yield from ((score_by(self.bands, *key), ways) for key, ways in found.items())

    def _among(self, size: int, faces: range) -> Iterator[tuple[int, int]]:
        """For so many dice that show only these faces: each count, and its number of throws."""
        good = sum(map(self._counts, faces))
        bad = len(faces) - good
        for count in range(0 if bad else size, (size if good else 0) + 1):
            yield count, comb(size, count) * good**count * bad ** (size - count)

    def counting(self, faces: Sequence[int]) -> Sequence[bool]:
        return [*map(self._counts, faces)]


@dataclass(frozen=True)
class AsRecorded(Scoring):
    """A roll made by rules that have changed since. Only its faces and score are known."""

    recorded: Score

    @classmethod
    def of(cls, faces: Sequence[int], recorded: Score) -> "AsRecorded":
        lowest, highest = min((1, *faces)), max((6, *faces))
        return cls((DieKind("", highest - lowest + 1, lowest=lowest),) * len(faces), recorded)

    @property
    def method(self) -> str:
        return "score"

    def add(self, tally: Tally, face: int) -> Tally:
        return tally

    def result(self, tally: Tally) -> Score:
        return self.recorded

    def arithmetic(self, faces: Sequence[int]) -> str:
        return f"score of {', '.join(map(str, faces))} = {self.recorded.total}"
