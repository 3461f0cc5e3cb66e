"""A command in progress: the table that a rule changes, and the receipt that it writes.

Nothing here touches the campaign. The bus keeps the result, or throws it away on a refusal.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar, cast

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.game import C, F, Game, R, T
from apocrypha_tui.engine.names import require_unused
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.table import CHARACTER_LIMIT, Roll

if TYPE_CHECKING:
    from apocrypha_tui.engine.bus import Bus

_Sheet = TypeVar("_Sheet")


class Seat(NamedTuple):
    """A player at the table. A spectator has no character."""

    character: int | None


class NeedsConsent(Exception):
    """Raised by a rule that a player may ask for but not do. `str()` says what is asked."""


def _found(matches: Iterator[_Sheet]) -> _Sheet:
    for sheet in matches:
        return sheet
    raise Refusal("That roll names someone who is not in the save: correct the table by hand.")


class Turn(Generic[T, R, C, F]):
    def __init__(
        self,
        bus: "Bus",
        die: Callable[[int], int],
        text: str = "",
        seat: Seat | None = None,
        seen: int | None = None,
    ) -> None:
        self.bus = bus
        self.game = cast("Game[T, R, C, F]", bus.game)
        self.table = cast("T", bus.table)
        self.rules = cast("R", bus.rules)
        self.die = die
        self.text = text
        self.seat = seat
        self.seen = seen
        self.n = len(bus.journal.entries) + 1
        self.by = self.own.name if seat and seat.character else "a spectator" if seat else ""
        self.flow: Literal["closes", "opens", "aside"] = "closes"
        self.links: dict[str, int | None] = {}
        self.roll: Roll | None = None
        self.lines: list[str] = []
        self.public: list[str] = []
        self.who: list[int] = []
        self.highlights: list[str] = []
        self.strained: list[str] = []
        self.tally: Counter[str] = Counter()
        self.effects: list[Callable[[], None]] = []
        """Work outside the campaign, done only if the command is accepted."""

    # The receipt

    def say(self, line: str, *, players: str | None = None) -> None:
        """Add a line that everyone may read, or of which the players get their own wording.

        If the headline is secret, so is the whole entry.
        """
        if self.public or not self.lines:
            self.public.append(players or line)
        self.lines.append(line)

    def whisper(self, line: str) -> None:
        """Add a line for the GM alone."""
        self.lines.append(line)

    def tell(self, line: str, *, public: bool) -> None:
        (self.say if public else self.whisper)(line)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Leave out the lines said inside. Highlights and tallies still count."""
        lines, public = len(self.lines), len(self.public)
        yield
        del self.lines[lines:], self.public[public:]

    def highlight(self, sentence: str) -> None:
        self.highlights.append(sentence)

    def needs_text(self, what: str) -> str:
        if not self.text:
            raise Refusal(f"Give {what} after ' -- ', with a space on each side of the dashes.")
        return self.text

    def update(self, **fields: Any) -> None:
        self.table = self.table.replace(**fields)

    # Characters

    @property
    def characters(self) -> tuple[C, ...]:
        return cast("tuple[C, ...]", self.table.characters)

    @property
    def party(self) -> list[C]:
        return [c for c in self.characters if c.status == "active"]

    @property
    def own(self) -> C:
        """The character of the seat that is acting."""
        for character in self.characters:
            if self.seat and character.id == self.seat.character:
                return character
        raise Refusal("This seat has no character: ask the GM for a character's code.")

    def by_id(self, who: int) -> C:
        return _found(c for c in self.characters if c.id == who)

    def anyone(self, args: Args) -> C:
        """Read a character's name, whether or not they are in play."""
        away = [c for c in self.characters if c.status != "active"]
        return self.about(args.pick("character", self.party, away))

    def teammate(self, args: Args) -> C:
        """Read the name of any character in play."""
        who = self.anyone(args)
        if who.status != "active":
            raise Refusal(f'{who.name} is {who.status}: "pc return" brings them back first.')
        return who

    def character(self, args: Args) -> C:
        """Read the name of the character who acts. A player may name only their own."""
        if self.seat and not args.more:
            args.offer([self.own])
            args.word("your character")
        who = self.teammate(args)
        self._require_own(who.id)
        return who

    def _require_own(self, who: int) -> None:
        if self.seat and self.own.id != who:
            raise Refusal(f"That is for {self.by_id(who).name}'s player: you play {self.own.name}.")

    def about(self, who: C) -> C:
        if who.id not in self.who:
            self.who.append(who.id)
        return who

    def put(self, who: C, **changes: Any) -> C:
        """Change a character, starting from how they stand now."""
        new = self.about(self.by_id(who.id).replace(**changes))
        self.update(characters=tuple(new if c.id == new.id else c for c in self.characters))
        return new

    def add_character(self, who: C) -> C:
        require_unused(who.name, "a character", self.characters)
        self.require_room_in_party()
        who = self.about(who.replace(id=self.new_id()))
        self.update(characters=(*self.characters, who))
        return who

    def require_room_in_party(self) -> None:
        if len(self.party) >= CHARACTER_LIMIT:
            raise Refusal(f"At most {CHARACTER_LIMIT} characters can be in play: bench one first.")

    def new_id(self) -> int:
        self.update(next_id=self.table.next_id + 1)
        return self.table.next_id - 1

    # Adversaries

    @property
    def foes(self) -> tuple[F, ...]:
        return cast("tuple[F, ...]", self.table.foes)

    def any_foe(self, args: Args, status: str = "in_play") -> F:
        """Read an adversary's name, preferring those with `status`. Players know only those met."""
        known = [f for f in self.foes if not self.seat or f.status != "waiting"]
        others = [f for f in known if f.status != status]
        if not self.seat:
            args.offer(known)
        return args.pick("adversary", [f for f in known if f.status == status], others)

    def foe(self, args: Args) -> F:
        """Read the name of an adversary in play."""
        args.offer(f for f in self.foes if f.status == "in_play")
        if not args.more:
            args.word("the adversary")
        foe = self.any_foe(args)
        if foe.status == "defeated":
            raise Refusal(f"{foe.name} is already defeated: choose another target.")
        if foe.status == "waiting":
            raise Refusal(f'{foe.name} is not in play yet: "foe enter" brings it in.')
        return foe

    def foe_named(self, name: str) -> F:
        return _found(f for f in self.foes if f.name == name)

    def put_foe(self, foe: F, **changes: Any) -> F:
        new = next(f for f in self.foes if f.id == foe.id).replace(**changes)
        self.update(foes=tuple(new if f.id == new.id else f for f in self.foes))
        return new

    # Rolls

    def faces(self, args: Args, sides: int) -> tuple[int, int] | None:
        """Read `dice A B`, the faces of real dice, if it comes next."""
        if not args.flag("dice"):
            return None
        return args.number("a die's face", 1, sides), args.number("a die's face", 1, sides)

    def throw(self, args: Args, sides: int, real: Sequence[int] | None) -> tuple[int, int]:
        """The two faces of a new roll. Dice are drawn last, so a refusal uses none up."""
        args.end()
        self.require_rolling()
        self.flow = "opens"
        return (real[0], real[1]) if real else (self.die(sides), self.die(sides))

    def require_rolling(self) -> None:
        if self.seat and self.table.locked:
            raise Refusal("The GM has locked rolling: wait until it is unlocked.")
        if self.seat and self.table.paused:
            raise Refusal("The table is paused: wait until the GM resumes.")

    def open_roll(self, who: C | None = None) -> Roll:
        """The roll that can be amended, provided that it is the one the sender means."""
        roll, last = self.table.open_roll, self.table.last_roll
        if last and last.final and self.table.open_since and self.bus.journal.done[-1].rolled_at:
            raise Refusal(f"{last.name}'s roll is final: only undo opens it again.")
        if roll is None:
            raise Refusal("No roll is open: a roll can be amended only until the next action.")
        if who and who.id != roll.who:
            raise Refusal(f"The open roll is {roll.name}'s, not {who.name}'s.")
        if self.seat and self.own.id != roll.who:
            raise Refusal(f"Too late: the open roll is {roll.name}'s, not yours.")
        if self.seen is not None and self.bus.journal.done[-1].rolled_at > self.seen:
            raise Refusal(f"Too late: {roll.name} has just rolled. Look, then try again.")
        self.about(self.by_id(roll.who))
        return roll

    def rewind(self) -> T:
        """Go back to before the open roll or wound, to resolve it again. Returns what is left."""
        left = self.table
        self.links["amends"] = left.open_since
        self.flow = "aside"
        earlier = self.bus.journal.before_open()
        self.table = cast("T", earlier.replace(requests=left.requests))
        for was, now in zip(self.foes, left.foes, strict=True):
            if was.status == "defeated" and was.manner != now.manner:
                self.put_foe(was, manner=now.manner)
        return left

    def ask_gm(self, asks: str) -> None:
        """From a seat, stop here and turn the command into a request."""
        if self.seat:
            raise NeedsConsent(asks)


RuleContext = Turn[Any, Any, Any, Any]
