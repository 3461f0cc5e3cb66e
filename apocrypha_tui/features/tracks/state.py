"""Clocks."""

from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.ids import PartId
from apocrypha_tui.core.model import Count, Model
from apocrypha_tui.core.table import BaseTable, Part
from apocrypha_tui.core.text import Line


class Clock(Part):
    segments: Annotated[int, Field(ge=1, le=99)]
    filled: Count = 0
    hidden: bool = False


class WithheldClock(Model):
    """A clock that was renamed or removed while hidden. Its entries up to that one stay secret."""

    clock: PartId
    name: Line
    session: int
    n: int


class TracksTable(BaseTable):
    clocks: tuple[Clock, ...] = ()
    withheld: tuple[WithheldClock, ...] = ()
