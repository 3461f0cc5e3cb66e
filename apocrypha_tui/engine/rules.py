"""What every game's rule pack has."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, Self

from pydantic import model_validator

from apocrypha_tui.engine.model import Count, Model, Positive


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


def flatten(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested tables as `("fear.max", 12)` pairs."""
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def overlay(pack: Mapping[str, Any], house: Mapping[str, Any]) -> dict[str, Any]:
    """The pack's values with the house rules laid over them."""
    merged = deepcopy(dict(pack))
    for key, value in house.items():
        *tables, last = key.split(".")
        node = merged
        for table in tables:
            node = node.setdefault(table, {})
        node[last] = value
    return merged
