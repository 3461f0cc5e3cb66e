"""The shape of `rules/aprpg.toml`, and the values that cannot work."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from apocrypha_tui.engine.model import Count, Model, Modifier, Positive
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.text import Line

Boxes = Annotated[int, Field(ge=1, le=99)]


class Dice(Model):
    sides: Annotated[int, Field(ge=2, le=100)]
    full_success: Positive
    mixed_success: Positive

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.mixed_success > self.full_success:
            raise ValueError("mixed_success cannot be above full_success")
        return self


class Skills(Model):
    starting: Annotated[tuple[Modifier, ...], Field(min_length=5, max_length=5)]
    max: Modifier

    @model_validator(mode="after")
    def _possible(self) -> Self:
        if max(self.starting) > self.max:
            raise ValueError("no starting value can be above max")
        return self


class Aspects(Model):
    traits: Annotated[int, Field(ge=0, le=9)]
    flaws: Annotated[int, Field(ge=0, le=9)]


class Harm(Model):
    boxes: Boxes
    unstable_above: Count


class Stress(Model):
    boxes: Boxes
    shaken_above: Count


class Luck(Model):
    points: Annotated[int, Field(ge=0, le=99)]
    cost: Count
    total: Positive


class Experience(Model):
    failure: Count
    level_at: Boxes
    for_yeses: tuple[Count, ...]
    questions: tuple[Line, ...]

    @model_validator(mode="after")
    def _an_award_for_each_count(self) -> Self:
        if len(self.for_yeses) != len(self.questions) + 1:
            raise ValueError("for_yeses needs one value more than there are questions")
        return self


class Advance(Model):
    skill: Positive
    heal: Positive
    calm: Positive
    lessen: Positive


class Combat(Model):
    harm: Count
    vicious: Count
    guard: Count
    advantage: Count
    reveal: Count


class Rulings(Model):
    experience_carries_over: bool
    invoking_raises: bool
    raised_failure_gives_experience: bool
    full_success_takes_harm: bool
    level_up_stops_play: bool


class AprpgRules(Rules):
    dice: Dice
    skills: Skills
    aspects: Aspects
    harm: Harm
    stress: Stress
    luck: Luck
    experience: Experience
    advance: Advance
    combat: Combat
    rulings: Rulings
