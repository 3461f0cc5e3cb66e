"""What the whole room may see: all of the TV's page, and much of a phone's."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from typing_extensions import TypedDict

from apocrypha_tui.core.tones import Tone
from apocrypha_tui.ui.phrases import Phrase, Span
from apocrypha_tui.ui.views import (
    AllyRow,
    ClockRow,
    Header,
    Meter,
)


class Call(NamedTuple):
    words: str = ""
    stakes: str = ""
    progress: str = ""


class Outcome(NamedTuple):
    label: str
    tone: Tone
    success: bool = False


class Die(NamedTuple):
    face: int
    sides: int
    """0 for a Fudge die."""
    name: str = ""
    tone: Tone = "plain"
    dropped: bool = False
    """It does not count towards the total."""


class Roll(NamedTuple):
    """As much of a `LastRoll` as a page draws."""

    name: str
    dice: Sequence[Die]
    modifier: int
    total: int
    outcome: Outcome
    story: str = ""
    """What the outcome means."""
    using: str = ""
    target: str = ""
    verdict: str = ""
    method: str = ""
    move: str = ""
    text: str = ""
    """That of the move's result."""
    choices: tuple[str, ...] = ()
    chosen: str = ""


class Result(NamedTuple):
    """A roll, with the time and the consequences of the entry that threw or last amended it."""

    roll: Roll
    at: datetime | None = None
    details: tuple[Span, ...] = ()


class Picture(NamedTuple):
    """A page fetches it by its id, which is a hash of the published copy."""

    id: str
    width: int
    height: int
    caption: str = ""


class Member(NamedTuple):
    """A character, as the party sees them."""

    name: str
    meters: tuple[Meter, ...]
    lines: Sequence[Sequence[Span]]
    """Each is a label, and its figure if it has one."""
    states: tuple[str, ...] = ()
    called: bool = False
    answered: Outcome | None = None
    portrait: Picture | None = None


class Foe(NamedTuple):
    """It has no id, which would tell how many others have been prepared."""

    name: str
    figures: str
    meters: tuple[Meter, ...] = ()


class FoeList(NamedTuple):
    title: str
    rows: Sequence[Foe]


class Group(NamedTuple):
    name: str
    meters: tuple[Meter, ...]


class Entry(NamedTuple):
    """An entry of the log. It has no number, which would tell how many others are secret."""

    at: datetime
    headline: Phrase
    details: tuple[Span, ...] = ()
    text: str = ""
    corrected: bool = False
    private: bool = False
    session: int = 0
    """Only for one that a search has found."""


class Spoken(NamedTuple):
    """A line of the conversation. Narration has no speaker."""

    words: str
    speaker: str = ""
    remark: str = ""
    in_party: bool = False
    """The speaker is a player's character."""
    portrait: Picture | None = None


class Handout(NamedTuple):
    """What is known of a revealed card."""

    name: str
    kind: str
    closed: bool = False
    html: str = ""
    pictures: tuple[Picture, ...] = ()


class RoomParts(TypedDict):
    header: Header
    call: Call
    order: str
    """What else the table waits on, such as the order of a fight."""
    paused: str
    pools: tuple[Meter, ...]
    """The table's tracks, but for those that were added for the party."""
    party_meters: tuple[Meter, ...]
    groups: Sequence[Group]
    result: Result | None
    party: Mapping[int, Member]
    allies: tuple[AllyRow, ...]
    foes: FoeList
    clocks: tuple[ClockRow, ...]
    picture: Picture | None
    """The one that the GM has put on the screens."""
    talk: Mapping[int, Spoken | Entry]
    """The conversation and the rolls among it, by their places in the log."""


class TvParts(RoomParts):
    """All that the TV shows."""

    log: Mapping[int, Entry]
    handout: Handout | None
