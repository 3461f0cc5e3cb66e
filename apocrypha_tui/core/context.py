"""What a rule works on: the table that it changes, and the receipt that it writes.

Nothing here touches the campaign. The bus keeps the result, or throws it away on a refusal.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Generic, NamedTuple, Protocol, cast

from typing_extensions import TypeVar

from apocrypha_tui.core.command import Command, SavedCommand
from apocrypha_tui.core.entry import Entry, Flow, Revision
from apocrypha_tui.core.facts import Opening
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import TypedLine
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.interruptions import GoBack, NeedsConsent
from apocrypha_tui.core.journal import BaseJournal
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.receipt import ReceiptWriter
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rolls import ROLL, Roll
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.services import BaseServices
from apocrypha_tui.core.table import CHARACTER_LIMIT, BaseTable, Character

T_co = TypeVar("T_co", bound=BaseTable, covariant=True, default=BaseTable)
R_co = TypeVar("R_co", bound=Rules, covariant=True, default=Rules)
C_co = TypeVar("C_co", bound=Character, covariant=True, default=Character)
GONE = "That {} is no longer in the campaign: look, and choose again."


class Seat(NamedTuple):
    """A player at the table. A spectator has no character."""

    character: CharacterId | None
    newcomer: str = ""
    """For someone who may ask for a new character: what tells them from other newcomers."""


class CannotPay(Refusal):
    """A character has too little of their own for what they do. It is never waived."""

    def __init__(self, reason: str, who: Character, deed: str) -> None:
        super().__init__(reason)
        self.who, self.deed = who, deed


class Purchase(NamedTuple):
    """An amendment that a character pays for, to change their own sheet."""

    who: CharacterId
    paid_in: str
    """The field of the sheet that holds the price."""
    if_useless: str

    def require_effect(self, before: BaseTable, after: BaseTable) -> None:
        was, now = (
            [c.model_dump(exclude={self.paid_in}) for c in table.characters if c.id == self.who]
            for table in (before, after)
        )
        if was == now:
            raise Refusal(self.if_useless)


Seen = int | frozenset[int] | None
"""The last entry that the sender has had in front of them, or else those that they have not."""


class Engine(Protocol):
    """What the few rules that reach beyond the table may ask of the bus."""

    @property
    def services(self) -> BaseServices: ...

    @property
    def pack(self) -> Mapping[str, object]: ...

    def take_up_house_rules(self, context: "BaseContext") -> None:
        """Put the table's house rules in force, and bring the table within their caps."""

    def requested(self, saved: SavedCommand, who: CharacterId) -> SavedCommand:
        """A request's command. One saved in format 1 has yet to be read from its words."""

    def saved(self, command: Command) -> SavedCommand: ...

    def read(self, line: TypedLine) -> SavedCommand:
        """Read a line as the GM's command, at the table as it was before this one."""

    def carry_out(self, context: "BaseContext", saved: SavedCommand) -> SavedCommand:
        """Run another command's rule as part of this one, and give that command as resolved."""

    def rewrite(self, context: "BaseContext", n: int, command: SavedCommand | None) -> None:
        """Put a command, or nothing, in the place of an entry, and play the later ones again."""

    def retell(self, context: "BaseContext", entry: Entry, text: str) -> None:
        """The same, with the entry's own command and another text."""

    def read_in_place_of(self, n: int, args: Args) -> SavedCommand:
        """Read the rest of the words as a command at the table as it was before an entry."""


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
        self.heard: Roll | None = None
        """While an entry is played again, its roll as the table heard it."""
        self.stands = False
        """The entry is played again after an amendment, so it does what it still can."""
        self.waived = False
        """It has gone without some part of its rule."""
        self.pays = False
        """A character pays for it with something of their own."""
        self.purchase: Purchase | None = None
        self.lines_on_the_roll = 1
        """How many of an amendment's first lines tell of it alone, and so hold if it is late."""
        self.rethrown = 0
        """The sides of the die that an amendment throws again."""
        self.trial_face: int | None = None
        """What that die is taken to show, while each of its faces is tried."""
        self.spare_ids: list[int] = []
        """While an entry is played again, the ids that it gave out."""
        self.asked_about: int | None = None
        """While a request is approved, the roll or wound that was meant when it was made."""
        self._gone_back_to: int | None = None
        """The roll or wound that the rule means to amend."""
        self.n = len(journal.entries) + 1
        self.by = self.own.name if seat and seat.character else ""
        if seat and not seat.character:
            self.by = "a newcomer" if seat.newcomer else "a spectator"
        self.command: Command | None = None
        """What the entry records. A rule replaces it if it settles more: a default, or a die."""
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
        self.effects: list[Callable[[], None]] = []
        """Work outside the campaign, done only if the command is accepted."""

    def needs_text(self, what: str) -> str:
        if not self.text:
            raise Refusal(f"Give {what} after ' -- ', with a space on each side of the dashes.")
        return self.text

    def is_unseen(self, n: int) -> bool:
        """An approval needs no such guard, since a request says which roll it is about."""
        seen = self._seen if self.asked_about is None else None
        return seen is not None and (n > seen if isinstance(seen, int) else n in seen)

    @contextmanager
    def waivable(self) -> Iterator[None]:
        """A check, or a part of a rule, that an entry which `stands` can go without.

        If it is refused, such an entry goes on after the block. Refuse before changing anything.
        """
        try:
            yield
        except Refusal as refusal:
            if not self.stands or isinstance(refusal, CannotPay):
                raise
            self.waived = True

    def adjusted(self, by: Adjustment, what: str, current: int, high: int, low: int = 0) -> int:
        """A corrected number. For an entry that `stands`, it stops at the end of its range."""
        with self.waivable():
            return by.applied(what, current, high, low)
        return max(low, min(by.amount + (current if by.relative else 0), high))

    def require_means(self, who: Character, *, enough: bool, lack: str, deed: str) -> None:
        """Call it wherever a character spends something of their own. `lack` is the refusal.

        An amendment of theirs that would leave too little for it is refused with "You have
        already" and the `deed`.
        """
        self.pays = True
        if not enough:
            raise CannotPay(lack, who, deed)

    def require_effect(self, who: CharacterId, paid_in: str, if_useless: str) -> None:
        """Call it after an amendment, to refuse one that changes nothing but what it costs.

        A late one is weighed again once the later entries have been played.
        """
        self.purchase = Purchase(who, paid_in, if_useless)
        self.purchase.require_effect(self.journal.table, self.table)

    def take_facts(self, other: "BaseContext") -> None:
        """Take over all that a rule has said in another context, but not its table."""
        own = {"engine", "journal", "table", "rules", "seat", "today"}
        vars(self).update({name: value for name, value in vars(other).items() if name not in own})

    def entry_to_mend(self, n: int) -> Entry:
        """An entry of this session's story, as it is told now."""
        journal = self.journal
        if (place := journal.place_of(n)) is not None:
            return journal.story[place].entry
        if not 1 <= n <= len(journal.entries):
            raise Refusal(f"There is no entry {n}: this session has {len(journal.entries)}.")
        if n in journal.undone or n in journal.retracted:
            how = "undone" if n in journal.undone else "retracted"
            raise Refusal(f"Entry {n} has been {how} already.")
        if revision := journal.entries[n - 1].revision:
            raise Refusal(
                f"Entry {n} is itself a correction, of entry {revision.of}: mend that one."
            )
        raise Refusal(f"Entry {n} is an undo or a redo: mend the entry that it concerns.")

    def stand_in_for(self, entry: Entry) -> None:
        """The rule is to take that entry's place, so it gives out the same ids."""
        ids = (sheet.get("id") for sheet in entry.added_to(*self.table.sheet_lists))
        self.spare_ids = [each for each in ids if isinstance(each, int)]

    def finish(self) -> None:
        """Called once the rule has run, for what follows from any rule."""

    def new_id(self) -> int:
        if self.spare_ids:
            return self.spare_ids.pop(0)
        self.table = replace(self.table, next_id=self.table.next_id + 1)
        return self.table.next_id - 1

    def ask_gm(self, asks: str) -> None:
        """From a seat, stop here and turn the command into a request."""
        if self.seat:
            raise NeedsConsent(asks, self._gone_back_to)

    def ask_gm_for_change(self, what: str = "a change to the sheet") -> None:
        """`ask_gm`, for a change to a sheet. Call it last: the request quotes the receipt."""
        if self.seat:
            changes = "; ".join(self.public[1:] or self.public)
            raise NeedsConsent(f"accept {what}: {changes}", None, sheet=True)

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
            raise Refusal(
                f'{character.name} is {character.status}: "pc return" brings them back first.'
            )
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
            raise Refusal(f"At most {CHARACTER_LIMIT} characters can be in play: bench one first.")

    # Amending

    def opened(self, who: CharacterId, what: str) -> None:
        """Say that this entry leaves a character something to amend besides a roll: a wound.

        An amendment that rewinds must say so again, for each that it still leaves.
        """
        if (opening := Opening(who=who, what=what)) not in self.opens:
            self.opens.append(opening)

    def go_back_to(self, who: CharacterId, what: str) -> None:
        """Make sure that the rule runs on a table on which that is the open roll or wound.

        Call it before changing or saying anything: if others have acted since, the rule starts
        again, back then. If the character has no such thing, nothing happens.
        """
        item = self.table.to_amend(who, what)
        if item is None:
            return
        if self.is_unseen(item.changed_at):
            name = self.sheet(who).name
            new = (
                f"{name} has just rolled" if what == ROLL else f"a new {what} has only just come in"
            )
            raise Refusal(f"Too late: {new}. Look, then try again.")
        self.require_asked_about(item.since)
        if item.since != self.table.open_since:
            raise GoBack(item.since)
        self._gone_back_to = item.since

    def require_asked_about(self, amends: int | None) -> None:
        if self.asked_about is not None and amends not in (None, self.asked_about):
            raise Refusal(f"Too late: {self.by} asked about an earlier roll.")

    def open_roll(self, who: CharacterId | None = None) -> Roll:
        """A character's latest roll, to amend it: see `go_back_to`.

        With nobody named it is a player's own, and for the GM the last roll, until the next action.
        """
        if who is None and self.seat:
            who = self.own.id
        if who is not None:
            name = self.character(who).name
            if self.table.to_amend(who) is None:
                raise Refusal(f"No roll is open: {name} has not rolled in this scene.")
            self.go_back_to(who, ROLL)
        roll, last = self.table.open_roll, self.table.last_roll
        if last and last.final and self.table.open_since and self.journal.rolled_at:
            raise Refusal(f"{last.name}'s roll is final: only undo opens it again.")
        if roll is None:
            raise Refusal("No roll is open: to amend an earlier one of this scene, say whose.")
        if self.is_unseen(self.journal.rolled_at):
            raise Refusal(f"Too late: {roll.name} has just rolled. Look, then try again.")
        self.anyone(roll.who)
        return roll

    def rewind(self) -> T_co:
        """Go back to before the open roll or wound, to resolve it again. Returns what is left."""
        left = self.table
        self.amends, self.flow = left.open_since, "aside"
        self.table = replace(self.journal.before_open(), requests=left.requests)
        return left
