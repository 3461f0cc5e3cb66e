"""Corrections to entries of earlier sessions."""

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Text


class Rewording(Model):
    """New words for an entry of an earlier session, whose file is never written to again."""

    session: int
    n: int
    was: Text = ""
    text: Text = ""
    """With none, the entry is retracted."""
    kept: bool = False
    """Its rule put the words on the table, so later entries may quote them."""


class HistoryTable(BaseTable):
    rewordings: tuple[Rewording, ...] = ()
