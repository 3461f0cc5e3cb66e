"""What a track is, and the tracks that a table stores: its own, and its clocks."""

import dataclasses
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from apocrypha_tui.core.holders import AddedTrack, Scope, TrackShape
from apocrypha_tui.core.model import LARGEST, LARGEST_COUNT, Count, Model, PartId, given
from apocrypha_tui.core.table import BaseTable, Part
from apocrypha_tui.core.text import Line
from apocrypha_tui.core.tones import Marks, Tone
from apocrypha_tui.features.setting.state import name_from_id

_Holder = TypeVar("_Holder", bound=Model)
FOREVER = 10**9


@dataclass(frozen=True)
class State:
    """Something that stands out about a track's owner between two values, such as Shaken."""

    name: str
    at_least: int = -LARGEST_COUNT
    at_most: int = LARGEST_COUNT
    urgency: int = 0
    """An owner's states are listed from the highest down."""
    ends_at_death: bool = False
    flag: str = ""
    """The JSON field that says whether it holds, if it has one."""
    words: str = ""
    """What follows "is" in the recap, if not its name in lower case."""
    owes: str = ""
    """For a state that waits on a choice, what is owed: "level-up"."""
    remark: str = ""
    """Follows the alert that it has begun."""
    recap_begins: str = ""
    recap_ends: str = ""
    """What the recap tells after the owner's name, if anything: "was Shaken"."""

    @property
    def badge(self) -> str:
        return self.name.upper()

    @property
    def in_prose(self) -> str:
        return self.words or self.name.lower()

    @property
    def thread(self) -> str:
        """What the recap ends with, after its owner's name."""
        return f"has a {self.owes} to choose" if self.owes else f"is {self.in_prose}"

    def alert(self, owner: str) -> str:
        return f"{owner} has a {self.badge} to choose" if self.owes else f"{owner} is {self.badge}"


class Tally(NamedTuple):
    """A sum that entries keep of how a track has moved."""

    key: str
    """As saves name it."""
    caption: str = ""
    """Follows the track's name in the statistics, which chart it only if it has one."""
    tone: Tone | None = None
    """Without one, the track's own."""


@dataclass(frozen=True)
class Track:
    """A named number. A game defines its own in `Game.define_tracks`.

    A clock, an ally and an adversary each give a track of their own size.
    """

    id: str
    """What commands and files call it."""
    name: str
    most: int | None = None
    """Without it, the track is a plain count."""
    start: int = 0
    states: tuple[State, ...] = ()
    scope: Scope | None = "everyone"
    """Whom it is for. Without one, it is one holder's own."""
    written: TrackShape | None = dataclasses.field(default=None, compare=False)
    """How the GM has described it, in a file or in play. The game's own have none."""
    hidden: bool = False
    field: str = ""
    """The field of its owner that stores it, which is its JSON field too.

    Without one, it is stored in the owner's `tracks`, and listed in the JSON field of that name.
    """

    # Its rules
    least: int = 0
    overflows: bool = False
    """It can go past `most`."""
    outlasts_rules: bool = False
    """It keeps what it holds when house rules lower `most`."""
    harmful: bool = False
    """Paying it marks it."""
    lingers: bool = False
    """The recap ends with how much of it is marked."""
    if_short: str = ""
    """What someone who cannot pay is advised."""
    gained: Tally | None = None
    spent: Tally | None = None
    lost: Tally | None = None
    """Counts what was gained past the cap, and so lost."""

    # How it is shown
    tone: Tone = "resource"
    marks: Marks = "boxes"
    note: str = ""
    """Says which way it counts, such as "taken" or "left"."""
    safe: int | None = None
    """The last box that is safe, if there is such a line."""
    label: str = ""
    """Beside its meter, if not its name."""
    heading: str = ""
    """Over its column in the roster, if not its name's first two letters."""

    def value(self, holder: Model) -> int:
        fields = vars(holder)
        held: int = fields[self.field] if self.field else fields["tracks"].get(self.id, self.start)
        return held

    def with_value(self, holder: _Holder, value: int) -> _Holder:
        if self.field:
            return type(holder)(**{**vars(holder), self.field: value})
        return type(holder)(**{**vars(holder), "tracks": vars(holder)["tracks"] | {self.id: value}})

    @property
    def added(self) -> bool:
        """Whether the GM added it, so that it is none of the game's own."""
        return self.written is not None

    @property
    def also(self) -> str:
        """Commands take its id too, as a file does."""
        return self.id

    @property
    def shape(self) -> TrackShape:
        assert self.written is not None, "only an added track has a shape"
        return self.written

    def definition(self, scope: Scope | None) -> AddedTrack:
        """An added track in full, as a holder stores it."""
        keys = {key: vars(self.shape)[key] for key in TrackShape.model_fields}
        keys |= {"name": self.name, "start": self.start}
        return AddedTrack(id=self.id, scope=scope, **keys)

    @property
    def of_table(self) -> bool:
        """Whether the table holds it: it is the party's or the GM's."""
        return self.scope in ("party", "gm")

    @property
    def earns_level(self) -> bool:
        return any(state.owes for state in self.states)

    @property
    def is_money(self) -> bool:
        """Whether it is shown and handled with its holder's gear."""
        plain = self.added and self.most is None and not (self.harmful or self.earns_level)
        return plain and not self.hidden and self.scope != "gm"

    @property
    def counts_down(self) -> bool:
        return self.note == "left"

    @property
    def cap(self) -> int:
        """The most that play can put there."""
        if self.most is None or self.overflows:
            return LARGEST if self.field else LARGEST_COUNT
        return self.most

    def moved(self, held: int, amount: int) -> int:
        """The value after a move, kept in range. A value already past the cap stays there."""
        return max(self.least, min(held + amount, max(self.cap, held)))

    def states_of(self, holder: Model) -> list[State]:
        value, dead = self.value(holder), vars(holder).get("status") == "dead"
        return [
            state
            for state in self.states
            if state.at_least <= value <= state.at_most and not (dead and state.ends_at_death)
        ]

    def called(self, holder: Model) -> str:
        """ "Mira's Hope", "the party's Credits", or "Fear"."""
        if not self.of_table:
            return f"{vars(holder)['name']}'s {self.name}"
        return f"the party's {self.name}" if self.added and self.scope == "party" else self.name

    def figure(self, holder: Model) -> str:
        """ "3/7", or "3" for a plain count."""
        value = self.value(holder)
        return f"{value:,}" if self.most is None else f"{value:,}/{self.most:,}"


def added_track(key: str, shape: TrackShape, scope: Scope | None) -> Track:
    """The track that the GM has described."""
    states = tuple(
        State(name, given(held.at_least, -LARGEST_COUNT), given(held.at_most, LARGEST_COUNT))
        for name, held in shape.states.items()
    )
    # What play has changed may be laid over a start that no longer fits.
    start = max(shape.min, min(shape.start, shape.max or LARGEST_COUNT))
    return Track(
        key, shape.name or name_from_id(key), shape.max, start, states, scope=scope, written=shape,
        hidden=shape.hidden, least=shape.min, harmful=shape.harmful, lingers=shape.harmful,
        gained=None if shape.max else Tally(f"gained {key}"),
        tone="bad" if shape.harmful else "resource", note="left" if start == shape.max else "",
    )  # fmt: skip


class Clock(Part):
    segments: Annotated[int, Field(ge=1, le=99)]
    filled: Count = 0
    hidden: bool = False

    @property
    def track(self) -> Track:
        name = f"Clock {self.name}"
        return Track("filled", name, self.segments, scope="gm", hidden=self.hidden, field="filled")


class Withdrawn(Model):
    """A clock or track that players may no longer read of, in the entries up to this one.

    That is `FOREVER` while it is hidden, and the entry that renamed or removed it afterwards.
    """

    clock: PartId = PartId("")
    track: Line = ""
    """As a `Mention` names it."""
    name: Line
    states: tuple[Line, ...] = ()
    """A track's, in the recap's words."""
    shares_name: bool = False
    """A track in sight has the same name, which is therefore no secret."""
    session: int = FOREVER
    n: int = 0


class TracksTable(BaseTable):
    for_players: bool = Field(default=False, exclude=True)
    """It is the players' copy, which has no hidden track. No save holds one."""
    clocks: tuple[Clock, ...] = ()
    withheld: tuple[Withdrawn, ...] = ()
    """All of those but the clocks that are hidden now, which say so themselves."""
    former_tracks: dict[Line, Line] = {}
    """The id of each renamed track by its earlier name, which a move in the file may still use."""
