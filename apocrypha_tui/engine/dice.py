"""Loose dice, which touch no pool."""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from apocrypha_tui.engine.model import LARGEST, Model
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.text import Line, shorten

_TERM = r"(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))"
_NOTATION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?){_TERM}")
_LIMITS = "up to 20 groups of 1 to 100 dice, each of 2 to 1,000 sides"


class Group(Model):
    n: Annotated[int, Field(ge=1, le=100)]
    d: Annotated[int, Field(ge=2, le=1_000)]
    label: Line | None = None


class DiceRequest(Model):
    groups: Annotated[tuple[Group, ...], Field(min_length=1, max_length=20)]
    modifier: Annotated[int, Field(ge=-LARGEST, le=LARGEST)] = 0
    threshold: int | None = None

    @classmethod
    def read(cls, typed: str) -> "DiceRequest":
        """From notation such as `2d6+1`, or from JSON."""
        try:
            if typed.lstrip().startswith("{"):
                return cls.model_validate_json(typed)
            # A space between two numbers stays, or `2d6 1` would be read as 2d61.
            tight = re.sub(r"(?<![0-9]) | (?![0-9])", "", " ".join(typed.lower().split()))
            return cls._from_notation(tight.replace("−", "-"))
        except ValidationError as error:
            raise Refusal(f"Those dice do not work ({explain(error)}): use {_LIMITS}.") from None

    @classmethod
    def _from_notation(cls, notation: str) -> "DiceRequest":
        if len(notation) > 400 or not _NOTATION.fullmatch(notation) or "d" not in notation:
            raise Refusal(f'"{shorten(notation)}" is not dice notation: type it like 2d6+1.')
        groups, modifier = [], 0
        for sign, count, sides, number in _SIGNED_TERM.findall(notation):
            if number:
                modifier += int(sign + number)
            elif sign == "-":
                raise Refusal("Dice cannot be subtracted: add dice, and subtract numbers only.")
            else:
                groups.append(Group(n=int(count or 1), d=int(sides.replace("%", "100"))))
        return cls(groups=tuple(groups), modifier=modifier)

    def throw(self, die: Callable[[int], int]) -> "Throw":
        return Throw(self, [[die(group.d) for _ in range(group.n)] for group in self.groups])


class Throw(NamedTuple):
    request: DiceRequest
    faces: list[list[int]]

    @property
    def total(self) -> int:
        return sum(map(sum, self.faces)) + self.request.modifier

    @property
    def met(self) -> bool | None:
        return None if self.request.threshold is None else self.total >= self.request.threshold

    def __str__(self) -> str:
        line = " + ".join(
            f"{group.label or ''} {group.n}d{group.d} {faces}".strip()
            for group, faces in zip(self.request.groups, self.faces, strict=True)
        )
        line += f" {self.request.modifier:+d}" if self.request.modifier else ""
        line += f" = {self.total}"
        if self.met is not None:
            line += f" vs {self.request.threshold}: {'met' if self.met else 'not met'}"
        return line
