"""The commands on rolls that every game has. A game uses only the terms that it declares."""

from typing import Annotated

from pydantic import ConfigDict, Field

from apocrypha_tui.core.command import Command, RollCommand
from apocrypha_tui.core.model import CharacterId, Count, FoeId, Modifier, PartId
from apocrypha_tui.core.rolls import Advantage
from apocrypha_tui.core.text import Line

MOST_BONUS = 99
MOST_DAMAGE = 99
Damage = Annotated[int, Field(ge=0, le=MOST_DAMAGE)]


def saved_as(**names: str) -> ConfigDict:
    """For a game's subclass of one of these commands: its saves' own names for some fields."""
    return ConfigDict(
        alias_generator=lambda field: names.get(field, field),
        validate_by_name=True,
        serialize_by_alias=True,
    )


class MakeRoll(RollCommand):
    option: PartId | None = None
    """What they roll with."""
    difficulty: Count | None = None
    foe: FoeId | None = None
    """Without one, it takes the target of a call that it answers."""
    aim: PartId = PartId("")
    """The part of the target that is aimed at."""
    untargeted: bool = False
    """It has no target, whatever the call says."""
    damage: Damage | None = None
    """Without it, what the GM has called for or set, or else the rules' usual amount."""
    tokenless: bool = False
    hold: bool = False
    """A bonus that waits for the character is kept for a later roll."""
    advantage: Advantage = 0
    extras: tuple[PartId, ...] = ()
    """Those of the character's extras that count for this roll."""


class CallForRolls(Command):
    who: tuple[CharacterId, ...] = ()
    """With nobody named, it is for whoever rolls from a seat."""
    everyone: bool = False
    """It names all who are in play."""
    option: PartId = PartId("")
    move: Line = ""
    difficulty: Count | None = None
    damage: Damage | None = None
    foe: FoeId | None = None
    advantage: Advantage = 0
    off: bool = False
    """Withdraw the call instead."""


class Overrule(Command):
    """Gives a roll another outcome."""

    outcome: Line
    who: CharacterId | None = None
    """Whose latest roll. Without it, the last roll made."""


class Adjust(Command):
    """Sets the one-off modifier of a character's latest roll. The text is its reason."""

    who: CharacterId
    bonus: Modifier
    faces: tuple[int, ...] = ()
    """Those of the dice that this adds to a pool. Without them, the app rolls."""
