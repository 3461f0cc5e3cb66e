"""Bringing an imported text's changes into a card that the GM has edited too."""

from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple


class _Change(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]


def _changes(base: list[str], edited: list[str]) -> set[_Change]:
    steps = SequenceMatcher(None, base, edited).get_opcodes()
    return {_Change(a, b, tuple(edited[c:d])) for how, a, b, c, d in steps if how != "equal"}


def merged(base: str, mine: str, theirs: str) -> str | None:
    """Both sides' changes to `base`, or None if they change the same line."""
    lines = base.split("\n")
    changes = sorted(_changes(lines, mine.split("\n")) | _changes(lines, theirs.split("\n")))
    if any(later.start < first.end for first, later in pairwise(changes)):
        return None
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "\n".join(lines)


def with_the_rest(text: str, heading: str, other: str, base: str) -> str:
    """`text`, and under `heading` each line of `other` that is in neither `text` nor `base`."""
    had = {*text.split("\n"), *base.split("\n")}
    # A heading among them could start a second `Known`.
    rest = [line.lstrip("# ") for line in other.split("\n") if line.strip() and line not in had]
    return "\n\n".join((text.rstrip("\n"), f"## {heading}", *rest)) + "\n" if rest else text
