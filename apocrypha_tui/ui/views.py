"""What there is to see at a table, as data. Front ends choose the glyphs, widths and colours."""

from datetime import datetime
from fractions import Fraction
from typing import Literal, NamedTuple

from apocrypha_tui.core.entry import Voice
from apocrypha_tui.core.model import CharacterId, FoeId, PartId
from apocrypha_tui.core.rolls import Outcome
from apocrypha_tui.core.tones import Marks, Tone
from apocrypha_tui.ui.action_names import ActionName
from apocrypha_tui.ui.phrases import Phrase, Span

HIDDEN = "hidden"
"""The note of a track that only the GM sees."""


class Meter(NamedTuple):
    """A track as it is shown: so much of so many."""

    label: str
    value: int
    most: int | None
    """None for a plain count, which has no marks."""
    tone: Tone
    marks: Marks = "boxes"
    note: str = ""
    """Says which way it counts, such as "taken" or "left"."""
    safe: int | None = None
    """The last box that is safe, if there is such a line."""
    added: bool = False
    """The GM added the track. It is none of the game's own."""
    states: tuple[str, ...] = ()
    """The badges of an added track's states that hold now."""
    least: int = 0
    """Below 0 for a signed track."""

    @property
    def hidden(self) -> bool:
        return self.note == HIDDEN

    @property
    def figure(self) -> str:
        return f"{self.value:,}" if self.most is None else f"{self.value:,}/{self.most:,}"


class GearRow(NamedTuple):
    """An item, or a card that someone holds."""

    name: str
    number: int = 1
    about: str = ""
    is_card: bool = False
    """It opens. `name` is the card's name, as this person knows it."""

    @property
    def counted(self) -> str:
        return self.name if self.number == 1 else f"{self.name} ×{self.number:,}"


class GroupRow(NamedTuple):
    """A ship, a crew or a base. The party's own things, and the GM's, have such a row too."""

    name: str
    states: tuple[str, ...]
    meters: tuple[Meter, ...]
    items: int = 0
    """How many kinds of gear it holds."""
    id: PartId | None = None
    """Only a group has one."""


class Header(NamedTuple):
    campaign: str
    session: int
    ended: bool
    act: int
    act_question: str
    """Empty while no act is open."""
    scene: int
    """0 for a scene that goes on from the session before."""
    scene_question: str
    status: str
    """Such as "saved", "locked · demo" or "you play Mira"."""


class Cue(NamedTuple):
    """What the table is waiting for."""

    words: str
    followed: bool = False
    """Whether the `follow_cue` action does it."""
    keys_advice: str = ""
    """How to go on with a keyboard. It follows `words`."""
    action: ActionName | None = None
    """The action that goes on from it, for a seat."""


class RosterRow(NamedTuple):
    id: CharacterId
    name: str
    states: tuple[str, ...]
    """What must stand out, gravest first."""
    meters: tuple[Meter | None, ...]
    """One for each of the roster's headings, or None for a track that they lack.

    One alone is drawn as marks and a number. Several are columns of numbers.
    """
    digest: Phrase
    """The sheet on one line, for the whole party at once."""
    digit: str = " "
    """The key that selects them, or a space."""
    amendable: bool = False
    """They have a roll or a wound that can still be amended."""
    called: bool = False
    """The GM's call waits for their roll."""
    answered: Outcome | None = None
    """How they did, while the call that they have answered is in view."""


class AllyRow(NamedTuple):
    """Someone who travels with the party, and cannot be selected."""

    name: str
    role: str
    harm: Meter
    down: bool
    meters: tuple[Meter, ...] = ()
    """Their added tracks."""


class Roster(NamedTuple):
    """The characters in play."""

    headings: tuple[str, ...]
    """A short label for each track that every character has."""
    rows: tuple[RosterRow, ...]
    selected: CharacterId | None
    out_of_play: int
    """How many are benched or dead. Players are given 0."""
    digest_legend: str
    allies: tuple[AllyRow, ...] = ()
    groups: tuple[GroupRow, ...] = ()
    whole_headings: tuple[str, ...] = ()
    """What each of `headings` becomes where there is room."""


class Meters(NamedTuple):
    """The tracks that are always in view."""

    title: str
    meters: tuple[Meter, ...]
    remark: Phrase = ()
    """A line under the meters."""
    caption: Phrase = ()
    may_share_rows: bool = False
    """The table has added tracks or groups, which may leave too few rows for one meter in each."""


class MoveView(NamedTuple):
    """What there is to know of a move before making it."""

    id: str
    when: str
    price: str
    """Such as "20 Credits", or empty."""
    using: str
    """What it is rolled with, such as "Sharp or Swift". Empty if it is not rolled."""
    asks: bool
    """Making it first asks what to roll with. Its row has the figures of the likeliest answer."""
    why_not: str
    """If it cannot be paid for, the reason."""


class GridRow(NamedTuple):
    """Something that a character can roll with."""

    label: str
    cells: tuple[Span, ...]
    """One for each of the grid's columns."""
    about: str = ""
    """Shown beside the label where there is room."""
    muted: bool = False
    move: MoveView | None = None
    """The moves come after the other rows."""


class Column(NamedTuple):
    heading: str
    align: Literal["left", "right"] = "right"
    main: bool = False
    """It is the figure that a roll adds. With no such column, the first one is."""


class Grid(NamedTuple):
    """What the selected character can roll with."""

    title: str
    columns: tuple[Column, ...]
    rows: tuple[GridRow, ...]
    details: tuple[Phrase, ...] = ()
    """Lines under the rows, most important first."""
    selected: int = 0
    details_of_row: bool = False
    """The `details` are about the selected row, and not about the character."""


class Stepper(NamedTuple):
    """A value that the `less` and `more` actions change."""

    value: str


class NextRoll(NamedTuple):
    """The roll as it is set up."""

    setup: tuple[Phrase | Stepper, ...]
    """The items of one line: who, with what, against what. Empty ones are passed over."""
    lines: tuple[Phrase, ...] = ()
    caption: Phrase = ()
    odds: tuple[tuple[Outcome, Fraction], ...] = ()
    """Each outcome's chance, for a front end that draws them in place of `lines` and `caption`."""


class FoeRow(NamedTuple):
    id: FoeId
    name: str
    meter: Meter | None
    """How hurt it is. Players are not told how much it can take, so they get none."""
    figures: str
    details: tuple[Phrase, ...] = ()
    """Its sheet and notes, most important first. Only the GM's target has them."""
    digit: str = " "
    """Its key in every menu, or a space."""
    meters: tuple[Meter, ...] = ()
    """Its added tracks."""


class Foes(NamedTuple):
    """The adversaries in play."""

    title: str
    rows: tuple[FoeRow, ...]
    target: FoeId | None
    waiting: int


class ClockRow(NamedTuple):
    name: str
    filled: int
    segments: int
    hidden: bool


class DieFace(NamedTuple):
    name: str
    """Empty in a game whose dice are all alike."""
    face: int
    sides: int
    tone: Tone
    lowest: int = 1
    """The die's first face."""
    counts: bool = True
    """False for one that was dropped, or that adds nothing to a pool's score."""


class LastRoll(NamedTuple):
    name: str
    using: str
    target: str
    dice: tuple[DieFace, ...]
    modifier: int
    total: int
    verdict: str
    """What follows the total, such as "against 14"."""
    arithmetic: str
    """The way from the faces to the total, on one line."""
    outcome: Outcome
    open: bool
    """Whether it can still be amended."""
    method: str = ""
    """How the dice give the total, such as "highest". Empty if they and `modifier` are added."""
    move: str = ""
    """The name of the move that it was made for."""
    text: str = ""
    """That of the move's result."""
    choices: tuple[str, ...] = ()
    """The result's options, until one is `chosen`."""
    chosen: str = ""


class MoveMade(NamedTuple):
    """A move that is not rolled, which has just been made."""

    headline: str
    lines: tuple[str, ...]
    """Its text, and what it paid and did."""


class Speech(NamedTuple):
    """A line of the conversation."""

    speaker: str
    """Empty for narration."""
    voice: Voice
    words: str
    """Plain text, perhaps of several paragraphs."""
    remark: str = ""
    """To be shown with the name: "voiced by the GM", if the GM spoke for a player's character."""


class Receipt(NamedTuple):
    """An entry of the log."""

    n: int
    at: datetime
    headline: Phrase
    details: tuple[Span, ...]
    """Each change, as an item of a list."""
    text: str
    """Someone's own words, perhaps of several lines."""
    secret: bool
    """To be marked as hidden from the players."""
    undone: bool
    brief: bool
    """One row says enough: it is an undo, and what it took back is struck through above it."""
    retracted: bool = False
    """It was taken out of the story. It is `undone` too, and this says by which means."""
    corrected: bool = False
    """It was replaced or reworded, and is given as it now stands."""
    speech: Speech | None = None
    """It is a line of the conversation. Draw this in place of `headline` and `text`."""


class CardLine(NamedTuple):
    label: Span
    figure: Span | None = None


class CharacterCard(NamedTuple):
    """A character on the big screen, most important first."""

    name: str
    states: tuple[str, ...]
    meters: tuple[Meter, ...]
    lines: tuple[CardLine, ...]
    row: RosterRow
    """Where they stand with the call, and whether they can amend."""
