"""A game file's `[roll]` table: its dice, how they are scored, and its outcomes."""

import re
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from apocrypha_tui.core.model import Count, Model, given
from apocrypha_tui.core.rolls import DieKind, Numbers, Outcome, OutcomeTone
from apocrypha_tui.core.text import Line, Name, Text, as_id, one_line
from apocrypha_tui.features.rolls.rules.commands import Damage
from apocrypha_tui.features.rolls.rules.scoring import MOST_DICE, Band, Scoring
from apocrypha_tui.features.setting.state import Changes, name_from_id
from apocrypha_tui.games.from_file.rules.scoring import Counted, Drop, Highest, Lowest, Total

MOST_VALUE = 999
MOST_OUTCOMES = 20
MOST_SIDES = 100
_MOST_SIDES_ADDED = 200
_MOST_SIDES_MATCHED = 60
"""With more, the odds of a sum could not be counted while the GM waits."""
Value = Annotated[int, Field(ge=-MOST_VALUE, le=MOST_VALUE)]
_TERM = r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9}|f|%)|([0-9]{1,3}))"


class Dice(NamedTuple):
    kinds: tuple[DieKind, ...]
    constant: int


def read_dice(typed: str) -> Dice:
    """From a sum such as `d8+d6+1`. Raises `ValueError` with the cause."""
    text = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().casefold().replace("−", "-"))
    if len(text) > 200 or not re.fullmatch(rf"{_TERM}(?:(?=[+-]){_TERM})*", text):
        raise ValueError('this should be dice that are added up, such as "2d6", "d8+d6" or "4dF"')
    kinds: list[DieKind] = []
    constant = 0
    for sign, count, sides, number in re.findall(_TERM, text):
        if number:
            constant += int(sign + number)
            continue
        if sign == "-":
            raise ValueError("dice can be added, but not taken away")
        if not 0 < int(count or 1) <= MOST_DICE - len(kinds):
            raise ValueError(f"a roll has from 1 to {MOST_DICE} dice")
        kinds += [_die(sides)] * int(count or 1)
    if not kinds:
        raise ValueError('this needs at least one die, such as "2d6"')
    return Dice(tuple(kinds), constant)


def _die(sides: str) -> DieKind:
    if sides == "f":
        return DieKind("", 3, lowest=-1)
    if not 2 <= (count := 100 if sides == "%" else int(sides)) <= MOST_SIDES:
        raise ValueError(f"a die has from 2 to {MOST_SIDES} sides")
    return DieKind("", count)


def _as_sum(typed: str) -> str:
    if sum(die.sides for die in read_dice(typed).kinds) > _MOST_SIDES_ADDED:
        raise ValueError(f"dice that are added up have at most {_MOST_SIDES_ADDED} sides in all")
    return typed


def _as_one_die(typed: str) -> str:
    kinds, constant = read_dice(typed)
    if kinds[1:] or constant:
        raise ValueError('this should be one die, such as "d6". The stat or `size` says how many')
    return typed


class OutcomeRules(Model):
    """One result that a roll can have."""

    id: Annotated[Line, AfterValidator(as_id)] = ""
    """What moves and commands call it. Without it, its name is used."""
    name: Name | None = None
    """What the screens call it. Without it, it is called after its id."""
    min: Value | None = None
    """The lowest score that gives it."""
    matches: Annotated[int, Field(ge=0, le=MOST_DICE)] = 0
    """At least so many dice must show the highest face that was thrown."""
    success: bool | None = None
    """Whether it counts as a success. Without it, every outcome but the last does."""
    tone: OutcomeTone | None = None
    """Its colour. Without it, that follows from its place and whether it is a success."""
    text: Text = ""
    """What it means, in a few words. It is shown beside the roll."""
    add: Changes = {}
    """By track, what it adds or takes."""
    deals: Damage = 0
    """How much it hurts the adversary that the roll is aimed at."""

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not self.key:
            raise ValueError("an outcome needs an id or a name")
        return self

    @property
    def key(self) -> str:
        return self.id or as_id(self.name or "")

    @property
    def called(self) -> str:
        return self.name or name_from_id(self.id)


def _as_outcomes(outcomes: tuple[OutcomeRules, ...]) -> tuple[OutcomeRules, ...]:
    if not outcomes:
        raise ValueError("give at least one outcome")
    if outcomes[-1].min is not None or outcomes[-1].matches:
        raise ValueError(
            f"the last outcome is for any other roll, so {outcomes[-1].called} cannot have min or "
            "matches. Take that out, or add an outcome after it"
        )
    for words in ([each.key for each in outcomes], [each.called.upper() for each in outcomes]):
        for place, word in enumerate(words):
            if word in words[:place]:
                raise ValueError(f"two outcomes are called {word.lower()}. Rename one")
    return outcomes


Outcomes = Annotated[
    tuple[OutcomeRules, ...], Field(max_length=MOST_OUTCOMES), AfterValidator(_as_outcomes)
]


class RollShape(Model):
    """How dice are rolled and scored. Give either `dice` or `pool`."""

    dice: Annotated[Line, AfterValidator(_as_sum)] | None = None
    """Dice that are added to the value, such as "2d6", "d8+d6" or "4dF"."""
    difficulty: Count | None = None
    """With `dice`: what is taken from the score, unless the GM says otherwise."""
    difficulties: Annotated[dict[Line, Count], Field(max_length=20)] = {}
    """With `difficulty`: words for other difficulties, such as `{ easy = 0, hard = 4 }`."""
    under: bool = False
    """With `dice`: the score is the value less the dice, so 0 or more is at or under."""
    pool: Annotated[Line, AfterValidator(_as_one_die)] | None = None
    """The die that a pool is made of, such as "d6". The value says how many are thrown."""
    score: Literal["highest", "count"] | None = None
    """With `pool`: whether the score is the highest die, or how many dice pass a test."""
    at_least: Value | None = None
    """With `score = "count"`: a die counts if it shows this or more."""
    against: Literal["under", "over"] | None = None
    """With `score = "count"`: a die counts if it is strictly under, or over, the stat."""
    size: Annotated[int, Field(ge=1, le=MOST_DICE)] | None = None
    """With `against`: how many dice are thrown, before modifiers. Usually 1."""
    min_value: Value | None = None
    """The least that the stat and all modifiers can come to."""
    max_value: Value | None = None
    """The most that the stat and all modifiers can come to."""
    outcomes: Outcomes = ()
    """A roll has the first that fits, and the last has no condition. A move's usually has the
    game's."""

    @model_validator(mode="after")
    def _is_one_way(self) -> Self:
        if (self.dice is None) == (self.pool is None):
            raise ValueError('give either dice, such as "2d6", or a pool, such as "d6"')
        if self.pool and self.score is None:
            raise ValueError('a pool needs score = "highest" or score = "count"')
        if self.score == "count" and (self.at_least is None) == (self.against is None):
            raise ValueError('a count needs either at_least, or against = "under" or "over"')
        for key, needs, has in (
            ("difficulty", "dice, and not with under", self.dice and not self.under),
            ("difficulties", "difficulty", self.difficulty is not None),
            ("under", 'dice. For a pool, write against = "under"', self.dice),
            ("score", "pool", self.pool),
            ("at_least", 'score = "count"', self.score == "count"),
            ("against", 'score = "count"', self.score == "count"),
            ("size", "against", self.against),
        ):
            if not has and getattr(self, key) != RollShape.model_fields[key].default:
                raise ValueError(f"{key} goes only with {needs}")
        if given(self.min_value, -MOST_VALUE) > given(self.max_value, MOST_VALUE):
            raise ValueError("min_value cannot be more than max_value")
        self.require_countable(self.outcomes)
        return self

    def require_countable(self, outcomes: tuple[OutcomeRules, ...]) -> None:
        sides = sum(die.sides for die in read_dice(self.dice).kinds) if self.dice else 0
        if sides > _MOST_SIDES_MATCHED and any(each.matches > 1 for each in outcomes):
            raise ValueError(f"matches needs dice with at most {_MOST_SIDES_MATCHED} sides in all")


class RollRules(RollShape):
    """How the game's dice are rolled and scored. Give either `dice` or `pool`."""

    outcomes: Outcomes
    """A roll has the first that fits. The last has no condition."""


class WayOfRolling:
    """A roll's table, ready to score dice."""

    def __init__(self, shape: RollShape, usual: RollRules) -> None:
        """`usual` is the game's own roll, whose outcomes serve a move that gives none."""
        self.shape = shape
        self.listed = {each.key: each for each in shape.outcomes or usual.outcomes}
        self.dice, self.constant = read_dice(shape.dice or shape.pool or "")
        # Some die always shows the highest face, but not in the lower of two.
        self.bands = tuple(
            Band(key, each.min, each.matches if shape.pool or each.matches > 1 else 0)
            for key, each in self.listed.items()
        )

    @property
    def adds_the_value(self) -> bool:
        return self.shape.dice is not None and not self.shape.under

    def bounded(self, value: int) -> int:
        value = min(value, given(self.shape.max_value, value))
        return max(value, given(self.shape.min_value, value))

    def pool_size(self, numbers: Numbers) -> int:
        """Before a pool of no dice is given one or two."""
        if self.shape.against:
            return (self.shape.size or 1) + numbers.bonus
        return self.bounded(numbers.modifier)

    def scoring(self, numbers: Numbers) -> Scoring:
        shape, die = self.shape, self.dice[:1]
        if shape.dice:
            return self._total(numbers)
        size = self.pool_size(numbers)
        if shape.score == "highest":
            return Highest(die * size, self.bands) if size > 0 else Lowest(die * 2, self.bands)
        if shape.against:
            stat = self.bounded(numbers.modifier - numbers.bonus)
            return Counted(die * max(size, 1), self.bands, shape.against, stat)
        return Counted(die * max(size, 1), self.bands, "at_least", shape.at_least or 0)

    def _total(self, numbers: Numbers) -> Total:
        """The die that advantage adds is like the first."""
        shape, dice = self.shape, self.dice
        drop: Drop = ""
        if numbers.advantage:
            dice += dice[:1]
            drop = "highest" if (numbers.advantage > 0) == shape.under else "lowest"
        against = None if shape.difficulty is None else given(numbers.difficulty, shape.difficulty)
        value = self.bounded(numbers.modifier)
        return Total(dice, self.bands, value, self.constant, against, shape.under, drop)

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        listed = [*self.listed.values()]
        good = [each for each in listed if given(each.success, each is not listed[-1])]
        bad = [each for each in listed if each not in good]
        return {
            each.key: Outcome(
                each.called.upper(),
                each.tone or _usual_tone(each, good, bad),
                each in good,
                one_line(each.text),
            )
            for each in listed
        }


def _usual_tone(
    outcome: OutcomeRules, successes: list[OutcomeRules], failures: list[OutcomeRules]
) -> OutcomeTone:
    if outcome in failures:
        return "disaster" if failures[1:] and outcome is failures[-1] else "bad"
    if outcome is successes[0]:
        return "triumph" if successes[2:] or (successes[1:] and outcome.matches) else "good"
    plain = [each for each in successes if not each.matches]
    return "mixed" if plain[1:] and outcome is plain[-1] else "good"
