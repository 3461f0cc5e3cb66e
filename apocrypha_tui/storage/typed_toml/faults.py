"""What is wrong in a typed file, in plain words."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import ErrorDetails

from apocrypha_tui.core.refusal import Place, Refusal
from apocrypha_tui.core.text import counted, one_line, shorten

MOST_FAULTS = 200
"""A file with more than these is hardly the kind of file that it was taken for."""
NOT_A_NUMBER = "this should be a whole number"
_CAUSES = {
    "missing": "this is missing. Add it",
    "extra_forbidden": "there is no such key",
    "tuple_type": "this should be a list, in [square brackets]",
    "list_type": "this should be a list, in [square brackets]",
    "model_type": "this should be a table of fields",
    "dict_type": "this should be a table of fields",
    "string_type": "this should be text, in quotes",
    "int_type": NOT_A_NUMBER,
    "int_parsing": NOT_A_NUMBER,
    "int_from_float": NOT_A_NUMBER,
    "finite_number": NOT_A_NUMBER,
    "bool_type": "this should be true or false",
    "bool_parsing": "this should be true or false",
    "greater_than_equal": "this should be at least {ge:,}",
    "less_than_equal": "this should be at most {le:,}",
    "too_long": "there can be at most {max_length:,} of these",
    "too_short": "there must be at least {min_length:,} of these",
    "literal_error": "this should be {expected}",
}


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


def spelt(place: Place) -> str:
    """`tracks.oxygen.max`, or `keywords 2, name`."""
    words = ""
    for before, step in zip((None, *place), place, strict=False):
        if isinstance(step, int):
            words += f" {step + 1}"
        else:
            words += f"{', ' if isinstance(before, int) else '.'}{shorten(step)}"
    return words.lstrip(". ")


def sentence(place: Place, cause: str) -> str:
    said = f"{spelt(place)}: {cause}" if place else cause
    return one_line(said if said.endswith((".", "?")) else f"{said}.")


def cause_of(error: ErrorDetails) -> str:
    if words := _CAUSES.get(error["type"]):
        return words.format_map(error.get("ctx", {})).replace("'", '"')
    return error["msg"].removeprefix("Value error, ").replace("Input", "it")
