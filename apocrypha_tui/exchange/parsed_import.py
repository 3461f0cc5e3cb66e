"""What an import has read, before any of it reaches the table."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.holders import AddedTrack, Holder
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Line, Name, Text
from apocrypha_tui.exchange.report import ReportLine, on_line
from apocrypha_tui.exchange.sheet_checks import Setting, require_distinct
from apocrypha_tui.features.adversaries.state import Foe
from apocrypha_tui.features.party.state import Ally, Group
from apocrypha_tui.features.table.state import Table


class Passages(NamedTuple):
    part: str
    """A field of `Lore`."""
    texts: list[str]
    whole: bool
    """They are all of that part, so they can take the place of what is there."""
    secret: bool = False
    """They were taken out of a file that the players read."""


class IncomingCard(NamedTuple):
    name: str
    file: str
    """Where it would go in the campaign's own notebook."""
    text: str
    """The whole of that file."""
    has_twin: bool = False
    """Another in the same import has its name, so only its path tells which card it is."""


class IncomingEncounter(Model):
    name: Name
    foes: tuple[Line, ...]


class IncomingNotes(Model):
    """What only the GM knows of a character."""

    character: Line
    text: Text


class IncomingParty(Holder):
    """What the table itself holds: the party's and the GM's things, and tracks for everyone."""

    removed_groups: tuple[Line, ...] = ()
    """The ids of the setting's groups that play has taken off the table."""


class Moment(Model):
    """A point in a campaign, from which the age of something on a sheet is counted."""

    session: int = 1
    scene: int = 0

    @classmethod
    def of(cls, table: Table) -> "Moment":
        return cls(session=table.session, scene=table.story.scenes_ever)


@dataclass
class ParsedImport:
    """What was read from one file."""

    path: Path
    shown: str
    """What the report calls it."""
    sheets: list[Character | Foe] = field(default_factory=list)
    order: list[str] = field(default_factory=list)
    """The stems of other files, in the order in which their characters are to join."""
    pools: dict[str, int] = field(default_factory=dict)
    """Fields of the table."""
    prose: list[Passages] = field(default_factory=list)
    cards: list[IncomingCard] = field(default_factory=list)
    settings: dict[Setting, str] = field(default_factory=dict)
    allies: list[Ally] = field(default_factory=list)
    """In place of an id, `card` has the card's name, or its path in the notebook."""
    party: IncomingParty | None = None
    groups: list[Group] = field(default_factory=list)
    implied_tracks: dict[str, list[AddedTrack]] = field(default_factory=dict)
    """By a sheet's name, what its tracks are to be if the campaign does not define them."""
    encounters: list[IncomingEncounter] = field(default_factory=list)
    gm_notes: list[IncomingNotes] = field(default_factory=list)
    as_of: Moment | None = None
    """When the file was exported, if it says."""
    remarks: list[ReportLine] = field(default_factory=list)

    def add(self, sheet: Character | Foe, line: int) -> None:
        with on_line(line):
            require_distinct(sheet)
        self.sheets.append(sheet)

    def note(self, words: str) -> None:
        """A remark on the file as a whole."""
        self.remarks.append(ReportLine(words))

    def remark(self, line: int, words: str) -> None:
        self.remarks.append(ReportLine(f"line {line}: {words}"))

    def warn(self, line: int, words: str) -> None:
        self.remarks.append(ReportLine.warn(f"line {line}: {words}"))

    @property
    def empty(self) -> bool:
        shared = self.groups or self.party
        extras = self.settings or self.allies or self.encounters or self.gm_notes or shared
        prose = any(each.texts for each in self.prose)
        return not (self.sheets or self.pools or self.cards or extras or prose)
