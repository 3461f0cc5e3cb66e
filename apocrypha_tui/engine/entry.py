"""One accepted command, as the log and the save keep it."""

from typing import Any, Literal

from pydantic import AwareDatetime, Field

from apocrypha_tui.engine.changes import Change
from apocrypha_tui.engine.model import Model
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.engine.text import Line, Text, one_line


class Entry(Model):
    n: int
    at: AwareDatetime
    kind: Line
    by: Line = ""
    """The player's seat that acted. Empty for the GM."""
    lines: tuple[Line, ...] = Field(min_length=1)
    """The GM's receipt: a headline, then every change."""
    text: Text = ""
    """What was typed after ` -- `."""
    players: Literal["same"] | tuple[Line, ...] = ()
    """The receipt that players may read. Unless it is given, they see nothing."""
    who: tuple[int, ...] = ()
    flow: Literal["closes", "opens", "aside"] = "closes"
    """What this does to the open roll."""
    amends: int | None = None
    undoes: int | None = None
    redoes: int | None = None
    highlights: tuple[Line, ...] = ()
    """Public sentences for the recap."""
    strained: tuple[Line, ...] = ()
    """What took stress or was wounded, for the retrospective."""
    changes: tuple[Change, ...] = ()
    tally: dict[Line, int] | None = None
    roll: Roll | None = None

    @property
    def public_lines(self) -> tuple[str, ...]:
        return self.lines if self.players == "same" else self.players

    @property
    def line(self) -> str:
        """The whole receipt on one line."""
        line = " · ".join(self.lines) + (f" (by {self.by})" if self.by else "")
        return f"{line} — {one_line(self.text)}" if self.text else line

    def stored(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)
