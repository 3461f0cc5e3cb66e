"""The state that every game has. A game's own table adds to it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from apocrypha_tui.engine.words import Command
from apocrypha_tui.engine.model import Count, Model, Positive
from apocrypha_tui.engine.text import Line, Name, Text

CHARACTER_LIMIT = 50
FOE_LIMIT = 200


class Character(Model):
    id: int = 0
    name: Name
    status: Literal["active", "benched", "dead"] = "active"
    concept: Text = ""
    notes: Text = ""


class Foe(Model):
    id: int = 0
    name: Name
    status: Literal["waiting", "in_play", "defeated"] = "in_play"
    manner: Line = ""
    description: Text = ""
    notes: Text = ""

    @property
    def beaten(self) -> bool:
        """Whether it has taken all that it can."""
        return False

    def fresh(self) -> "Foe":
        """This adversary as a bestiary keeps it: unhurt, and at no table."""
        return self.replace(id=0, status="in_play", manner="")


class Clock(Model):
    name: Name
    segments: Annotated[int, Field(ge=1, le=99)]
    filled: Count = 0
    hidden: bool = False


class Story(Model):
    act: int = 0
    act_question: Text = ""
    act_session: int = 1
    """The session in which the act began. The first act takes in all that came before it."""
    scene: int = 0
    """Scenes begun in this session."""
    scenes_ever: int = 0
    scene_question: Text = ""
    ended: bool = False
    recap: Text = ""
    """The amended recap of session `recap_of`."""
    recap_of: int = 0


class Lore(Model):
    """Prose that came with an imported adventure, kept so that it can be exported again."""

    premise: tuple[Text, ...] = ()
    world: tuple[Text, ...] = ()
    history: tuple[Text, ...] = ()


class Roll(Model):
    """A roll as it stands, with all that is needed to resolve it again."""

    entry: int = 0
    """The log entry in which the dice were first thrown."""
    who: int
    name: Line
    using: Line = ""
    dice: tuple[int, int]
    modifier: int = 0
    difficulty: int | None = None
    total: int = 0
    outcome: Line = ""
    target: Line = ""
    aim: Line = ""
    """The part of the target that was aimed at. Secret."""
    harm: int = 0
    spent: int = 0
    """What its amendments have cost so far."""
    marks: tuple[Line, ...] = ()
    """Amendments, in the game's words."""
    final: bool = False


class Call(Model):
    """What the GM has declared for the players' next roll."""

    difficulty: Positive | None = None
    target: int | None = None
    stakes: Text = ""


class Request(Model):
    """A player's command that waits for the GM's consent."""

    who: int
    name: Name
    asks: Line
    command: Command
    roll: int | None = None
    """The roll that was open when it was asked."""


class Table(Model):
    session: int = 1
    story: Story = Field(default_factory=lambda: Story())
    clocks: tuple[Clock, ...] = ()
    lore: Lore | None = None
    call: Call | None = None
    requests: tuple[Request, ...] = ()
    locked: bool = False
    paused: bool = False
    house: dict[str, Any] = {}
    """The house rules in force, by dotted key."""
    open_since: int | None = None
    """The entry that began the roll or wound that can still be amended."""
    last_roll: Roll | None = None
    next_id: int = 1
    former_foes: tuple[Line, ...] = ()
    """The names of adversaries that were removed or renamed, so that no newcomer takes one."""
    characters: tuple[Character, ...] = ()
    foes: tuple[Foe, ...] = ()

    @property
    def open_roll(self) -> Roll | None:
        roll = self.last_roll
        return roll if roll and roll.entry == self.open_since and not roll.final else None

    def has_character(self, who: int) -> bool:
        return any(character.id == who for character in self.characters)


BESIDE_THE_RULES = frozenset(Table.model_fields) - {"characters", "foes", "next_id"}
"""Fields that an amendment leaves as they are when it goes back to before the roll."""
