"""What is wrong in a typed file, in plain words."""

from collections.abc import Iterable
from typing import NamedTuple

from apocrypha_tui.core.refusal import Place, Refusal, spelt
from apocrypha_tui.core.text import counted, one_line

MOST_FAULTS = 200
"""A file with more than these is hardly the kind of file that it was taken for."""


class FileFault(NamedTuple):
    line: int
    """0 if the fault is on no one line."""
    place: Place
    cause: str
    """Whole sentences, which name the place."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else self.cause

    def in_file(self, source: object) -> str:
        return one_line(f"{source}{', ' if self.line else ': '}{self}")


class FaultyFile(Refusal):
    """All the faults of one file. As one sentence, it tells the first few."""

    def __init__(self, source: object, faults: Iterable[FileFault]) -> None:
        self.source = source
        self.faults = first, *others = [*faults]
        told = [first.in_file(source), *(f"Also, {fault}" for fault in others[:2])]
        if others[2:]:
            told.append(f"It has {counted(len(others) - 2, 'more fault')}.")
        super().__init__(" ".join(told))
        self.lines = [fault.in_file(source) for fault in self.faults]


def sentence(place: Place, cause: str) -> str:
    said = f"{spelt(place)}: {cause}" if place else cause
    return one_line(said if said.endswith((".", "?")) else f"{said}.")
