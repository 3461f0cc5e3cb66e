"""What a character, an adversary, an ally, a group and the party can all have: tracks and gear."""

from collections.abc import Mapping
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
Amount = Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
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
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise ValueError("at_least cannot be more than at_most")
        return self


class TrackShape(Model):
    """A track as the GM describes it, in a file or at the table."""

    name: Name | None = None
    """Without it, the track is called after its id."""
    max: Annotated[int, Field(ge=1, le=LARGEST_COUNT)] | None = None
    """Without it, the track is a plain count."""
    min: Annotated[int, Field(ge=-LARGEST_COUNT, le=0)] = 0
    """Below 0, it is a signed track, such as a reputation."""
    start: Amount = 0
    hidden: bool = False
    harmful: bool = False
    """Paying it marks it."""
    states: dict[Name, StateRange] = {}

    @model_validator(mode="after")
    def _starts_in_range(self) -> Self:
        if self.max is not None and self.start > self.max:
            raise ValueError("start cannot be more than max")
        if self.start < self.min and not vars(self).get("changed"):
            raise ValueError(f"start cannot be less than {self.min}")
        return self


ShapeKey = Literal["name", "max", "start", "hidden", "states"]
"""What play can change in a track."""


class AddedTrack(TrackShape):
    """A track that was added in play, or what play has changed in one that is defined elsewhere."""

    id: Line
    scope: Scope | None = None
    """Only the table's have one. Without it, the track is for its holder alone."""
    changed: tuple[ShapeKey, ...] = ()
    """With any, only these keys count. They are laid over the file's track, or over everyone's."""
    removed: bool = False
    """It takes the other track away, and is not one itself."""

    @classmethod
    def changing(cls, track: str, scope: Scope | None, keys: Mapping[ShapeKey, object]) -> Self:
        return cls.model_validate({"id": track, "scope": scope, "changed": sorted(keys), **keys})

    @property
    def differences(self) -> dict[ShapeKey, object]:
        return {key: vars(self)[key] for key in self.changed}

    def laid_over(self, shape: TrackShape) -> TrackShape:
        return shape.model_copy(update={key: vars(self)[key] for key in self.changed})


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
        """An ally on the players' table has an empty id, and is not the party."""
        return self.ally is None and not any(vars(self).values())
