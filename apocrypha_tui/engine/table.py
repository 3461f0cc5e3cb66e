"""The state that every game has. A game's own table adds to it."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from apocrypha_tui.engine.command import SavedCommand
from apocrypha_tui.engine.ids import CharacterId, FoeId, PartId
from apocrypha_tui.engine.model import Count, Model, Positive, replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import Line, Name, Text

CHARACTER_LIMIT = 50
FOE_LIMIT = 200


class Part(Model):
    """Something named that belongs to a sheet or to the table: a keyword, an Aspect, a clock.

    Its id is the name that it first had, so only one that was renamed needs to store it.
    """

    name: Name
    stable_id: Line = ""

    @property
    def id(self) -> PartId:
        return PartId(self.stable_id or self.name)

    def renamed(self, name: str) -> Self:
        new = replace(self, name=name, stable_id="")
        return new if new.id == self.id else replace(new, stable_id=self.id)

    def among(self, siblings: "Iterable[Part]") -> Self:
        """This new part, with an id that none of its siblings has kept from before a renaming."""
        taken = {part.id for part in siblings}
        if self.id not in taken:
            return self
        ids = (f"{self.name} #{number}" for number in count(2))
        return replace(self, stable_id=next(free for free in ids if free not in taken))


_Part = TypeVar("_Part", bound=Part)


def part_by_id(parts: Iterable[_Part], wanted: PartId, what: str) -> _Part:
    for part in parts:
        if part.id == wanted:
            return part
    raise Refusal(f"That {what} has gone: look, and choose again.")


class Character(Model):
    id: CharacterId = CharacterId(0)
    name: Name
    status: Literal["active", "benched", "dead"] = "active"
    concept: Text = ""
    notes: Text = ""


FoeStatus = Literal["waiting", "in_play", "defeated"]


class Foe(Model):
    id: FoeId = FoeId(0)
    name: Name
    status: FoeStatus = "in_play"
    manner: Line = ""
    description: Text = ""
    notes: Text = ""

    @property
    def beaten(self) -> bool:
        """Whether it has taken all that it can."""
        return False

    def fresh(self) -> Self:
        """This adversary as a bestiary keeps it: unhurt, and at no table."""
        return replace(self, id=FoeId(0), status="in_play", manner="")


class Clock(Part):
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
    who: CharacterId
    name: Line
    option: PartId = PartId("")
    """The keyword or skill that it was rolled with. `using` is what that was called then."""
    using: Line = ""
    dice: tuple[int, ...]
    modifier: int = 0
    difficulty: int | None = None
    total: int = 0
    outcome: Line = ""
    foe: FoeId | None = None
    """The adversary that it was aimed at. `target` is what that was called then."""
    target: Line = ""
    aim: PartId = PartId("")
    """The part of the target that was aimed at. Secret."""
    harm: int = 0
    spent: int = 0
    """What its amendments have cost so far."""
    marks: tuple[Line, ...] = ()
    """Amendments, each by a word that the game chooses."""
    ally: CharacterId | None = None
    """Another character whom it helps."""
    final: bool = False


class Call(Model):
    """What the GM has declared for the players' next roll."""

    difficulty: Positive | None = None
    target: FoeId | None = None
    stakes: Text = ""


class Request(Model):
    """A player's command that waits for the GM's consent."""

    who: CharacterId
    name: Name
    asks: Line
    command: SavedCommand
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
    house: dict[str, object] = {}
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

    def has_character(self, who: CharacterId) -> bool:
        return any(character.id == who for character in self.characters)

    def target_of(self, roll: Roll) -> FoeId | None:
        """A roll's target, if it is still here. One saved in format 1 gives only its name."""
        if roll.foe is None:
            return next((foe.id for foe in self.foes if foe.name == roll.target), None)
        return next((foe.id for foe in self.foes if foe.id == roll.foe), None)


BESIDE_THE_RULES = frozenset(Table.model_fields) - {"characters", "foes", "next_id"}
"""Fields that an amendment leaves as they are when it goes back to before the roll."""
