"""A command, and how a typed line becomes one."""

import re
from typing import NamedTuple

from pydantic import ValidationError

from apocrypha_tui.engine.model import Model
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import TEXT_LIMIT, Text, clean

LINE_LIMIT = 10 * TEXT_LIMIT
WORD_LIMIT = 2_000
TOKEN = re.compile(r'["“”„](?P<quoted>[^"“”„]*)(?P<close>["“”„])?|(?P<bare>[^\s"“”„]+)')
# Word processors turn two hyphens into a dash.
TEXT_MARKS = ("--", "—", "–")


class Word(NamedTuple):
    """One word of a command. A quoted word is never read as one of the grammar's own."""

    text: Text
    quoted: bool = False


class Command(Model):
    words: tuple[Word, ...]
    text: Text = ""

    def __str__(self) -> str:
        words = " ".join(quote(w.text) if w.quoted else w.text for w in self.words)
        return f"{words} -- {self.text}" if self.text else words


def quoted(text: str) -> Word:
    return Word(text, quoted=True)


def quote(name: str) -> str:
    """A name as it is typed. One that has quotes in it is given by its longest stretch without."""
    part = max(re.split('["“”„]', name), key=len).strip()
    return part if re.fullmatch(r"\w[\w'’]*", name) else f'"{part}"'


def command(*words: str | int | Word, text: str = "") -> Command:
    """Build a command without typing it. Plain strings are grammar; users' text is `quoted`."""
    if len(words) > WORD_LIMIT:
        raise Refusal(f"A command holds at most {WORD_LIMIT:,} words: put long text after ' -- '.")
    parts: list[Word] = []
    for word in words:
        parts += [word] if isinstance(word, Word) else map(Word, str(word).split())
    try:
        return Command(words=tuple(parts), text=text)
    except ValidationError:
        raise Refusal(f"A text holds at most {TEXT_LIMIT:,} characters: shorten it.") from None


def is_blank(line: str) -> bool:
    """Whether a script skips this line."""
    return clean(line).strip()[:1] in ("", "#")


def parse(line: str) -> Command:
    if len(line) > LINE_LIMIT:
        raise Refusal(f"A text holds at most {TEXT_LIMIT:,} characters: shorten this line.")
    line = clean(line)
    words: list[Word] = []
    for token in TOKEN.finditer(line):
        if token["bare"] in TEXT_MARKS:
            return command(*words, text=line[token.end() :].strip())
        if token["bare"] is None and token["close"] is None:
            raise Refusal("A double quote is never closed: close it, or put text after ' -- '.")
        words.append(Word(token["bare"]) if token["bare"] else quoted(token["quoted"]))
    return command(*words)
