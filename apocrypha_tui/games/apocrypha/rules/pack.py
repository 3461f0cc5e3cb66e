"""The shape of `rules/apocrypha.toml`, and the values that cannot work."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from apocrypha_tui.core.model import Count, Model, Modifier, Positive
from apocrypha_tui.features.setting.state import Rules

Depth = Literal["light", "deep"]
TierName = Literal["minor", "standard", "major"]
TIERS: tuple[TierName, ...] = ("minor", "standard", "major")


def _least_first(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise ValueError("the least comes first, then the most")
    return span


Span = Annotated[tuple[Count, Count], AfterValidator(_least_first)]


class Dice(Model):
    sides: Annotated[int, Field(ge=2, le=100)]


class Difficulties(Model):
    default: Literal["routine", "moderate", "hard", "desperate"]
    routine: Positive
    moderate: Positive
    hard: Positive
    desperate: Positive

    @property
    def presets(self) -> dict[str, int]:
        return {
            "routine": self.routine,
            "moderate": self.moderate,
            "hard": self.hard,
            "desperate": self.desperate,
        }

    @property
    def usual(self) -> int:
        return self.presets[self.default]


class Yield(Model):
    hope: Count
    fear: Count
    stress: Count


class Pool(Model):
    start: Count
    max: Annotated[int, Field(ge=1, le=99)]
    montage: Count

    @model_validator(mode="after")
    def _within_the_cap(self) -> Self:
        if max(self.start, self.montage) > self.max:
            raise ValueError("start and montage cannot be above max")
        return self


class Hope(Pool):
    reroll: Count
    soothe: Count
    declare: Count


class Fear(Pool):
    nudge_above: Count
    light: Count
    deep: Count
    complicate: Count
    interrupt: Count

    def price_of(self, depth: Depth) -> int:
        return self.light if depth == "light" else self.deep


class Stress(Model):
    light: Positive
    deep: Positive
    max: Annotated[int, Field(ge=1, le=99)]
    foe_keyword_max: Count


class Keywords(Model):
    starting: Annotated[tuple[Modifier, ...], Field(min_length=1, max_length=20)]
    per_level: Positive
    min: Modifier
    max: Modifier

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if not self.min <= min(self.starting) <= max(self.starting) <= self.max:
            raise ValueError("every starting modifier must be from min to max")
        if len(self.starting) > self.per_level:
            raise ValueError("a new character cannot have more keywords than per_level")
        return self


class LevelUpGains(Model):
    slots: Annotated[int, Field(ge=0, le=20)]
    new_modifier: Modifier
    deepen_by: Positive
    split_bonus: Count


class Tier(Model):
    keywords: Span
    modifier: Span
    threshold: Span
    abilities: Span
    cost: Span
    difficulty: Span
    pooled: bool


class Rulings(Model):
    light_stress_stacks: bool
    rerolls_repeat: bool
    forgo_is_final: bool
    tiers_are_advice: bool
    deepen_once: bool
    split_stress_to_first: bool
    fill_free_places: bool


class ApocryphaRules(Rules):
    dice: Dice
    difficulty: Difficulties
    outcomes: dict[str, Yield]
    hope: Hope
    fear: Fear
    stress: Stress
    keywords: Keywords
    levelup: LevelUpGains
    tiers: dict[str, Tier]
    rulings: Rulings

    def tier_named(self, name: object) -> Tier:
        return self.tiers[str(name)]
