"""What an entry says happened, as data. Nothing reads a receipt's English for its meaning."""

from typing import Literal

from apocrypha_tui.core.ids import CardKind, CharacterId, PartId
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.text import Line


class Highlight(Model):
    """Something for the recap to tell, which players may hear."""

    subject: Line = ""
    """Whom it is about. Without one, `deed` is a whole statement."""
    deed: Line
    words: Line = ""
    """The entry's text, on how or why."""
    name: Line = ""
    """The name of the entry's card, which ends the deed: We learned of “NAME”."""
    vague: bool = False
    """A defeat whose manner has not been said. Saying it takes the place of this."""


ITS_CARD = "card"
"""In a `Quote`, the name under which the entry's card is published."""


class Quote(Model):
    """Where an entry repeats words that may yet be corrected, or a name that may yet change."""

    of: Line
    """Their path in the table as it was before the entry, or else `ITS_CARD`."""
    line: int | None = None
    """Their line in the GM's receipt. With neither line, they are the entry's text."""
    public: int | None = None
    """Their line in the players' receipt."""
    start: int = 0
    end: int = 0
    most: int | None = None
    """The length to which they are shortened."""

    @property
    def is_the_text(self) -> bool:
        return self.line is None and self.public is None


class Strain(Model):
    """Stress on part of a sheet, for the retrospective."""

    label: Line
    """What it was called then, such as "Mira's Smuggler"."""
    who: CharacterId = CharacterId(0)
    part: PartId = PartId("")


class Opening(Model):
    """Something other than a roll, such as a wound, that a character can amend from now on."""

    who: CharacterId
    what: Line


class Thrown(Model):
    """One throw of a draw: for a table's row, or of the dice in a row's words."""

    table: Line = ""
    dice: Line
    faces: tuple[int, ...] = ()
    """Empty if real dice were thrown."""
    totals: tuple[int, ...]
    """One, except under dice such as `d6;d6`."""

    def __str__(self) -> str:
        told = f"{';'.join(map(str, self.totals))} on {self.dice}"
        return f"{self.table}: {told}" if self.table else told


class Drawn(Model):
    """What chance gave the GM to improvise with."""

    what: Literal["name", "spark", "row", "answer"]
    """A `row` comes from a card, and an `answer` from the oracle."""
    words: Line
    source: Line = ""
    """The style of the name, the kind of spark, the card's name, or the oracle's odds."""
    kind: CardKind = "note"
    """What a card made of it would be."""
    throws: tuple[Thrown, ...] = ()
    """For a row, all that was thrown, in order."""


LineRole = Literal["alert", "warning", "roll"]


class Marked(Model):
    """A line of the receipt that is more than a plain change.

    An `alert` is what the table must not miss, and a `warning` says that the rules' advice was
    not followed. A `roll` line only repeats what the entry's roll holds.
    """

    line: int
    """Its place among the receipt's lines, from 0."""
    role: LineRole
