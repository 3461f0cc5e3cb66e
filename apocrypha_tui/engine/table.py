"""The state that every game has. A game's own table adds to it."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

from pydantic import Field

from apocrypha_tui.engine.cards import CardEdit, CardId, CardLike, CardRef, CardState, PublishedCopy
from apocrypha_tui.engine.command import SavedCommand
from apocrypha_tui.engine.ids import CharacterId, FoeId, PartId
from apocrypha_tui.engine.model import Count, Model, replace
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import Line, Name, Text

CHARACTER_LIMIT = 50
FOE_LIMIT = 200
ROLL = "roll"
"""The kind of `Amendable` that every game has."""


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


class Encounter(Model):
    """Prepared adversaries that enter play together."""

    name: Name
    foes: tuple[FoeId, ...]


class Ally(Model):
    """Someone from the notebook who travels with the party. No rule takes them for a character."""

    card: CardId = CardId("")
    """Commands know an ally by it. Secret."""
    name: Name
    """What the party calls them."""
    role: Line = ""
    harm: Count = 0
    boxes: Annotated[int, Field(ge=1, le=99)] = 3

    @property
    def down(self) -> bool:
        return self.harm >= self.boxes


class GmNotes(Model):
    """What only the GM knows of a character. It is kept off the sheet, which players may read."""

    who: CharacterId
    text: Text


class Clock(Part):
    segments: Annotated[int, Field(ge=1, le=99)]
    filled: Count = 0
    hidden: bool = False


class WithheldClock(Model):
    """A clock that was renamed or removed while hidden. Its entries up to that one stay secret."""

    clock: PartId
    name: Line
    session: int
    n: int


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
    bonus: int = 0
    """The part of the modifier that the GM gave for this roll alone."""
    reason: Line = ""
    """What that was for."""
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
    """What the roller had before it to pay for those, in a game where nothing later can."""
    marks: tuple[Line, ...] = ()
    """Amendments, each by a word that the game chooses."""
    ally: CharacterId | None = None
    """Another character whom it helps."""
    final: bool = False


class Amendable(NamedTuple):
    """A character's latest roll or wound."""

    who: CharacterId
    what: str
    since: int
    """The entry that began it."""
    changed_at: int
    """The latest entry that changed it."""
    roll: Roll | None = None


class CallResult(Model):
    who: CharacterId
    roll: int
    """The entry in which they rolled."""
    outcome: Line


class Call(Model):
    """What the GM has declared for the next roll of some characters. Each rolls once."""

    who: tuple[CharacterId, ...] = ()
    """With nobody named, it is for whoever rolls."""
    difficulty: Count | None = None
    damage: Count | None = None
    """What a blow deals, in a game where that is chosen."""
    option: PartId = PartId("")
    """What everyone rolls with, in a game where the GM can say."""
    target: FoeId | None = None
    stakes: Text = ""
    results: tuple[CallResult, ...] = ()

    def awaits(self, who: CharacterId) -> bool:
        return (not self.who or who in self.who) and all(r.who != who for r in self.results)


class Rewording(Model):
    """New words for an entry of an earlier session, whose file is never written to again."""

    session: int
    n: int
    was: Text = ""
    text: Text = ""
    """With none, the entry is retracted."""
    kept: bool = False
    """Its rule put the words on the table, so later entries may quote them."""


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

    def asks_the_same(self, other: "Request") -> bool:
        fields = ("who", "newcomer", "for_player", "command", "roll")
        return all(getattr(self, field) == getattr(other, field) for field in fields)


class Table(Model):
    session: int = 1
    story: Story = Field(default_factory=lambda: Story())
    clocks: tuple[Clock, ...] = ()
    withheld: tuple[WithheldClock, ...] = ()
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
    amendable: tuple[Amendable, ...] = ()
    """Each character's latest roll, and the like, until their next or the scene's end."""
    rewordings: tuple[Rewording, ...] = ()
    next_id: int = 1
    former_foes: tuple[Line, ...] = ()
    """The names of adversaries that were removed or renamed, so that no newcomer takes one."""
    unmet_foes: tuple[Line, ...] = ()
    """Those of them that the players never saw."""
    withdrawn_foes: tuple[Line, ...] = ()
    """The names of adversaries that the players have seen leave play."""
    foe_aliases: dict[Line, FoeId] = {}
    """Numbered labels that would have given hidden adversaries away. The GM can still type them."""
    cards: tuple[CardState, ...] = ()
    """Those to which something has happened, in the order in which it first did."""
    copies: tuple[PublishedCopy, ...] = ()
    """The latest copy of each card that has been revealed."""
    scene_cards: tuple[CardRef, ...] = ()
    """The cards that are pinned to the scene, beginning with its plan if it has one."""
    card_edits: tuple[CardEdit, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    allies: tuple[Ally, ...] = ()
    gm_notes: tuple[GmNotes, ...] = ()
    characters: tuple[Character, ...] = ()
    foes: tuple[Foe, ...] = ()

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

    def card_state(self, card: CardLike) -> CardState:
        """What has happened to a card, which may be nothing."""
        return next((s for s in self.cards if s.id == card.id), None) or CardState.of(card)

    def copy_of(self, card: CardId) -> PublishedCopy | None:
        """Its latest copy, even if the card has been hidden since."""
        return next((copy for copy in self.copies if copy.id == card), None)

    def as_published(self, card: CardState) -> CardRef:
        """The name and kind by which players know a revealed card."""
        last_seen = card.shown_as[-1] if card.shown_as else card.name
        return self.copy_of(card.id) or CardRef(id=card.id, name=last_seen, kind=card.kind)

    def holder_of(self, thing: CardState) -> str:
        return next((c.name for c in self.characters if c.id == thing.held_by), thing.holder)

    def holder_in_party(self, thing: CardState) -> str:
        """The holder as players may know it: anyone but a character or an ally may be a secret."""
        holder = self.holder_of(thing)
        return holder if thing.held_by or any(a.name == holder for a in self.allies) else ""

    def ally_of(self, card: CardId) -> Ally | None:
        return next((ally for ally in self.allies if ally.card == card), None)

    @property
    def ready_encounters(self) -> list[Encounter]:
        """Those with an adversary that is still waiting."""
        return [encounter for encounter in self.encounters if self.waiting_in(encounter)]

    def gm_notes_on(self, who: CharacterId) -> str:
        return next((notes.text for notes in self.gm_notes if notes.who == who), "")

    def waiting_in(self, encounter: Encounter) -> list[Foe]:
        return [foe for foe in self.foes if foe.id in encounter.foes and foe.status == "waiting"]

    def target_of(self, roll: Roll) -> FoeId | None:
        """A roll's target, if it is still here. One saved in format 1 gives only its name."""
        if roll.foe is None:
            return next((foe.id for foe in self.foes if foe.name == roll.target), None)
        return next((foe.id for foe in self.foes if foe.id == roll.foe), None)


OUTSIDE_THE_STORY = frozenset({"requests", "rewordings", "next_id"})
"""Fields that going back leaves as they are today."""
BESIDE_THE_RULES = frozenset(Table.model_fields) - {"characters", "foes", "next_id"}
"""Fields that an amendment leaves as they are when it goes back to before the roll."""
