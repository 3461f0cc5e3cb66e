"""The account of a command that its rule writes, line by line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from apocrypha_tui.core.entry import (
    ITS_CARD,
    Drawn,
    Highlight,
    LineRole,
    Marked,
    Mention,
    Quote,
    Speaker,
    Strain,
)
from apocrypha_tui.core.model import CardId, FoeId, PartId
from apocrypha_tui.core.text import shorten
from apocrypha_tui.safe_text import one_line


class Quoted(NamedTuple):
    """Words that a line repeats: see `Quote`."""

    words: str
    of: str = ITS_CARD
    most: int | None = None

    def __str__(self) -> str:
        return shorten(one_line(self.words), self.most or len(self.words))


Wording = str | tuple[str | Quoted, ...]
"""A line of a receipt, in pieces if it quotes something."""


def as_line(line: Wording) -> str:
    return line if isinstance(line, str) else "".join(map(str, line))


def _quotes(
    pieces: Iterable[str | Quoted], line: int | None, public: int | None
) -> Iterator[Quote]:
    start = 0
    for piece in pieces:
        end = start + len(one_line(str(piece)))
        if isinstance(piece, Quoted):
            yield Quote(
                of=piece.of, line=line, public=public, start=start, end=end, most=piece.most
            )
        start = end


class ReceiptWriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.public: list[str] = []
        self.marked: list[Marked] = []
        self.highlights: list[Highlight] = []
        self.quotes: list[Quote] = []
        self.strained: list[Strain] = []
        self.defeated: list[FoeId] = []
        self.clock = PartId("")
        self.card = CardId("")
        self.pictures: list[str] = []
        self.drawn: Drawn | None = None
        self.speaker: Speaker | None = None
        self.tally: Counter[str] = Counter()
        self._subjects: dict[str, list[str]] = {}
        """By what they are about, public lines. Their places can still change."""

    def say(
        self, line: Wording, *, players: Wording | None = None, role: LineRole | None = None
    ) -> None:
        """Add a line that everyone may read, or of which the players get their own wording.

        If the headline is secret, so is the whole entry.
        """
        public = len(self.public) if self.public or not self.lines else None
        if public is not None:
            self.public.append(as_line(players or line))
            if isinstance(players, tuple):
                self.quotes += _quotes(players, None, public)
        if isinstance(line, tuple):
            self.quotes += _quotes(line, len(self.lines), None if players else public)
        self.say_to_gm(as_line(line), role=role)

    def say_to_gm(self, line: str, *, role: LineRole | None = None) -> None:
        """Add a line for the GM alone."""
        if role:
            self.marked.append(Marked(line=len(self.lines), role=role))
        self.lines.append(line)

    def tell(self, line: str, *, public: bool) -> None:
        (self.say if public else self.say_to_gm)(line)

    @contextmanager
    def about(self, *subjects: str) -> Iterator[None]:
        """Players lose the lines said inside if one of those tracks is hidden later."""
        said = len(self.public)
        yield
        for subject in subjects:
            self._subjects.setdefault(subject, []).extend(self.public[said:])

    @property
    def mentions(self) -> tuple[Mention, ...]:
        places = {
            subject: tuple(at for at, line in enumerate(self.public) if line in said)
            for subject, said in self._subjects.items()
        }
        return tuple(Mention(of=subject, lines=at) for subject, at in places.items() if at)

    @property
    def subjects(self) -> tuple[str, ...]:
        """All that the players' receipt is `about`."""
        return tuple(mention.of for mention in self.mentions)

    def alert(self, line: Wording) -> None:
        """Say something that the table must not miss."""
        self.say(line, role="alert")

    def warn(self, warning: str) -> None:
        """Tell the GM that this goes against the rules' advice."""
        self.say_to_gm(f"warning: {warning}", role="warning")

    @property
    def warned(self) -> bool:
        return any(mark.role == "warning" for mark in self.marked)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Leave out the lines said inside. The other facts still count."""
        lines, public = len(self.lines), len(self.public)
        marked, quotes = len(self.marked), len(self.quotes)
        yield
        del self.lines[lines:], self.public[public:], self.marked[marked:], self.quotes[quotes:]

    def highlight(self, subject: str, deed: str, words: str = "", *, vague: bool = False) -> None:
        """Have the recap tell "SUBJECT DEED: WORDS". Any of the three may be empty."""
        self.highlights.append(Highlight(subject=subject, deed=deed, words=words, vague=vague))
