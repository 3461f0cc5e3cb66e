"""What a chronicle holds. All of it is plain text that players may see, unless said otherwise."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.rolls import Outcome, Roll
from apocrypha_tui.features.notebook.rules.players_copies import RevealedCard
from apocrypha_tui.features.party.state import Ally
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.ui.views import Meter


class Moment(NamedTuple):
    """A highlight: a roll to remember, or a turn in the story."""

    words: str
    roll: Roll | None = None
    stakes: str = ""


class Figure(NamedTuple):
    picture: Picture
    data: bytes
    caption: str = ""


class Session(NamedTuple):
    number: int
    day: date | None
    recap: str
    questions: Sequence[str]
    """Those of its scenes, which stand out in the recap."""
    moments: Sequence[Moment]
    outcomes: Counter[tuple[CharacterId, str]]
    """How many of each character's rolls ended in each outcome."""
    log: Sequence[Entry]
    pictures: Sequence[Figure] = ()
    """Those that were first shown in it."""
    """The conversation or, in the chronicle of one session, all of the players' log."""


class Run(NamedTuple):
    """Words in one style."""

    text: str
    tone: str = "plain"
    bold: bool = False
    italic: bool = False


class SheetLine(NamedTuple):
    runs: Sequence[Run]
    indented: bool = False
    term: Sequence[Run] = ()


class SheetHeading(NamedTuple):
    title: str
    caption: str = ""


class SheetMarkdown(NamedTuple):
    source: str


SheetPart = SheetLine | SheetHeading | SheetMarkdown


class Sheet(NamedTuple):
    id: CharacterId
    """0 if it is not a character's."""
    name: str
    figures: str
    """Such as "level 2"."""
    concept: str
    states: Sequence[str]
    tracks: Sequence[Meter]
    parts: Sequence[SheetPart]
    portrait: Figure | None = None


class Chronicle(NamedTuple):
    campaign: str
    game: str
    outcomes: dict[str, Outcome]
    prologue: dict[str, str]
    """By title, the Markdown that came with an imported adventure."""
    sessions: Sequence[Session]
    """Oldest first, without those that could not be read."""
    sheets: Sequence[Sheet]
    shared: Sequence[Sheet]
    """What the groups, the party and its allies hold."""
    allies: Sequence[Ally]
    cards: Sequence[RevealedCard]
    copies: Mapping[Picture, Figure]
    """The cards' pictures, but for any whose copy is missing."""
    one_session: bool
    """It is of one session alone, and has that session's log too."""
