"""What any game can be given, as `house-rules.toml` and a setting's file spell it."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from apocrypha_tui.core.holders import TRACK_LIMIT, Gear, Scope, TrackShape
from apocrypha_tui.core.model import LARGEST_COUNT, Model
from apocrypha_tui.core.rules import BaseRules
from apocrypha_tui.core.text import Line, Name, Text, capital

GROUP_LIMIT = 20
MOVE_LIMIT = 1_000
Changes = dict[Line, Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]]
"""By track, what is added to it or taken from it."""
Prices = dict[Line, Annotated[int, Field(ge=1, le=LARGEST_COUNT)]]


def name_from_id(key: str) -> str:
    """What something is called whose file gives it no name: "Jump fuel" for `jump_fuel`."""
    return capital(key.replace("_", " "))


class TrackRules(TrackShape):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    scope: Scope = Field(default="everyone", alias="for")


class GroupRules(Model):
    """A ship, a crew or a base, as it starts."""

    name: Name | None = None
    notes: Text = ""
    tracks: Annotated[dict[Line, TrackShape], Field(max_length=TRACK_LIMIT)] = {}
    items: Gear = ()


class MoveEffect(Model):
    text: Text = ""
    add: Changes = {}


class MoveResult(MoveEffect):
    choose: tuple[MoveEffect, ...] = ()
    """The player picks one of these."""


class MoveRules(MoveEffect):
    """A move with no `on` is not rolled: it pays, and has its own text and effect."""

    name: Name | None = None
    when: Text = ""
    stat: Line | tuple[Line, ...] = ()
    """What it is rolled with. With none or several, the player chooses."""
    pay: Prices = {}
    on: dict[Line, MoveResult] = {}
    """By the id of the roll's outcome."""


class Playbook(Model):
    """A ready-made character. Its other keys are any part of the game's sheet."""

    model_config = ConfigDict(extra="allow")

    name: Name | None = None
    about: Text = ""
    moves: tuple[Line, ...] = ()
    """A move that some playbook lists is only for those who have it."""
    items: Gear = ()


class OwnName(NamedTuple):
    """One of the game's skills or tracks that a campaign can call by another name."""

    id: str
    usual: str
    name: str
    name_key: tuple[str, ...]
    about_key: tuple[str, ...]
    """Both are keys of `house-rules.toml`."""


class Rules(BaseRules):
    """The rules of every game. A game's own add to them. Each table is by id."""

    tracks: dict[Line, TrackRules] = {}
    groups: Annotated[dict[Line, GroupRules], Field(max_length=GROUP_LIMIT)] = {}
    moves: Annotated[Mapping[Line, MoveRules], Field(max_length=MOVE_LIMIT)] = {}
    playbooks: dict[Line, Playbook] = {}

    def own_names(self) -> list[OwnName]:
        return []


SETTING_TABLES = ("tracks", "groups", "moves", "playbooks")
"""The house rules keep each definition in these whole, under a key such as `tracks.oxygen`."""
