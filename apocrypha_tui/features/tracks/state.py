"""What a track is, and the tracks that a table stores: its own, and its clocks."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from apocrypha_tui.core.holders import Scope, TrackShape
from apocrypha_tui.core.model import LARGEST, LARGEST_COUNT, Count, Model, PartId, given
from apocrypha_tui.core.table import BaseTable, Part
from apocrypha_tui.core.text import Line
from apocrypha_tui.core.tones import Marks, Tone
from apocrypha_tui.features.setting.state import name_from_id

_Holder = TypeVar("_Holder", bound=Model)


@dataclass(frozen=True)
class State:
    """Something that stands out about a track's owner between two values, such as Shaken."""

    name: str
    at_least: int = 0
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
    added: bool = False
    """The GM added it, in a file or in play. It is none of the game's own."""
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
    def of_table(self) -> bool:
        """Whether the table holds it: it is the party's or the GM's."""
        return self.scope in ("party", "gm")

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
        """ "Mira's Hope", or "Fear"."""
        return self.name if self.of_table else f"{vars(holder)['name']}'s {self.name}"

    def figure(self, holder: Model) -> str:
        """ "3/7", or "3" for a plain count."""
        value = self.value(holder)
        return str(value) if self.most is None else f"{value}/{self.most}"


def added_track(key: str, shape: TrackShape, scope: Scope | None) -> Track:
    """The track that the GM has described."""
    states = tuple(
        State(name, held.at_least or 0, given(held.at_most, LARGEST_COUNT))
        for name, held in shape.states.items()
    )
    name = shape.name or name_from_id(key)
    return Track(
        key, name, shape.max, shape.start, states, scope=scope, added=True, hidden=shape.hidden
    )


class Clock(Part):
    segments: Annotated[int, Field(ge=1, le=99)]
    filled: Count = 0
    hidden: bool = False

    @property
    def track(self) -> Track:
        name = f"Clock {self.name}"
        return Track("filled", name, self.segments, scope="gm", hidden=self.hidden, field="filled")


class WithheldClock(Model):
    """A clock that was renamed or removed while hidden. Its entries up to that one stay secret."""

    clock: PartId
    name: Line
    session: int
    n: int


class TracksTable(BaseTable):
    for_players: bool = Field(default=False, exclude=True)
    """It is the players' copy, which has no hidden track. No save holds one."""
    clocks: tuple[Clock, ...] = ()
    withheld: tuple[WithheldClock, ...] = ()
