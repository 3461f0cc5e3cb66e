"""What every game's rule pack has."""

from collections.abc import Iterator, Mapping
from typing import Self

from pydantic import model_validator

from apocrypha_tui.engine.model import Count, Json, Model, Positive


class StoryRules(Model):
    fewest_scenes: Count
    most_scenes: Positive
    long_break_hours: Positive

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.fewest_scenes > self.most_scenes:
            raise ValueError("fewest_scenes cannot be more than most_scenes")
        return self


class Rules(Model):
    story: StoryRules


def flatten(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Nested tables as `("fear.max", 12)` pairs."""
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def overlay(pack: Mapping[str, object], house: Mapping[str, object]) -> Json:
    """The pack's values with the house rules, which have dotted keys, laid over them."""
    merged = dict(pack)
    for key, value in house.items():
        table, _, rest = key.partition(".")
        if not rest:
            merged[key] = value
        elif isinstance(inner := merged.get(table, {}), Mapping):
            merged[table] = overlay(inner, {rest: value})
        else:
            raise TypeError(f"{table} is not a table")
    return merged
