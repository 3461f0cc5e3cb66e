"""What every game's rule pack has."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from apocrypha_tui.core.model import Count, Json, Model, Positive
from apocrypha_tui.core.text import Name, Text

MOST_PAGES = 100


class StoryRules(Model):
    fewest_scenes: Count
    most_scenes: Positive
    long_break_hours: Positive

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.fewest_scenes > self.most_scenes:
            raise ValueError("fewest_scenes cannot be more than most_scenes")
        return self


class ReferencePage(Model):
    title: Name
    text: Text


class BaseRules(Model):
    story: StoryRules
    reference: Annotated[tuple[ReferencePage, ...], Field(max_length=MOST_PAGES)] = ()
    """The campaign's own pages of the rules reference."""

    def terms(self) -> Mapping[str, str]:
        """Those of the game's words that the campaign has renamed, each with its new name."""
        return {}

    def worded(self, text: str) -> str:
        """One of the app's own labels or pages in the campaign's terms. Never for users' text."""
        if not (terms := self.terms()):
            return text
        return re.sub(r"\w+", lambda word: terms.get(word[0], word[0]), text)

    def synonyms(self) -> Mapping[str, str]:
        """The campaign's own words for those of the commands' grammar, in lower case."""
        return {}

    def placeholders(self) -> Mapping[str, object]:
        """What the reference can show besides the values as they are written, by dotted key."""
        return {}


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
