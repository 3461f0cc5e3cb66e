"""A character's level, and being due to gain one."""

from dataclasses import dataclass

from apocrypha_tui.core.model import Positive
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.tracks.state import State


class Levelled(Character):
    """A character of a game that has level-ups."""

    level: Positive = 1


@dataclass(frozen=True)
class LevelUpDue(State):
    """The state of a character who has filled the track that earns a level."""

    stops_play: bool = True
