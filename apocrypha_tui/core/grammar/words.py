"""Splitting a typed line into its words and its free text."""

import re
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import TEXT_LIMIT, Text, clean

LINE_LIMIT = 10 * TEXT_LIMIT
WORD_LIMIT = 2_000
TOKEN = re.compile(r'["“”„](?P<quoted>[^"“”„]*)(?P<close>["“”„])?|(?P<bare>[^\s"“”„]+)')
FOR_EVERYONE = ("all", "everyone")
"""These are never short for a name, even in a command that takes only one."""
# Word processors turn two hyphens into a dash.
TEXT_MARKS = ("--", "—", "–")
# They also turn the minus of `dice 1d6 - 1` into one.
_SUBTRACTED = re.compile(r"(?i)\s*(\d*[dw])?\d+(\s*[-+]|\s+[–—]\s|\s+secret\b|\s*$)")


class Word(NamedTuple):
    """One word of a command. A quoted word is never read as one of the grammar's own."""

    text: Text
    quoted: bool = False


class TypedLine(NamedTuple):
    """A line that has been split up, but not yet read as any command."""

    words: tuple[Word, ...]
    text: str = ""
    """What follows ` -- `."""


def quoted(text: str) -> Word:
    return Word(text, quoted=True)


def quote(name: str) -> str:
    """A name as it is typed. One that has quotes in it is given by its longest stretch without."""
    part = max(re.split('["“”„]', name), key=len).strip()
    bare = re.fullmatch(r"\w[\w'’]*", name) and name.casefold() not in FOR_EVERYONE
    return part if bare else f'"{part}"'


def _typed_line(words: list[Word], text: str = "") -> TypedLine:
    if len(words) > WORD_LIMIT:
        raise Refusal(f"A command holds at most {WORD_LIMIT:,} words: put long text after ' -- '.")
    for typed in (text, *(word.text for word in words)):
        require_short(typed)
    return TypedLine(tuple(Word(word.text.strip(), word.quoted) for word in words), text)


def require_short(text: str) -> str:
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"A text holds at most {TEXT_LIMIT:,} characters: shorten it.")
    return text


def is_blank(line: str) -> bool:
    """Whether a script skips this line."""
    return clean(line).strip()[:1] in ("", "#")


def split_line(line: str) -> TypedLine:
    if len(line) > LINE_LIMIT:
        raise Refusal(f"A text holds at most {TEXT_LIMIT:,} characters: shorten this line.")
    line = clean(line)
    words: list[Word] = []
    for token in TOKEN.finditer(line):
        of_dice = token["bare"] != "--" and words and words[0].text.casefold() == "dice"
        if token["bare"] in TEXT_MARKS and not (of_dice and _SUBTRACTED.match(line, token.end())):
            return _typed_line(words, line[token.end() :].strip())
        if token["bare"] is None and token["close"] is None:
            raise Refusal("A double quote is never closed: close it, or put text after ' -- '.")
        words.append(Word(token["bare"]) if token["bare"] else quoted(token["quoted"]))
    return _typed_line(words)
