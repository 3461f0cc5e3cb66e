"""The rules of editing that one-line and many-line text fields share."""

import re
import unicodedata
from os.path import commonprefix

from textual import events
from textual.binding import Binding, BindingType

from apocrypha_tui.core.text import TEXT_LIMIT

# A little over the limit, so that a command's own words fit beside the longest text.
FIELD_LIMIT = TEXT_LIMIT + 1_000
TOO_LONG = f"A text holds at most {TEXT_LIMIT:,} characters: shorten it."
_MOST_UNDO_STEPS = 200
_WORD_BEFORE = re.compile(r"\S{0,200}\s{0,200}\Z")
_WORD_AFTER = re.compile(r"\s*\S*")

EDITING_KEYS: list[BindingType] = [
    Binding("ctrl+b", "cursor_left"),
    Binding("ctrl+f", "cursor_right"),
    Binding("ctrl+left,alt+left,alt+b", "word(-1)"),
    Binding("ctrl+right,alt+right,alt+f", "word(1)"),
    Binding("ctrl+shift+left,alt+shift+left", "word(-1, True)"),
    Binding("ctrl+shift+right,alt+shift+right", "word(1, True)"),
    Binding("ctrl+w,alt+backspace,ctrl+backspace", "delete_word(-1)"),
    Binding("alt+d,alt+delete,ctrl+delete", "delete_word(1)"),
    Binding("ctrl+z,super+z,ctrl+underscore", "undo"),
    Binding("ctrl+y,super+y", "redo"),
]
"""The keys of macOS and readline, where Textual's fields lack them or differ."""


def word_edge(text: str, at: int, direction: int) -> int:
    """The start of the word before `at`, or the end of the one after it. Spaces part words."""
    if direction < 0:
        before = _WORD_BEFORE.search(text, max(at - 400, 0), at)
        return before.start() if before else at
    after = _WORD_AFTER.match(text, at)
    return after.end() if after else at


def typed_text(event: events.Key) -> str:
    """What a key types. Textual drops some of it, such as the joiner within an emoji."""
    if event.character and unicodedata.category(event.character[0]) != "Cc":
        return event.character
    return ""


def end_of_change(before: str, after: str) -> int:
    """Where the part of `after` that differs from `before` ends."""
    start = len(commonprefix([before, after]))  # noqa: RUF071
    same_end = commonprefix([before[start:][::-1], after[start:][::-1]])  # noqa: RUF071
    return len(after) - len(same_end)


class UndoHistory:
    """The earlier and later values of a field. A word that is typed is one step."""

    def __init__(self, value: str) -> None:
        self._earlier: list[str] = []
        self._later: list[str] = []
        self._value = value
        self._within_word = False

    def record(self, value: str, typed: str = "") -> None:
        """`typed` is the character that made the change, if one did."""
        if value == self._value:
            return
        if not (typed and self._within_word):
            self._earlier = [*self._earlier[-_MOST_UNDO_STEPS:], self._value]
        self._value, self._later = value, []
        self._within_word = bool(typed.strip())

    def undo(self) -> str:
        return self._move(self._earlier, self._later)

    def redo(self) -> str:
        return self._move(self._later, self._earlier)

    def _move(self, source: list[str], target: list[str]) -> str:
        if source:
            target.append(self._value)
            self._value = source.pop()
        self._within_word = False
        return self._value
