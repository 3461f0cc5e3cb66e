"""Dice that touch no pool: loose ones, and those of a random table."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Annotated, NamedTuple, Self

from pydantic import Field, ValidationError, model_validator

from apocrypha_tui.core.model import LARGEST, Json, Model
from apocrypha_tui.core.refusal import Refusal, explain_value
from apocrypha_tui.core.text import Line
from apocrypha_tui.features.rolls.rules.dice_notation import DIGIT_DICE, SumOrCount, read_notation

__all__ = ["DiceRequest", "Die", "Group", "SumOrCount", "Throw"]

Die = Callable[[int], int]
"""Given a number of sides, it throws that die."""
_MOST_EXPLOSIONS = 100
_LARGEST_NUMBER = 999_999_999
_WIDEST_TOTALS = 20_000
_Number = Annotated[int, Field(ge=-_LARGEST_NUMBER, le=_LARGEST_NUMBER)]
_LIMITS = {
    "n": "throw from 1 to 100 dice of a kind",
    "d": "a die has from 2 to 1,000 sides",
    "groups": "throw from 1 to 20 kinds of dice",
    "lowest": f"a die's faces start at {LARGEST:,} at most",
    "times": f"multiply by {_LARGEST_NUMBER:,} at most",
    "modifier": f"add or subtract {_LARGEST_NUMBER:,} at most",
}
_OUT_OF_RANGE = ("greater_than_equal", "less_than_equal", "too_short", "too_long")


class Group(Model):
    n: Annotated[int, Field(ge=1, le=100)]
    d: Annotated[int, Field(ge=2, le=1_000)]
    label: Line | None = None
    keep: Annotated[int, Field(ge=-100, le=100)] | None = None
    """Only so many of the highest count, or if it is negative, of the lowest."""
    fudge: bool = False
    """Its faces begin at -1."""
    lowest: Annotated[int, Field(ge=-LARGEST, le=LARGEST)] = 1
    """Where its faces begin otherwise."""
    digits: bool = False
    """Each digit of `d` is a die, which gives that digit of the face: a d66 is two d6."""
    explode: bool = False
    """Each highest face adds a die."""
    at_least: int | None = None
    at_most: int | None = None
    """With either of these, the dice within them are counted instead of added up."""
    times: _Number = 1
    """What its sum is multiplied by: -1 for dice that are subtracted."""

    @model_validator(mode="after")
    def _check_digits(self) -> Self:
        if self.digits and {"0", "1"} & {*str(self.d)}:
            raise ValueError("each digit of such dice is a die of 2 to 9 sides, as in d66")
        return self

    @property
    def faces(self) -> Sequence[int]:
        """All that one die can show, in order."""
        if self.digits:
            dice = ("123456789"[: int(sides)] for sides in str(self.d))
            return [int("".join(digits)) for digits in product(*dice)]
        lowest = -1 if self.fudge else self.lowest
        return range(lowest, lowest + self.d)

    @property
    def is_counted(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    def throw(self, die: Die) -> list[int]:
        possible, faces, wanted = self.faces, list[int](), self.n
        while len(faces) < wanted:
            if self.digits:
                faces.append(int("".join(str(die(int(sides))) for sides in str(self.d))))
            else:
                faces.append(possible[die(self.d) - 1])
            if self.explode and faces[-1] == possible[-1] and wanted < self.n + _MOST_EXPLOSIONS:
                wanted += 1
        return faces

    def require_possible(self, faces: Sequence[int]) -> None:
        """Refuse faces, typed in by hand, that these dice could not have shown."""
        possible = self.faces
        for face in faces:
            if face not in possible:
                span = f"from {possible[0]} to {possible[-1]}"
                raise Refusal(f"{self} cannot show {face}: its faces are {span}.")
        added = min(faces.count(possible[-1]), _MOST_EXPLOSIONS) if self.explode else 0
        if len(faces) != self.n + added:
            more = f", and one more for each {possible[-1]}" if self.explode else ""
            raise Refusal(f"Give one face for each die of {self}{more}.")

    def _worth(self, face: int) -> int:
        if not self.is_counted:
            return face
        too_low = self.at_least is not None and face < self.at_least
        return int(not too_low and (self.at_most is None or face <= self.at_most))

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(map(self._worth, faces)) * self.times

    def addends(self) -> list[set[int]]:
        """Sets from each of which one number is taken, to add up to any total of these dice."""
        worths = [self._worth(face) * self.times for face in self.faces]
        if self.keep or not self.explode:
            return [{*worths}] * min(abs(self.keep or self.n), self.n)
        explosions = {worths[-1] * count for count in range(_MOST_EXPLOSIONS + 1)}
        return [*[{*worths[:-1]}] * self.n, explosions]

    def described(self) -> Json:
        """For JSON, where plain dice have only these three fields."""
        return {"n": self.n, "d": self.d, "label": self.label, **self.plain()}

    def _sides(self) -> str:
        if self.fudge:
            return "F"
        if self.digits:
            return str(self.d) if self.d in DIGIT_DICE else f"{self.d}%"
        plain = self.lowest == 1 and self.d not in DIGIT_DICE
        return str(self.d) if plain else f"[{self.faces[0]},{self.faces[-1]}]"

    def _condition(self) -> str:
        if self.at_least == self.at_most:
            return f"={self.at_least}"
        if self.at_most is None:
            return f"{self.at_least}+"
        limits = (">=", self.at_least), ("<=", self.at_most)
        return "".join(f"{sign}{limit}" for sign, limit in limits if limit is not None)

    def __str__(self) -> str:
        """Without its sign."""
        parts = [f"{self.n}d{self._sides()}"]
        if self.explode:
            parts.append("!")
        if self.keep:
            parts.append(f"{'kh' if self.keep > 0 else 'kl'}{abs(self.keep)}")
        if self.is_counted:
            parts.append(f" count {self._condition()}")
        if abs(self.times) != 1:
            parts.append(f"{' ' if self.is_counted else ''}x{abs(self.times)}")
        return f"{self.label or ''} {''.join(parts)}".strip()


class DiceRequest(Model):
    groups: Annotated[tuple[Group, ...], Field(min_length=1, max_length=20)]
    modifier: _Number = 0
    threshold: int | None = None

    @classmethod
    def read(cls, typed: str) -> "DiceRequest":
        """From notation such as `2d6+1`, or from JSON."""
        try:
            if typed.lstrip().startswith("{"):
                return cls.model_validate_json(typed)
            return cls.model_validate(read_notation(typed))
        except ValidationError as error:
            fault = error.errors()[0]
            limit = fault["type"] in _OUT_OF_RANGE and _LIMITS.get(str(fault["loc"][-1]))
            raise Refusal(f"Those dice do not work: {limit or explain_value(error)}.") from None

    def throw(self, die: Die) -> "Throw":
        return Throw(self, [group.throw(die) for group in self.groups])

    def totals(self) -> list[int]:
        """Every total that they can give, in order."""
        addends = [each for group in self.groups for each in group.addends()]
        if sum(max(each) - min(each) for each in addends) > _WIDEST_TOTALS:
            raise Refusal(f"A table's dice give totals at most {_WIDEST_TOTALS:,} apart.")
        return _sums([{self.modifier}, *addends])


def _sums(addends: Iterable[set[int]]) -> list[int]:
    """Every sum of one number from each set. Bit N of `reached` stands for `least + N`."""
    least, reached = 0, 1
    for numbers in addends:
        low, before, reached = min(numbers), reached, 0
        least += low
        for number in numbers:
            reached |= before << (number - low)
    return [least + place for place, bit in enumerate(reversed(f"{reached:b}")) if bit == "1"]


class Throw(NamedTuple):
    request: DiceRequest
    faces: list[list[int]]

    @property
    def total(self) -> int:
        return sum(map(Group.total, self.request.groups, self.faces)) + self.request.modifier

    @property
    def met(self) -> bool | None:
        return None if self.request.threshold is None else self.total >= self.request.threshold

    def described(self, outcome: str | None) -> Json:
        """The answer to a JSON dice request. `outcome` is what a game calls this throw."""
        groups = zip(self.request.groups, self.faces, strict=True)
        return {
            "groups": [{**group.described(), "faces": faces} for group, faces in groups],
            "modifier": self.request.modifier,
            "total": self.total,
            "threshold": self.request.threshold,
            "met": self.met,
            "outcome": outcome,
        }

    def __str__(self) -> str:
        line = " ".join(
            f"{'-' if group.times < 0 else '+'} {group} {faces}"
            for group, faces in zip(self.request.groups, self.faces, strict=True)
        ).removeprefix("+ ")
        line += f" {self.request.modifier:+d}" if self.request.modifier else ""
        line += f" = {self.total}"
        if self.met is not None:
            line += f" vs {self.request.threshold}: {'met' if self.met else 'not met'}"
        return line
