"""Users' text: made harmless to a terminal once, on the way in."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import BeforeValidator

from apocrypha_tui.safe_text import clean as clean
from apocrypha_tui.safe_text import one_line as one_line

NAME_LIMIT = 200
TEXT_LIMIT = 20_000

_ACCENTS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """The form used for searching: no case, no accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def identity(name: str) -> str:
    """The form in which two names are the same name: case and spacing do not count."""
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def as_id(name: str) -> str:
    """The id of something with that name, and the form of a file's keys: `jump_fuel`."""
    return "_".join(re.sub(r"[._-]", " ", identity(one_line(name))).split())


def amount_of(number: int, name: str) -> str:
    """ "12,500 Credits", "1 Oil", or "1 × Candles": a user's name is never put in the singular."""
    is_plural = name.endswith("s") and not name.endswith(("ss", "us"))
    return f"1 × {name}" if number == 1 and is_plural else f"{number:,} {name}"


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def listing(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = [*items] or ["none"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def some(names: Sequence[str], last: str = "and") -> str:
    """`listing`, kept to a length that a message can hold."""
    shown = [shorten(name) for name in names[:20]]
    return listing([*shown, f"{len(names) - 20} more"] if names[20:] else shown, last)


def capital(words: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the others alone."""
    return words[:1].upper() + words[1:]


def with_article(noun: str) -> str:
    """ "an enemy", or "a skill"."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or f'{noun}s'}"


def as_name(value: object) -> object:
    if not isinstance(value, str):
        return value
    name = " ".join(clean(value).split())
    if not name:
        raise ValueError("a name cannot be empty")
    if len(name) > NAME_LIMIT:
        raise ValueError(f"a name holds at most {NAME_LIMIT} characters")
    return name


def _as_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    if len(value) > TEXT_LIMIT:
        raise ValueError(f"a text holds at most {TEXT_LIMIT:,} characters")
    return clean(value).strip()


def _as_line(value: object) -> object:
    return one_line(value) if isinstance(value, str) else value


Name = Annotated[str, BeforeValidator(as_name)]
Text = Annotated[str, BeforeValidator(_as_text)]
Line = Annotated[str, BeforeValidator(_as_line)]
