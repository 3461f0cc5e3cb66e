"""What the log and the statistics share: they read older sessions a little at a time."""

from abc import ABC, abstractmethod
from collections.abc import Generator

from apocrypha_tui.core.text import listing
from apocrypha_tui.features.table.state import Journal
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.ui.dialogs import Page, Paragraph
from apocrypha_tui.ui.phrases import phrase

_MOST_NAMED = 4


def in_prose(label: str) -> str:
    """An outcome's label, out of its capitals."""
    return label.title().replace(" With ", " with ")


class SessionReader(ABC):
    """A front end calls `step` while it is `busy`, and attends to its user between the calls."""

    def __init__(self, campaign: GmCampaign) -> None:
        self.campaign = campaign
        self.folder = campaign.folder
        self.bus = campaign.bus
        self.sessions = self.folder.sessions()
        self._gaps = self.folder.gaps()
        self.skipped: dict[int, str] = {}
        """Why each session that cannot be read is left out."""
        self._journal_under_way: tuple[int, Generator[None, None, Journal]] | None = None

    @property
    @abstractmethod
    def busy(self) -> bool: ...

    @abstractmethod
    def step(self) -> None:
        """Do a little of what is left to do."""

    @abstractmethod
    def catch_up(self) -> None:
        """Take in the open session as it is now."""

    def close(self) -> None:
        """Let go of all that was read."""
        self._journal_under_way = None

    def read_some_of(self, session: int) -> Journal | None:
        """One step of reading a session in full. The last gives it, or raises `Refusal`."""
        under_way, self._journal_under_way = self._journal_under_way, None
        if under_way is None or under_way[0] != session:
            under_way = session, self.campaign.journal_steps(session)
        try:
            next(under_way[1])
        except StopIteration as end:
            journal: Journal = end.value
            return journal
        self._journal_under_way = under_way
        return None

    @property
    def warning(self) -> str:
        """Names the sessions that were skipped, if any were."""
        numbers = [str(number) for number in sorted(self.skipped)]
        if not numbers:
            return self._missing
        if len(numbers) == 1:
            which = f"Session {numbers[0]}"
        elif len(numbers) <= _MOST_NAMED:
            which = f"Sessions {listing(numbers)}"
        else:
            which = f"{len(numbers)} sessions"
        return f"Skipped: {which} cannot be read. {self._missing}".strip()

    @property
    def _missing(self) -> str:
        if not (count := sum(map(len, self._gaps))):
            return ""
        if count == 1:
            return f"The file of session {self._gaps[0][0]} is missing."
        return f"The files of {count} sessions are missing."

    def why_skipped(self) -> Page | None:
        reasons = self.skipped | {gap[0]: self.folder.why_missing(gap) for gap in self._gaps}
        blocks = [
            block
            for _, reason in sorted(reasons.items())
            for block in (Paragraph(phrase(reason)), Paragraph())
        ]
        return Page("Skipped sessions", lambda _: blocks) if blocks else None
