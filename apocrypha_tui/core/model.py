"""The base of all commands, entries, state and rules, and the counts and ids that they hold."""

from typing import TYPE_CHECKING, Annotated, Literal, NewType, TypeVar

from pydantic import BaseModel, ConfigDict, Field

__all__ = [
    "LARGEST", "LARGEST_COUNT", "CardId", "CardKind", "CharacterId", "Count", "FoeId", "Json",
    "Model", "Modifier", "PartId", "Positive", "TrackValues", "given", "replace",
]  # fmt: skip

LARGEST = 9_999
LARGEST_COUNT = 999_999_999
Count = Annotated[int, Field(ge=0, le=LARGEST)]
Positive = Annotated[int, Field(ge=1, le=LARGEST)]
Modifier = Annotated[int, Field(ge=-99, le=99)]
TrackValues = dict[str, Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]]
"""By id, the values of an owner's tracks that have no field of their own."""
Json = dict[str, object]

# The ids by which commands and entries refer to things, whatever they are called later.
CharacterId = NewType("CharacterId", int)
FoeId = NewType("FoeId", int)
PartId = NewType("PartId", str)
"""A keyword, Aspect, skill, clock or the like, among its siblings: see `table.Part`."""


CardId = NewType("CardId", str)
"""The notebook chooses it. It survives renaming, is never reused, and never reaches players."""
CardKind = Literal["person", "place", "faction", "thing", "clue", "thread", "scene", "note"]
"""A `note` is a card that says of no other kind."""

_V = TypeVar("_V")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def plain(self) -> Json:
        """The model as it is stored: plain values, without the fields left at their default."""
        return self.model_dump(mode="json", exclude_defaults=True)


if TYPE_CHECKING:
    # mypy checks the field names and types of this one function, for pydantic's models too.
    from dataclasses import replace
else:

    def replace(model, /, **changes):
        """A copy of a model with some fields changed.

        Unlike `model_copy` it validates, so no rule can make a state that would not open again.
        """
        return type(model)(**{**model.__dict__, **changes})


def given(value: _V | None, otherwise: _V) -> _V:
    """For an edit, in which None leaves a field as it is."""
    return otherwise if value is None else value
