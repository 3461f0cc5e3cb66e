"""What a rule works on: the table that it changes, and the receipt that it writes.

Nothing here touches the campaign. The bus keeps the result, or throws it away on a refusal.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, Protocol, cast

from typing_extensions import TypeVar

from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.entry import Flow, Opening, Revision
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.model import CharacterId, replace
from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay_state import AmendmentState, ReplayState
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.rules import BaseRules
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.core.table import CHARACTER_LIMIT, BaseTable, Character


class NeedsConsent(Exception):
    """Raised by a rule that a player may ask for but not do. `str()` says what is asked."""

    def __init__(
        self,
        asks: str,
        amending: int | None,
        *,
        sheet: bool = False,
        about: Iterable[str] = (),
        command: Command | None = None,
    ) -> None:
        """`about` is what its words name that may yet be hidden: see `ReceiptWriter.about`.

        Give `command` if the one that was sent would mean something else coming from the GM.
        """
        super().__init__(asks)
        self.amending, self.sheet, self.about = amending, sheet, tuple(about)
        self.command = command


T_co = TypeVar("T_co", bound=BaseTable, covariant=True, default=BaseTable)
R_co = TypeVar("R_co", bound=BaseRules, covariant=True, default=BaseRules)
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
GONE = "That {} is no longer in the campaign: look, and choose again."


class Seat(NamedTuple):
    """A player at the table. A spectator has no character."""

    character: CharacterId | None
    newcomer: str = ""
    """For someone who may ask for a new character: what tells them from other newcomers."""


Seen = int | frozenset[int] | None
"""The number of the last entry that the sender has seen, or the set of those they have not."""


class Engine(Protocol):
    """What the few rules that reach beyond the table may ask of the bus."""

    @property
    def game(self) -> object: ...

    @property
    def services(self) -> BaseServices: ...

    @property
    def pack(self) -> Mapping[str, object]: ...

    def take_up_house_rules(self, context: "BaseContext") -> None:
        """Put the table's house rules in force, and bring the table within their caps."""

    def saved(self, command: Command) -> SavedCommand: ...

    def read(self, line: TypedLine) -> SavedCommand:
        """Read a line as the GM's command, at the table as it was before this one."""

    def carry_out(self, context: "BaseContext", saved: SavedCommand) -> SavedCommand:
        """Run another command's rule as part of this one, and give that command as resolved."""


class BaseContext(ReceiptWriter, Generic[T_co, R_co, C_co]):
    def __init__(
        self,
        engine: Engine,
        journal: BaseJournal[T_co],
        rules: R_co,
        die: Callable[[int], int],
        seat: Seat | None = None,
        seen: Seen = None,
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
        self._seen = seen
        self.today = journal.table
        """The table as everyone sees it, even while a rule runs on an earlier one."""
        self.replay = ReplayState()
        self.amendment = AmendmentState()
        self.n = len(journal.entries) + 1
        self.by = self.own.name if seat and seat.character else ""
        if seat and not seat.character:
            self.by = "a newcomer" if seat.newcomer else "a spectator"
        self.command: Command | None = None
        """What the entry records. A rule replaces it to fill in a default or the dice thrown."""
        self.text = ""
        """The entry's free text, which starts as the command's."""
        self.flow: Flow = "closes"
        self.amends: int | None = None
        self.undoes: int | None = None
        self.redoes: int | None = None
        self.roll: Roll | None = None
        self.opens: list[Opening] = []
        self.revision: Revision | None = None
        self.who: list[CharacterId] = []
        """The characters whom it concerns."""
        self.givers: list[CharacterId] = []
        """Those of them whom it takes money or gear from."""
        self.effects: list[Callable[[], None]] = []
        """Work outside the campaign, done only if the command is accepted."""

    def needs_text(self, what: str) -> str:
        if not self.text:
            raise Refusal(f"Give {what} after ' -- ', with a space on each side of the dashes.")
        return self.text

    def is_unseen(self, n: int) -> bool:
        """Whether the sender has yet to see that entry. An approval names its roll, so never."""
        seen = self._seen if self.amendment.asked_about is None else None
        return seen is not None and (n > seen if isinstance(seen, int) else n in seen)

    def take_facts(self, other: "BaseContext") -> None:
        """Copy the receipt and the entry's other facts from another context, but not its table."""
        own = {"engine", "journal", "table", "rules", "seat", "today"}
        vars(self).update({name: value for name, value in vars(other).items() if name not in own})

    def finish(self) -> None:
        """Called once the rule has run, for what follows from any rule."""

    def new_id(self) -> int:
        if self.replay.spare_ids:
            return self.replay.spare_ids.pop(0)
        self.table = replace(self.table, next_id=self.table.next_id + 1)
        return self.table.next_id - 1

    def ask_gm(self, asks: str) -> None:
        """From a seat, stop here and turn the command into a request."""
        if self.seat:
            raise NeedsConsent(asks, self.amendment.of)

    def ask_gm_for_change(self, what: str = "a change to the sheet") -> None:
        """`ask_gm`, for a change to a sheet. Call it last: the request quotes the receipt."""
        if self.seat:
            changes = "; ".join(self.public[1:] or self.public)
            raise NeedsConsent(f"accept {what}: {changes}", None, sheet=True, about=self.subjects)

    # Characters

    @property
    def characters(self) -> tuple[C_co, ...]:
        return cast("tuple[C_co, ...]", self.table.characters)

    @property
    def party(self) -> list[C_co]:
        return cast("list[C_co]", self.table.party)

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
        raise Refusal(GONE.format("character"))

    def anyone(self, who: CharacterId) -> C_co:
        """A character whom the command concerns, whether or not they are in play."""
        if who not in self.who:
            self.who.append(who)
        return self.sheet(who)

    def teammate(self, who: CharacterId) -> C_co:
        """Any character in play."""
        character = self.anyone(who)
        if character.status != "active":
            remedy = "" if self.seat else ': "pc return" brings them back first'
            raise Refusal(f"{character.name} is {character.status}{remedy}.")
        return character

    def character(self, who: CharacterId) -> C_co:
        """The character who acts. A player may act only with their own."""
        self.teammate(who)
        return self.editable(who)

    def editable(self, who: CharacterId) -> C_co:
        """A character whose sheet is changed, in play or not. A player may change only theirs."""
        character = self.anyone(who)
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
            remedy = "ask the GM to make room" if self.seat else "bench one first"
            raise Refusal(f"At most {CHARACTER_LIMIT} characters can be in play: {remedy}.")
