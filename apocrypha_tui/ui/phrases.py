"""Text with emphasis, for any front end to draw. None of it is ever parsed as markup."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.tones import Tone
from apocrypha_tui.ui.action_names import ActionName


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    tone: Tone = "plain"
    bold: bool = False
    italic: bool = False
    """For someone's own words: stakes, narration, a description."""
    action: ActionName | None = None
    """What a click on it does."""


class Hint(NamedTuple):
    """Points at an action: a key and this label in a terminal, a button elsewhere.

    It is left out for someone who does not have that action.
    """

    action: ActionName
    label: str


Phrase = tuple[Span | Hint, ...]
SEPARATOR = Span(" · ", "dim")
"""Stands between the items of a list, which is where a long one is best broken."""


def phrase(text: str, tone: Tone = "plain", *, bold: bool = False, italic: bool = False) -> Phrase:
    """A phrase of one span, or an empty one if there is no text."""
    return (Span(text, tone, bold, italic),) if text else ()


def joined(parts: Iterable[Phrase], between: Span = SEPARATOR) -> Phrase:
    """The parts that are not empty, as one phrase."""
    return tuple(piece for part in parts if part for piece in (between, *part))[1:]


def plain_text(pieces: Phrase) -> str:
    """A phrase's words, without its styles and hints."""
    return "".join(piece.text for piece in pieces if isinstance(piece, Span))


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a certainty that it is not."""
    value = float(chance)
    return f"{round(value * 100) if value in (0, 1) else min(max(round(value * 100), 1), 99)}%"


class NotYet(Refusal):
    """A refusal whose remedy is another action. A terminal says "CAUSE: KEY LABEL."."""

    def __init__(self, cause: str, remedy: Hint) -> None:
        super().__init__(f"{cause}.")
        self.obstacle = cause
        self.remedy = remedy
