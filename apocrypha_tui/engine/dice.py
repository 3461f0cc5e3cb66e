"""Loose dice, which touch no pool."""

from collections.abc import Callable, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from apocrypha_tui.engine.model import LARGEST, Json, Model
from apocrypha_tui.engine.refusal import Refusal, explain
from apocrypha_tui.engine.text import Line

_LIMITS = "up to 20 groups of 1 to 100 dice, each of 2 to 1,000 sides"
_MOST_EXPLOSIONS = 100


class Group(Model):
    n: Annotated[int, Field(ge=1, le=100)]
    d: Annotated[int, Field(ge=2, le=1_000)]
    label: Line | None = None
    keep: Annotated[int, Field(ge=-100, le=100)] | None = None
    """Only so many of the highest count, or if it is negative, of the lowest."""
    fudge: bool = False
    """Its faces begin at -1."""
    explode: bool = False
    """Each highest face adds a die."""
    times: Annotated[int, Field(ge=-LARGEST, le=LARGEST)] = 1
    """What its sum is multiplied by: -1 for dice that are subtracted."""

    def throw(self, die: Callable[[int], int]) -> list[int]:
        faces: list[int] = []
        wanted = self.n
        while len(faces) < wanted:
            faces.append(die(self.d))
            if self.explode and faces[-1] == self.d and wanted < self.n + _MOST_EXPLOSIONS:
                wanted += 1
        return [face - 2 for face in faces] if self.fudge else faces

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return sum(faces) * self.times

    def described(self) -> Json:
        """For JSON, where plain dice have only these three fields."""
        return {"n": self.n, "d": self.d, "label": self.label, **self.plain()}

    def __str__(self) -> str:
        """Without its sign."""
        parts = [f"{self.n}d{'F' if self.fudge else self.d}"]
        if self.explode:
            parts.append("!")
        if self.keep:
            parts.append(f"{'kh' if self.keep > 0 else 'kl'}{abs(self.keep)}")
        if abs(self.times) != 1:
            parts.append(f"x{abs(self.times)}")
        return f"{self.label or ''} {''.join(parts)}".strip()


class DiceRequest(Model):
    groups: Annotated[tuple[Group, ...], Field(min_length=1, max_length=20)]
    modifier: Annotated[int, Field(ge=-LARGEST, le=LARGEST)] = 0
    threshold: int | None = None

    @classmethod
    def read(cls, typed: str) -> "DiceRequest":
        """From notation such as `2d6+1`, or from JSON."""
        # Its pattern is slow to compile, and most evenings have no loose dice.
        from apocrypha_tui.engine.dice_notation import read_notation

        try:
            if typed.lstrip().startswith("{"):
                return cls.model_validate_json(typed)
            return cls.model_validate(read_notation(typed))
        except ValidationError as error:
            raise Refusal(f"Those dice do not work ({explain(error)}): use {_LIMITS}.") from None

    def throw(self, die: Callable[[int], int]) -> "Throw":
        return Throw(self, [group.throw(die) for group in self.groups])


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
