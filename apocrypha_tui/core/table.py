"""The part of the table that the bus itself needs: who plays, and what waits for an answer."""

from collections.abc import Iterable
from itertools import count
from typing import ClassVar, Literal, NamedTuple, Self, TypeVar

from apocrypha_tui.core.command import SavedCommand
from apocrypha_tui.core.holders import Holder
from apocrypha_tui.core.model import CharacterId, Model, PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import ROLL, Amendable, Roll
from apocrypha_tui.core.text import Line, Name, Text

CHARACTER_LIMIT = 50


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


class Option(NamedTuple):
    """A part as menus and commands offer it: to roll with, to aim at or to improve."""

    id: PartId
    name: str
    figure: str = ""
    """Where it stands now, such as "+1"."""
    about: str = ""
    """What it is, for someone who has yet to choose it."""
    also: str = ""
    """Another name that commands take for it."""


class Character(Holder):
    id: CharacterId = CharacterId(0)
    name: Name
    status: Literal["active", "benched", "dead"] = "active"
    concept: Text = ""
    notes: Text = ""
    moves: tuple[Line, ...] = ()
    """The ids of those that they have, of the moves that are not for everyone."""

    def fresh(self) -> Self:
        """Without the wounds and other marks of play that are not tracks: see `playbook_fields`."""
        return self


class Request(Model):
    """A command that waits for consent: the GM's, or that of the player whom it concerns."""

    who: CharacterId
    """0 for a newcomer."""
    name: Name
    asks: Line
    command: SavedCommand
    roll: int | None = None
    """The entry of the roll or wound that it would amend."""
    sheet: bool = False
    """It would make or change a sheet, so it can wait, even for another session."""
    newcomer: Line = ""
    """`Seat.newcomer`, if it is for a new character."""
    number: int = 0
    """Tells it from the others that wait. It is its entry's number, unless that one is taken."""
    for_player: bool = False
    """An assistant has asked, and the player of `who` answers."""
    about: tuple[Line, ...] = ()
    """The tracks that `asks` names. Players no longer see it once one of them is hidden."""

    def asks_the_same(self, other: "Request") -> bool:
        fields = ("who", "newcomer", "for_player", "command", "roll")
        return all(getattr(self, field) == getattr(other, field) for field in fields)


class BaseTable(Holder):
    """Each feature's `state.py` adds its own fields, and `features/table/state.py` joins them."""

    sheet_lists: ClassVar[tuple[str, ...]] = ("characters",)
    """The fields that hold sheets, which take their ids from `next_id`."""
    outside_the_story: ClassVar[frozenset[str]] = frozenset({"requests", "next_id"})
    """The fields that a replay leaves as they are today."""
    beside_the_rules: ClassVar[frozenset[str]] = frozenset()
    """The fields that an amendment leaves as they are when it goes back to before the roll."""

    session: int = 1
    requests: tuple[Request, ...] = ()
    locked: bool = False
    paused: bool = False
    house: dict[str, object] = {}
    """The house rules in force, by dotted key."""
    open_since: int | None = None
    """The entry that began the roll or wound that can still be amended."""
    last_roll: Roll | None = None
    amendable: tuple[Amendable, ...] = ()
    """Each character's latest roll, and the like, until their next or the scene's end."""
    next_id: int = 1
    characters: tuple[Character, ...] = ()

    @property
    def party(self) -> list[Character]:
        """The characters in play."""
        return [who for who in self.characters if who.status == "active"]

    @property
    def open_roll(self) -> Roll | None:
        roll = self.last_roll
        return roll if roll and roll.entry == self.open_since and not roll.final else None

    def to_amend(self, who: CharacterId, what: str = ROLL) -> Amendable | None:
        return next((a for a in self.amendable if a.who == who and a.what == what), None)

    def roll_of(self, who: CharacterId) -> Roll | None:
        """A character's latest roll, while it can be amended."""
        roll = item.roll if (item := self.to_amend(who)) else None
        return roll if roll and not roll.final else None

    def requests_to_answer(self, player: CharacterId | None = None) -> list[Request]:
        """Those that wait for a character's player, or else for the GM. The oldest is first."""
        return [r for r in self.requests if (r.who if r.for_player else None) == player]

    def requests_made(self, player: CharacterId | None = None) -> list[Request]:
        """Those that a character's player has made, or else the GM. The oldest is first."""
        return [r for r in self.requests if (None if r.for_player else r.who) == player]

    def has_character(self, who: CharacterId) -> bool:
        return any(character.id == who for character in self.characters)

    def can_resolve(self, roll: Roll) -> bool:
        """Whether all that a roll names is still here. In a save that was edited, it may not be."""
        return self.has_character(roll.who)

    def sheet_ids(self) -> list[int]:
        return [sheet.id for name in self.sheet_lists for sheet in getattr(self, name)]
