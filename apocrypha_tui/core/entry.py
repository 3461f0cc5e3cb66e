"""One accepted command, as the log and the save keep it.

What it says happened is kept as data beside its receipt. Nothing reads a receipt for its meaning.
"""

from hashlib import blake2b
from typing import Literal

from pydantic import AwareDatetime, Field

from apocrypha_tui.core.changes import Change
from apocrypha_tui.core.kinds import EntryType, Trait, kind_has, kind_is
from apocrypha_tui.core.model import (
    CardId,
    CardKind,
    CharacterId,
    FoeId,
    Json,
    Model,
    PartId,
    replace,
)
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.text import Line, Text, one_line, shorten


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


Voice = Literal["narrator", "player", "for_player", "other"]
"""The GM narrates; a player speaks; the GM speaks for a player's character, or as anyone else."""


class Speaker(Model):
    """Who speaks an entry's text in the story."""

    name: Line = ""
    """As the players know them. The narrator has none."""
    voice: Voice

    @property
    def remark(self) -> str:
        return "voiced by the GM" if self.voice == "for_player" else ""


LineRole = Literal["alert", "warning", "roll"]


class Marked(Model):
    """A line of the receipt that is more than a plain change.

    An `alert` is what the table must not miss, and a `warning` says that the rules' advice was
    not followed. A `roll` line only repeats what the entry's roll holds.
    """

    line: int
    """Its place among the receipt's lines, from 0."""
    role: LineRole


class Mention(Model):
    """Where the players' receipt speaks of a track. Hiding that takes those lines out of sight."""

    of: Line
    lines: tuple[int, ...]
    """Their places, from 0. With the headline goes the whole entry."""


Flow = Literal["closes", "opens", "aside"]


def make_id(*parts: object) -> str:
    """Sixteen hex digits that depend on all of the parts."""
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=8).hexdigest()


def author_of(by: str, sender: str) -> str:
    """Who acted, unless it was the GM. It is both when a program approves a player's request."""
    return f"{by}, through {sender}" if by and sender else by or sender


class Revision(Model):
    """How an entry changes the story that came before it."""

    of: int
    """The entry that it retracts, replaces, rewords or amends."""
    session: int | None = None
    """That entry's session, if it is an earlier one."""
    retracts: tuple[int, ...] = ()
    follows: int | None = None
    """For a late amendment, the entry after which it comes in the story."""
    changes_then: tuple[Change, ...] = ()
    """What it changes there. The entry's own changes are those to today's table."""
    versions: "tuple[Entry, ...]" = ()
    """Each earlier entry that now goes differently, whole, under its own number."""

    @property
    def corrects(self) -> bool:
        """Whether it replaces or rewords an entry of its own session."""
        return not (self.session or self.follows or self.retracts)

    @property
    def touches(self) -> set[int]:
        """The entries of this session that it needs to find in the story."""
        follows = [self.follows] if self.follows else []
        return {*self.retracts, *follows, *(version.n for version in self.versions)}


class Entry(Model):
    n: int
    at: AwareDatetime
    id: Line = ""
    """Given when it is saved, and kept when it is played on top of another computer's play."""
    kind: Line
    by: Line = ""
    """The name of the player who acted. Empty for the GM."""
    seat: CharacterId | None = None
    """The character whose seat sent the command."""
    sender: Line = ""
    """The program that sent the command with the GM's powers: a script, or an assistant."""
    ticket: Line = ""
    """That program's id for this one command."""
    lines: tuple[Line, ...] = Field(min_length=1)
    """The GM's receipt: a headline, then every change."""
    text: Text = ""
    """What was typed after ` -- `."""
    players: Literal["same"] | tuple[Line, ...] = ()
    """The receipt that players may read. Unless it is given, they see nothing."""
    who: tuple[CharacterId, ...] = ()
    clock: PartId = PartId("")
    """The clock that it concerns. Hiding that takes the entry out of the players' sight."""
    card: CardId = CardId("")
    """The card that it concerns. Players see the entry only while that is revealed."""
    pictures: tuple[Line, ...] = ()
    """The ids of those that it shows. Players get only those that they may still see."""
    mentions: tuple[Mention, ...] = ()
    flow: Flow = "closes"
    """What this does to the open roll."""
    amends: int | None = None
    undoes: int | None = None
    redoes: int | None = None
    marked: tuple[Marked, ...] = ()
    highlights: tuple[Highlight, ...] = ()
    quotes: tuple[Quote, ...] = ()
    strained: tuple[Strain, ...] = ()
    defeated: tuple[FoeId, ...] = ()
    """The adversaries that it left with all that they can take."""
    drawn: Drawn | None = None
    speaker: Speaker | None = None
    """With one, the text is a line of the conversation."""
    changes: tuple[Change, ...] = ()
    command: Json | None = None
    """The fields of the command of this `kind`, as resolved: with ids, and the faces thrown.

    Its text is among them only if that is not the entry's. Some entries record none, such as an
    import, an edit of a whole sheet and a request.
    """
    tally: dict[Line, int] | None = None
    roll: Roll | None = None
    opens: tuple[Opening, ...] = ()
    revision: Revision | None = None
    waived: Literal["", "part", "all"] = ""
    """How much of its rule was skipped when it was played again after an amendment."""

    def is_a(self, *entry_types: EntryType) -> bool:
        """Whether a command of one of these classes made it."""
        return kind_is(self.kind, *entry_types)

    def has(self, trait: Trait) -> bool:
        return kind_has(self.kind, trait)

    @property
    def joins_last_step(self) -> bool:
        """Whether undo and redo take it together with the entry before it."""
        return bool(self.command and self.command.get("same_step"))

    @property
    def public_lines(self) -> tuple[str, ...]:
        return self.lines if self.players == "same" else self.players

    @property
    def line(self) -> str:
        """The whole receipt on one line."""
        return self._line(self.author)

    @property
    def line_for_sender(self) -> str:
        """`line`, as it would be had the GM sent the command in place of a program."""
        return self._line(self.by)

    @property
    def author(self) -> str:
        return author_of(self.by, self.sender)

    def _line(self, author: str) -> str:
        line = " · ".join(self.lines) + (f" (by {author})" if author else "")
        return f"{line} — {one_line(self.text)}" if self.text else line

    def added_to(self, *lists: str) -> list[Json]:
        """What it put into those lists of the table, as it is stored."""
        return [
            after
            for change in self.changes
            if change["path"].rpartition(".")[0] in lists
            and "before" not in change
            and isinstance(after := change.get("after"), dict)
        ]

    def quoted(self, quote: Quote) -> str:
        """The words of a quote, as the players' receipt has them."""
        lines = (line for at, line in enumerate(self.public_lines) if at == quote.public)
        return next(lines, "")[quote.start : quote.end]

    def requoted(self, quote: Quote, words: str) -> "Entry":
        """This entry with other words in the place of one of its quotes.

        Of several in one line, change the last first.
        """
        words = shorten(one_line(words), quote.most or len(words))

        def changed(lines: tuple[str, ...], place: int | None) -> tuple[str, ...]:
            return tuple(
                line[: quote.start] + words + line[quote.end :] if at == place else line
                for at, line in enumerate(lines)
            )

        lines, public = changed(self.lines, quote.line), changed(self.public_lines, quote.public)
        moved = replace(quote, end=quote.start + len(words))
        quotes = tuple(moved if each == quote else each for each in self.quotes)
        return replace(
            self, lines=lines, players="same" if public == lines else public, quotes=quotes
        )

    def role_of(self, line: int) -> LineRole | None:
        return next((mark.role for mark in self.marked if mark.line == line), None)

    def stored(self) -> Json:
        return self.model_dump(exclude_defaults=True)
