"""What a rule works on: the table that it changes, and the receipt that it writes.

Nothing here touches the campaign. The bus keeps the result, or throws it away on a refusal.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, cast

from typing_extensions import TypeVar

from apocrypha_tui.engine.command import Command, RollCommand, SavedCommand
from apocrypha_tui.engine.entry import Flow
from apocrypha_tui.engine.ids import CharacterId, FoeId
from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.names import require_unused
from apocrypha_tui.engine.receipt import ReceiptWriter
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.services import Services
from apocrypha_tui.engine.table import CHARACTER_LIMIT, Character, Foe, Roll, Table

# A game's own table, rules, character and adversary. Shared code leaves them at their defaults,
# and accepts any game's because they are covariant.
T_co = TypeVar("T_co", bound=Table, covariant=True, default=Table)
R_co = TypeVar("R_co", bound=Rules, covariant=True, default=Rules)
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
F_co = TypeVar("F_co", bound=Foe, covariant=True, default=Foe)
_GONE = "That {} is no longer in the campaign: look, and choose again."


class Seat(NamedTuple):
    """A player at the table. A spectator has no character."""

    character: CharacterId | None


class NeedsConsent(Exception):
    """Raised by a rule that a player may ask for but not do. `str()` says what is asked."""


class Engine(Protocol):
    """What the few rules that reach beyond the table may ask of the bus."""

    @property
    def services(self) -> Services: ...

    @property
    def pack(self) -> Mapping[str, object]: ...

    def take_up_house_rules(self, context: "RuleContext") -> None:
        """Put the table's house rules in force, and bring the table within their caps."""

    def carry_out(self, context: "RuleContext", saved: SavedCommand, who: CharacterId) -> None:
        """Run the rule of a command that a player asked for, as part of this one."""


class RuleContext(ReceiptWriter, Generic[T_co, R_co, C_co, F_co]):
    def __init__(
        self,
        engine: Engine,
        journal: Journal[T_co],
        rules: R_co,
        die: Callable[[int], int],
        seat: Seat | None = None,
        seen: int | None = None,
    ) -> None:
        super().__init__()
        self.engine = engine
        self.journal = journal
        """The session as it stands, without this command."""
        self.table = journal.table
        self.rules = rules
        self.die = die
        self.seat = seat
        """None for the GM."""
        self.seen = seen
        """The last entry that the sender has had in front of them, if some later one is new."""
        self.n = len(journal.entries) + 1
        self.by = self.own.name if seat and seat.character else "a spectator" if seat else ""
        self.command: Command | None = None
        """What the entry records. A rule replaces it if it settles more: a default, or a die."""
        self.text = ""
        """The entry's free text, which starts as the command's."""
        self.flow: Flow = "closes"
        self.amends: int | None = None
        self.undoes: int | None = None
        self.redoes: int | None = None
        self.roll: Roll | None = None
        self.who: list[CharacterId] = []
        """The characters whom it concerns."""
        self.effects: list[Callable[[], None]] = []
        """Work outside the campaign, done only if the command is accepted."""

    def needs_text(self, what: str) -> str:
        if not self.text:
            raise Refusal(f"Give {what} after ' -- ', with a space on each side of the dashes.")
        return self.text

    def new_id(self) -> int:
        self.table = replace(self.table, next_id=self.table.next_id + 1)
        return self.table.next_id - 1

    def ask_gm(self, asks: str) -> None:
        """From a seat, stop here and turn the command into a request."""
        if self.seat:
            raise NeedsConsent(asks)

    # Characters

    @property
    def characters(self) -> tuple[C_co, ...]:
        return cast("tuple[C_co, ...]", self.table.characters)

    @property
    def party(self) -> list[C_co]:
        return [c for c in self.characters if c.status == "active"]

    @property
    def own(self) -> C_co:
        """The character of the seat that is acting."""
        for character in self.characters:
            if self.seat and character.id == self.seat.character:
                return character
        raise Refusal("This seat has no character: ask the GM for a character's code.")

    def sheet(self, who: CharacterId) -> C_co:
        """A character as they stand now, after whatever this command has done so far."""
        for character in self.characters:
            if character.id == who:
                return character
        raise Refusal(_GONE.format("character"))

    def anyone(self, who: CharacterId) -> C_co:
        """A character whom the command concerns, whether or not they are in play."""
        if who not in self.who:
            self.who.append(who)
        return self.sheet(who)

    def teammate(self, who: CharacterId) -> C_co:
        """Any character in play."""
        character = self.anyone(who)
        if character.status != "active":
            raise Refusal(
                f'{character.name} is {character.status}: "pc return" brings them back first.'
            )
        return character

    def character(self, who: CharacterId) -> C_co:
        """The character who acts. A player may act only with their own."""
        character = self.teammate(who)
        if self.seat and self.own.id != who:
            raise Refusal(f"That is for {character.name}'s player: you play {self.own.name}.")
        return character

    def put(self, new: Character) -> C_co:
        """Put a changed sheet in the place of the one with its id. Start from `sheet`."""
        characters = tuple(new if c.id == new.id else c for c in self.characters)
        self.table = replace(self.table, characters=characters)
        return self.anyone(new.id)

    def add_character(self, new: Character) -> C_co:
        require_unused(new.name, "a character", self.characters)
        self.require_room_in_party()
        new = replace(new, id=CharacterId(self.new_id()))
        self.table = replace(self.table, characters=(*self.characters, new))
        return self.anyone(new.id)

    def require_room_in_party(self) -> None:
        if len(self.party) >= CHARACTER_LIMIT:
            raise Refusal(f"At most {CHARACTER_LIMIT} characters can be in play: bench one first.")

    # Adversaries

    @property
    def foes(self) -> tuple[F_co, ...]:
        return cast("tuple[F_co, ...]", self.table.foes)

    def any_foe(self, wanted: FoeId | None) -> F_co:
        """An adversary as it stands now. Players know only those that they have met."""
        for foe in self.foes:
            if foe.id == wanted and not (self.seat and foe.status == "waiting"):
                return foe
        raise Refusal(_GONE.format("adversary"))

    def foe(self, wanted: FoeId) -> F_co:
        """An adversary in play."""
        foe = self.any_foe(wanted)
        if foe.status == "defeated":
            raise Refusal(f"{foe.name} is already defeated: choose another target.")
        if foe.status == "waiting":
            raise Refusal(f'{foe.name} is not in play yet: "foe enter" brings it in.')
        return foe

    def target_of(self, roll: Roll) -> F_co:
        return self.any_foe(self.table.target_of(roll))

    def put_foe(self, new: Foe) -> F_co:
        """Put a changed adversary in the place of the one with its id."""
        foes = tuple(new if foe.id == new.id else foe for foe in self.foes)
        self.table = replace(self.table, foes=foes)
        return next(foe for foe in self.foes if foe.id == new.id)

    # Rolls

    def throw(self, command: RollCommand, sides: Sequence[int]) -> tuple[int, ...]:
        """The faces of a new roll, which the entry records with `command`.

        Throw after every check that could refuse, so that a refusal uses up no die.
        """
        self.require_rolling()
        faces = command.faces or tuple(map(self.die, sides))
        if len(faces) != len(sides):
            raise Refusal(f"This roll takes {len(sides)} dice, not {len(faces)}.")
        for face, most in zip(faces, sides, strict=True):
            require_face(face, most)
        self.flow, self.command = "opens", replace(command, faces=faces)
        return faces

    def require_rolling(self) -> None:
        if self.seat and self.table.locked:
            raise Refusal("The GM has locked rolling: wait until it is unlocked.")
        if self.seat and self.table.paused:
            raise Refusal("The table is paused: wait until the GM resumes.")

    def open_roll(self, who: Character | None = None) -> Roll:
        """The roll that can be amended, provided that it is the one the sender means."""
        roll, last = self.table.open_roll, self.table.last_roll
        if last and last.final and self.table.open_since and self.journal.done[-1].rolled_at:
            raise Refusal(f"{last.name}'s roll is final: only undo opens it again.")
        if roll is None:
            raise Refusal("No roll is open: a roll can be amended only until the next action.")
        if who and who.id != roll.who:
            raise Refusal(f"The open roll is {roll.name}'s, not {who.name}'s.")
        if self.seat and self.own.id != roll.who:
            raise Refusal(f"Too late: the open roll is {roll.name}'s, not yours.")
        if self.seen is not None and self.journal.done[-1].rolled_at > self.seen:
            raise Refusal(f"Too late: {roll.name} has just rolled. Look, then try again.")
        self.anyone(roll.who)
        return roll

    def rewind(self) -> T_co:
        """Go back to before the open roll or wound, to resolve it again. Returns what is left."""
        left = self.table
        self.amends, self.flow = left.open_since, "aside"
        self.table = replace(self.journal.before_open(), requests=left.requests)
        for was, now in zip(self.foes, left.foes, strict=True):
            if was.status == "defeated" and was.manner != now.manner:
                self.put_foe(replace(was, manner=now.manner))
        return left


def require_face(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refusal(f"{face} is out of range: a die's face is from 1 to {sides}.")
    return face
