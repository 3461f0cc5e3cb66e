"""The account of a command that its rule writes, line by line."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from apocrypha_tui.core.facts import Drawn, Highlight, LineRole, Marked, Strain
from apocrypha_tui.core.ids import CardId, FoeId, PartId


class ReceiptWriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.public: list[str] = []
        self.marked: list[Marked] = []
        self.highlights: list[Highlight] = []
        self.strained: list[Strain] = []
        self.defeated: list[FoeId] = []
        self.clock = PartId("")
        self.card = CardId("")
        self.drawn: Drawn | None = None
        self.tally: Counter[str] = Counter()

    def say(self, line: str, *, players: str | None = None, role: LineRole | None = None) -> None:
        """Add a line that everyone may read, or of which the players get their own wording.

        If the headline is secret, so is the whole entry.
        """
        if self.public or not self.lines:
            self.public.append(players or line)
        self.say_to_gm(line, role=role)

    def say_to_gm(self, line: str, *, role: LineRole | None = None) -> None:
        """Add a line for the GM alone."""
        if role:
            self.marked.append(Marked(line=len(self.lines), role=role))
        self.lines.append(line)

    def tell(self, line: str, *, public: bool) -> None:
        (self.say if public else self.say_to_gm)(line)

    def alert(self, line: str) -> None:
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
        lines, public, marked = len(self.lines), len(self.public), len(self.marked)
        yield
        del self.lines[lines:], self.public[public:], self.marked[marked:]

    def highlight(self, subject: str, deed: str, words: str = "", *, vague: bool = False) -> None:
        """Have the recap tell "SUBJECT DEED: WORDS". The subject or the words may be empty."""
        self.highlights.append(Highlight(subject=subject, deed=deed, words=words, vague=vague))
