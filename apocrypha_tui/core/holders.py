"""What a character, an adversary, an ally, a group and the party can all have: tracks and gear."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from apocrypha_tui.core.model import (
    LARGEST_COUNT,
    CardId,
    CharacterId,
    FoeId,
    Model,
    PartId,
    TrackValues,
)
from apocrypha_tui.core.text import Line, Name, Text

TRACK_LIMIT = 100
ITEM_LIMIT = 500
"""Both are for one holder."""
Amount = Annotated[int, Field(ge=0, le=LARGEST_COUNT)]
Scope = Literal["everyone", "party", "gm", "adversaries"]
"""Whom a track is for. `everyone` is each character."""


class StateRange(Model):
    """The values at which a track's owner is in a named state."""

    at_least: Amount | None = None
    at_most: Amount | None = None

    @model_validator(mode="after")
    def _can_hold(self) -> Self:
        if self.at_least is None and self.at_most is None:
            raise ValueError("a state needs at_least or at_most")
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise ValueError("at_least cannot be more than at_most")
        return self


class TrackShape(Model):
    """A track as the GM describes it, in a file or at the table."""

    name: Name | None = None
    """Without it, the track is called after its id."""
    max: Annotated[int, Field(ge=1, le=LARGEST_COUNT)] | None = None
    """Without it, the track is a plain count."""
    start: Amount = 0
    hidden: bool = False
    states: dict[Name, StateRange] = {}

    @model_validator(mode="after")
    def _starts_in_range(self) -> Self:
        if self.max is not None and self.start > self.max:
            raise ValueError("start cannot be more than max")
        return self


class AddedTrack(TrackShape):
    """A track that was added or changed in play. It takes the place of any other with its id."""

    id: Line
    scope: Scope | None = None
    """Only the table's have one. Without it, the track is for its holder alone."""
    removed: bool = False
    """It takes the other track away, and is not one itself."""


class GearItem(Model):
    name: Name
    count: Annotated[int, Field(ge=1, le=LARGEST_COUNT)] = 1
    about: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: object) -> object:
        """A file may give only the name."""
        return {"name": value} if isinstance(value, str) else value


Gear = Annotated[tuple[GearItem, ...], Field(max_length=ITEM_LIMIT)]


class Holder(Model):
    """Someone or something with tracks and gear. The table holds the party's and the GM's."""

    tracks: TrackValues = {}
    added_tracks: tuple[AddedTrack, ...] = ()
    items: Gear = ()


class Owner(Model):
    """A holder, as a command names it. With no field given, it is the party."""

    character: CharacterId | None = None
    foe: FoeId | None = None
    ally: CardId | None = None
    group: PartId | None = None
    gm: bool = False

    @property
    def is_party(self) -> bool:
        return not any(vars(self).values())
