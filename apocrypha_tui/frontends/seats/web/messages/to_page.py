"""What a page is sent. A view that players may have whole, such as a `Meter`, is sent as it is.

A named tuple travels as an object: `sending.py` says how.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from apocrypha_tui.core.rolls import DieKind
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.frontends.seats.admission.places import Why
from apocrypha_tui.frontends.seats.web.messages.room import (
    Die,
    Entry,
    Handout,
    Member,
    Picture,
    Result,
    RoomParts,
    Spoken,
)
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.dialogs import Copy, Heading, Paragraph, Verdict
from apocrypha_tui.ui.events import Notice
from apocrypha_tui.ui.phrases import Phrase
from apocrypha_tui.ui.views import (
    GearRow,
    Grid,
    Meter,
)

# A phone's dialogs


class ChoiceRow(NamedTuple):
    label: str
    price: str = ""
    preview: str = ""
    why_not: str = ""


class FormField(NamedTuple):
    place: int
    label: str
    under: bool = False
    """It belongs to the field above."""
    question: str = ""
    options: tuple[str, ...] = ()
    value: str = ""
    """A text has the value that it started with: what is typed since is the page's own."""
    placeholder: str = ""
    multiline: bool = False
    digits: bool = False
    pool: tuple[str, ...] = ()
    """Values that it shares out with the other fields that have these."""


class Prose(NamedTuple):
    html: str


class Chance(NamedTuple):
    """An `Outcome`, and how likely it is."""

    label: str
    tone: Tone
    percent: str
    share: int
    """In thousandths."""
    success: bool = False


class Odds(NamedTuple):
    success: str
    chances: Sequence[Chance]


class DialogPlace(TypedDict):
    id: int
    path: tuple[str, ...]
    nested: bool
    """Another is open beneath it."""


class MenuDialog(DialogPlace):
    kind: Literal["menu"]
    title: str
    caption: str
    searchable: bool
    choices: Sequence[ChoiceRow]


class QuestionDialog(DialogPlace):
    kind: Literal["question"]
    title: str
    value: str
    multiline: bool
    dice: Sequence[DieKind]
    most: int | None


class FormDialog(DialogPlace):
    kind: Literal["form"]
    title: str
    fields: Sequence[FormField]
    step: bool
    """It is one step of a longer form."""
    goes_on: bool
    """That form has other steps."""
    goes_back: bool


class PageDialog(DialogPlace):
    kind: Literal["page"]
    title: str
    searchable: bool
    blocks: Sequence[Heading | Paragraph | Prose]
    choices: Sequence[ChoiceRow]


class RollDialog(DialogPlace):
    kind: Literal["roll"]
    title: str
    setup: Sequence[Phrase]
    stakes: str
    lines: Sequence[Phrase]
    odds: Odds | None
    choices: Sequence[ChoiceRow]
    """The roll, real dice if it `is_rolled`, whatever changes its terms, and then the toggles."""
    is_rolled: bool
    toggles: Sequence[bool]
    """Whether each of the last choices is on."""


class CardDialog(DialogPlace):
    kind: Literal["card"]
    title: str
    cards: Sequence[Handout]
    choices: Sequence[ChoiceRow]


class ChatDialog(DialogPlace):
    kind: Literal["chat"]
    title: str


Dialog = (
    MenuDialog | QuestionDialog | FormDialog | PageDialog | RollDialog | CardDialog | ChatDialog
)


class Whisper(NamedTuple):
    at: datetime
    from_gm: bool
    text: str


class Review(NamedTuple):
    """What changes in the open dialog while someone types, kept apart so that it is sent alone."""

    verdict: Verdict | None = None
    caption: str = ""
    words: str = ""
    """What a page is searched for."""
    whispers: tuple[Whisper, ...] = ()


class DialogParts(TypedDict):
    dialog: Dialog | None
    review: Review


# The rest of a phone


class Prompt(NamedTuple):
    """A `Cue`, without its advice about keys."""

    words: str = ""
    action: ActionName | None = None


class ActionRow(NamedTuple):
    name: ActionName
    label: str
    help: str
    group: str


class Shortcut(NamedTuple):
    """An `Opportunity`, as a button on the Play tab."""

    label: str
    about: str = ""
    owed: bool = False
    of_roll: bool = False


class OwnCharacter(NamedTuple):
    name: str
    states: tuple[str, ...]
    meters: tuple[Meter, ...]
    wounds: Sequence[Phrase]


class OwnCall(NamedTuple):
    terms: str
    stakes: str
    row: int | None
    """The row of the grid that it asks for."""
    label: str
    """That row's."""


class CharacterParts(TypedDict):
    me: OwnCharacter | None
    called: OwnCall | None
    grid: Grid | None
    more_moves: int
    """How many are left off the end of the grid."""
    move_choices: Sequence[ChoiceRow]
    """The options of the choice that their latest move has left them."""
    own_result: Result | None
    no_amendment: Phrase
    """Why their roll cannot be changed, if the game says so."""


class LooseDice(NamedTuple):
    dice: Sequence[Die]
    total: int
    words: str


class SeatParts(CharacterParts):
    seat: str
    """What the page keeps a draft under."""
    status: str
    cue: Prompt
    actions: Sequence[ActionRow]
    shortcuts: Sequence[Shortcut]
    unread: int
    may_speak: bool
    portrait: Picture | None
    """Their own character's, in play or not."""
    thrown: LooseDice | None


HolderKind = Literal["character", "party", "group", "ally"]


class Holder(NamedTuple):
    """Someone or something on the Gear tab, with their added tracks."""

    kind: HolderKind
    name: str
    meters: tuple[Meter, ...] = ()


class Gear(NamedTuple):
    items: tuple[GearRow, ...] = ()
    notes: str = ""
    """A group's, as HTML."""


class GearParts(TypedDict):
    holders: Sequence[Holder]
    gear: Sequence[Gear]
    """That of each holder. It is a part of its own, so that spending a coin sends no item."""
    own_holder: int | None
    """This seat's place among them."""


class CardRow(NamedTuple):
    name: str
    kind: str
    closed: bool = False
    opening: str = ""
    picture: Picture | None = None


class LogParts(TypedDict):
    log: Mapping[int, Entry]
    found: Sequence[Entry] | None
    more_log: bool
    searching: bool
    found_cards: Sequence[CardRow]
    """The revealed cards that hold the words which the log is searched for."""
    sessions: int


class CardParts(TypedDict):
    cards: Sequence[CardRow]
    more_cards: bool


class GalleryParts(TypedDict):
    gallery: Sequence[Picture]
    """The latest first."""
    more_pictures: bool


class PhoneParts(RoomParts, SeatParts, DialogParts, GearParts, LogParts, CardParts, GalleryParts):
    """All that a phone shows."""

    ticket: str
    """It is good for one tap."""
    said_with: str
    """The ticket of the last tap that spoke, by which the page knows to empty its box."""
    rolled: int
    """How many rolls this phone has made or amended. The page shows the result of each."""
    bookmark: str
    """How far the players' log goes. The page keeps the last that its player can have seen."""
    missed: Sequence[Notice]
    """What has happened since the bookmark that the page came back with."""


# The messages themselves


class Joined(NamedTuple):
    type: Literal["joined"]
    campaign: str
    token: str
    epoch: str
    """Tells the page whether the server still knows what it had open."""


class Update(NamedTuple):
    type: Literal["update"]
    number: int
    parts: Mapping[str, object]
    """Those of `PhoneParts` or `TvParts` that have changed. The first update has them all."""
    log: Mapping[int, Entry | None] | None = None
    party: Mapping[int, Member | None] | None = None
    talk: Mapping[int, Spoken | Entry | None] | None = None
    """After that, these three parts are sent item by item. None takes an item out."""
    notices: tuple[Notice, ...] = ()
    copy: Copy | None = None


class Ended(NamedTuple):
    """An `Ending`, and the campaign that is served."""

    type: Literal["ended"]
    campaign: str
    why: Why
    text: str
    retry: bool
    heading: str


class Pong(NamedTuple):
    type: Literal["pong"]


ToPage = Joined | Update | Ended | Pong
