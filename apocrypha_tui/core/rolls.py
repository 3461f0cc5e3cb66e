"""A roll as the log keeps it, whatever its dice, and what is open to amendment."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator

from apocrypha_tui.core.model import CharacterId, FoeId, Model, PartId, replace
from apocrypha_tui.core.text import Line, clean

ROLL = "roll"
MOVE = "move"
"""The kinds of `Amendable` that every game has. A move's choice outlasts a later plain roll."""

OutcomeTone = Literal["triumph", "good", "mixed", "miss", "bad", "disaster"]
Advantage = Literal[-1, 0, 1]
"""With 1, one more die is thrown and the worst is dropped. With -1, the best is."""


class DieKind(NamedTuple):
    name: str
    """Empty in a game whose dice are all alike."""
    sides: int
    tone: Literal["title", "resource", "threat"] = "title"
    lowest: int = 1
    """Its first face. A Fudge die has three sides, from -1."""

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)


class Numbers(NamedTuple):
    """The numbers that decide a roll's dice and their scoring. `Roll` says what each is."""

    modifier: int
    difficulty: int | None = None
    bonus: int = 0
    """The part of the modifier that is for this roll alone: the GM's, and any extras."""
    advantage: Advantage = 0
    move: str = ""
    """The id of the move that it is rolled for, if any."""


def numbered_choice(n: int) -> str:
    return f"Option {n}"


class MoveMade(Model):
    """The move that a roll was made for, in the words that the table heard."""

    id: Line
    name: Line
    text: Annotated[str, AfterValidator(clean)] = ""
    """That of its result."""
    choices: tuple[Line, ...] = ()
    about: tuple[tuple[Line, ...], ...] = ()
    """For each choice, the added tracks that the app has named in it: see `Mention`."""
    chosen: int = 0
    """The number of the choice that was made, from 1."""

    def numbering(self, secret: Callable[[str], bool] = lambda _: True) -> "MoveMade":
        """With only a number in place of each choice that is about something `secret`."""
        if not self.about:
            return self
        choices = (
            numbered_choice(n) if any(map(secret, about)) else choice
            for n, (choice, about) in enumerate(zip(self.choices, self.about, strict=False), 1)
        )
        return replace(self, choices=tuple(choices), about=())

    @property
    def choice(self) -> str:
        return "".join(self.choices[self.chosen - 1 : self.chosen]) if self.chosen else ""

    @property
    def waits(self) -> bool:
        return bool(self.choices) and not self.chosen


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
    """All that went into it. It may be added to the dice, or say how many are thrown."""
    bonus: int = 0
    """The part of the modifier that the GM gave for this roll alone."""
    reason: Line = ""
    """What that was for."""
    extra: int = 0
    """The part of the modifier that came from the extras that were chosen for this roll."""
    advantage: Advantage = 0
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
    held: int | None = None
    """The roller's balance before this roll, in a game where amendments can spend only that."""
    marks: tuple[Line, ...] = ()
    """Amendments, each by a word that the game chooses."""
    ally: CharacterId | None = None
    """Another character whom it helps."""
    final: bool = False
    move: MoveMade | None = None

    @property
    def numbers(self) -> Numbers:
        bonus, move = self.bonus + self.extra, self.move.id if self.move else ""
        return Numbers(self.modifier, self.difficulty, bonus, self.advantage, move)

    def without(self, *marks: str) -> Self:
        return replace(self, marks=tuple(mark for mark in self.marks if mark not in marks))


class Amendable(NamedTuple):
    """A character's latest roll or wound."""

    who: CharacterId
    what: str
    since: int
    """The entry that began it."""
    changed_at: int
    """The latest entry that changed it."""
    roll: Roll | None = None


class Outcome(NamedTuple):
    label: str
    tone: OutcomeTone
    success: bool
    story: str
