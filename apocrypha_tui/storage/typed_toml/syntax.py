"""Parsing a typed file, and saying in plain words where it is not TOML."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import rtoml

from apocrypha_tui.files import Toml
from apocrypha_tui.storage.sessions.git_markers import marker_line
from apocrypha_tui.storage.typed_toml.faults import FileFault

_MOST_RETRIES = 20
_KEY_IN_QUOTES = 'a key with spaces, accents or signs needs quotes, as in "Jump fuel"'
_HINTS: Sequence[tuple[str, str, str]] = (
    # The start of the parser's message, what the line has, and the cause.
    ("duplicate key", "", "this is given twice. Keep one"),
    ("", r"^\s*```", "this line is Markdown's code fence. Delete it, and the one at the end"),
    ("", r"=[^\"']*[“”‘’„«]", 'quotes must be straight ones, as in "text"'),
    ("", r"=\s*(#.*)?$", "the value after = is missing"),
    ("", r"(?i)=\s*(true|false|yes|no)\s*(#.*)?$", "write true or false, in lower case"),
    ("", r"=\s*[-+]?\d+([,' ]\d+)+\s*(#.*)?$", "write a number in digits alone, as in 1000"),
    ('invalid basic string, expected `"`', "", 'a " is missing. For several lines, use """'),
    ("missing escaped value", "", r"write a backslash as \\"),
    ("missing comma", "", "a comma or a closing bracket is missing here, or on the line above"),
    ("key with no value", r"^[^=]*:", "write = in place of the colon"),
    ("key with no value", "=", _KEY_IN_QUOTES),
    ("key with no value", "", "a line is key = value, a [heading] or a # comment"),
    ("unclosed table", r"\]", _KEY_IN_QUOTES),
    ("invalid unquoted key", "", _KEY_IN_QUOTES),
    ("string values must be quoted", "", 'text needs quotes, as in "text"'),
    ("", r"=\s*\w*[^\W\d][^\"']*$", 'text needs quotes, as in "text"'),
)


class Parsed(NamedTuple):
    text: str
    """Valid TOML. A line that was not is left empty."""
    values: Toml
    faults: list[FileFault]
    is_read: bool = True
    """False if it has a fault past which nothing can be known."""


def plain_text(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str) -> Parsed:
    """A faulty line that stands by itself is passed over, so that the later faults are found."""
    text, faults = plain_text(text), list[FileFault]()
    if number := marker_line(text.encode()):
        fault = FileFault(number, (), "git has left conflict markers. Keep one side.")
        return Parsed("", {}, [fault], is_read=False)
    for _ in range(_MOST_RETRIES):
        try:
            return Parsed(text, rtoml.loads(text), faults)
        except ValueError as error:
            message, _, where = str(error).partition(" at line ")
        lines = text.split("\n")
        number = min(int(where.split()[0]), len(lines)) if where else 0
        line = lines[number - 1] if number else ""
        if "\xa0" in line:
            # Lines copied from a web page bring no-break spaces, which nobody can see in an error.
            text = text.replace("\xa0", " ")
            continue
        faults.append(FileFault(number, (), f"this is not valid TOML: {_cause(message, line)}."))
        if not _stands_alone(message, line):
            break
        lines[number - 1] = ""
        text = "\n".join(lines)
    return Parsed("", {}, faults, is_read=False)


def _cause(message: str, line: str) -> str:
    hints = (
        cause
        for start, pattern, cause in _HINTS
        if message.startswith(start) and re.search(pattern, line[:200])
    )
    return next(hints, message)


def _stands_alone(message: str, line: str) -> bool:
    """Whether it is one whole `key = value`, whose fault does not come from the lines around it."""
    if message.startswith(("missing comma", "unclosed")) or line.count('"') % 2 or '"""' in line:
        return False
    is_closed = line.count("[") == line.count("]") and line.count("{") == line.count("}")
    return is_closed and "'''" not in line and re.match(r"[^\[{=:]+[=:]", line) is not None
