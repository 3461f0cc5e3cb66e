"""Corrections to entries of earlier sessions."""

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Line, Text


class Kept(Model):
    """Where the opening table of a later session still holds an entry's text.

    With neither field, the text could not be followed there, and may be anywhere in any of them.
    """

    session: int | None = None
    path: Line = ""


class Rewording(Model):
    """New words for an entry of an earlier session, whose file is never written to again."""

    session: int
    n: int
    was: Text = ""
    text: Text = ""
    """With none, the entry is retracted."""
    kept: tuple[Kept, ...] = ()

    def kept_in(self, session: int) -> list[Kept]:
        later = session > self.session
        return [kept for kept in self.kept if later and kept.session in (None, session)]

    def concerns(self, session: int) -> bool:
        return session == self.session or bool(self.kept_in(session))

    def ends(self, value: str) -> bool:
        """Whether a value is the old text, perhaps after a label: "Retired Smuggler: TEXT"."""
        return bool(self.was) and (value == self.was or value.endswith(f": {self.was}"))

    def applied_to(self, value: str) -> str:
        return value.removesuffix(self.was) + self.text


class HistoryTable(BaseTable):
    rewordings: tuple[Rewording, ...] = ()
