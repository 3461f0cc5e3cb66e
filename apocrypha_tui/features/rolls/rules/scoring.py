"""Which dice a roll throws, what their faces come to, and the exact odds of that.

A way of scoring takes the dice one at a time, and keeps a tally of only what matters: a sum keeps
one number. The same steps score a real throw and count the odds, so the two cannot disagree, and
throws with the same tally are counted together, so a large pool is never gone through throw by
throw.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import DieKind

MOST_DICE = 30
Tally = tuple[int, ...]
"""What matters about the dice so far. It is empty before the first."""
Kept = tuple[int | None, ...]
"""The faces that stay as they fell, by place. A die with None, or past the end, is thrown."""


class Score(NamedTuple):
    total: int
    outcome: str


class Band(NamedTuple):
    """When an outcome comes up. Of several, the first that fits is the one."""

    outcome: str
    least: int | None = None
    """The lowest total that gives it. The last band has none."""
    matches: int = 0
    """So many dice must show the highest face that was thrown."""


def score_by(bands: Iterable[Band], total: int, matches: int = 0) -> Score:
    fitting = (b for b in bands if (b.least is None or total >= b.least) and matches >= b.matches)
    return Score(total, next(fitting).outcome)


def marked_faces(faces: Sequence[int], counting: Sequence[bool]) -> str:
    pairs = zip(faces, counting, strict=True)
    return ", ".join(f"[{face}]" if counts else str(face) for face, counts in pairs)


@dataclass(frozen=True, eq=False, repr=False)
class Scoring(ABC):
    """The dice of one roll and how they are read, with its modifier and difficulty built in."""

    dice: tuple[DieKind, ...]

    @property
    def method(self) -> str:
        """How the faces give the total, such as "highest". Empty if they are added up."""
        return ""

    @property
    def added(self) -> int:
        """What is added to the faces, if they are added up."""
        return 0

    @abstractmethod
    def add(self, tally: Tally, face: int) -> Tally: ...

    @abstractmethod
    def result(self, tally: Tally) -> Score: ...

    def score(self, faces: Iterable[int]) -> Score:
        return self.result(reduce(self.add, faces, Tally()))

    def arithmetic(self, faces: Sequence[int]) -> str:
        """The way from the faces to the total, on one line. Brackets mark the dice that count."""
        marked = marked_faces(faces, self.counting(faces))
        return f"{self.method} of {marked} = {self.score(faces).total}"

    def counting(self, faces: Sequence[int]) -> Sequence[bool]:
        """Whether each of these dice counts towards the total."""
        return [True] * len(faces)

    def ways(self, kept: Kept) -> Iterable[tuple[Score, int]]:
        """How many of the possible throws give each score. A score may come more than once."""
        return ((self.result(tally), count) for tally, count in tallies(self, kept).items())


@dataclass(frozen=True)
class Sum(Scoring):
    """The faces and a modifier, added up."""

    modifier: int
    bands: tuple[Band, ...]

    @property
    def added(self) -> int:
        return self.modifier

    def add(self, tally: Tally, face: int) -> Tally:
        return (sum(tally) + face,)

    def result(self, tally: Tally) -> Score:
        return score_by(self.bands, sum(tally) + self.modifier)

    def arithmetic(self, faces: Sequence[int]) -> str:
        added = " + ".join(map(str, faces)).replace("+ -", "- ")
        return f"{added} {self.modifier:+d} = {self.score(faces).total}"


def require_few_dice(count: int) -> None:
    if count > MOST_DICE:
        raise Refusal(f"That is {count} dice, and a roll has {MOST_DICE} at most.")


def places(scoring: Scoring, kept: Kept) -> Iterator[tuple[DieKind, int | None]]:
    """Each die, with its face if that is kept."""
    for place, die in enumerate(scoring.dice):
        yield die, kept[place] if place < len(kept) else None


def _possible_faces(scoring: Scoring, kept: Kept) -> list[Sequence[int]]:
    return [die.faces if face is None else [face] for die, face in places(scoring, kept)]


def tallies(scoring: Scoring, kept: Kept = ()) -> Mapping[Tally, int]:
    """How many of the possible throws end in each tally."""
    ways: Mapping[Tally, int] = {(): 1}
    for faces in _possible_faces(scoring, kept):
        after: Counter[Tally] = Counter()
        for tally, count in ways.items():
            for face in faces:
                after[scoring.add(tally, face)] += count
        ways = after
    return ways


@lru_cache(maxsize=1024)
def odds(scoring: Scoring, kept: Kept = ()) -> Mapping[str, Fraction]:
    """The chance of each outcome that can come up. With too many dice to roll, none can."""
    if len(scoring.dice) > MOST_DICE:
        return {}
    outcomes: Counter[str] = Counter()
    for score, count in scoring.ways(kept):
        outcomes[score.outcome] += count
    throws = outcomes.total()
    return {outcome: Fraction(count, throws) for outcome, count in (+outcomes).items()}


def one_throw_per_score(scoring: Scoring, kept: Kept) -> list[tuple[int, ...]]:
    """Faces that give each total and outcome that can come up."""
    throws: dict[Tally, tuple[int, ...]] = {(): ()}
    for faces in _possible_faces(scoring, kept):
        throws = {
            scoring.add(tally, face): (*throw, face)
            for tally, throw in throws.items()
            for face in faces
        }
    return [*{scoring.result(tally): throw for tally, throw in throws.items()}.values()]
