"""Parsing a typed file, and saying in plain words where it is not TOML."""

import re
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import rtoml

from apocrypha_tui.files import Toml
from apocrypha_tui.storage.sessions.git_markers import marker_line
from apocrypha_tui.storage.typed_toml.faults import FileFault

_MOST_RETRIES = 20
_KEY_IN_QUOTES = 'a key with spaces, accents or signs needs quotes, as in "Jump fuel"'
_CURLY = 'quotes must be straight ones, as in "text"'
_OPEN_QUOTE = 'a " is missing. For several lines, use """'
_NO_COMMA = "a comma or a closing bracket is missing here, or on the line above"
_SHARED_LINE = "each key = value needs a line of its own"
_STRAIGHT = str.maketrans(dict.fromkeys("“”„«»", '"'))
_SPACED_KEY = r"""("[^"]*"|'[^']*'|#.*)|(?<![^\s{,.\[])(\w+(?: +\w+)+)(?=\s*[=.\]])"""
"""The second group. The first passes over texts and comments."""
_LONGEST_MENDED = 500
_HINTS: Sequence[tuple[str, str, str]] = (
    # The start of the parser's message, what the line has, and the cause.
    ("duplicate key", "", "this is given twice. Keep one"),
    ("", r"^\s*```", "this line is Markdown's code fence. Delete it, and the one at the end"),
    ("", r"=[^\"']*[“”‘’„«]", _CURLY),
    ("", r"=\s*(#.*)?$", "the value after = is missing"),
    ("", r"(?i)=\s*(true|false|yes|no)\s*(#.*)?$", "write true or false, in lower case"),
    ("", r"=\s*[-+]?\d+([,' ]\d+)+\s*(#.*)?$", "write a number in digits alone, as in 1000"),
    ('invalid basic string, expected `"`', "", _OPEN_QUOTE),
    ("missing escaped value", "", r"write a backslash as \\"),
    ("missing comma", "", _NO_COMMA),
    ("unexpected key or value", r"=.*\w\s*=", _SHARED_LINE),
    ("missing assignment", r"[{,]\s*\w+( +\w+)+\s*=", _KEY_IN_QUOTES),
    ("missing assignment", r"[{,]\s*\w+\s*:", "write = in place of the colon"),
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
    """Valid TOML. A line that was not is mended, or else left empty."""
    values: Toml
    faults: list[FileFault]
    is_read: bool = True
    """False if it has a fault past which nothing can be known."""


def plain_text(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str) -> Parsed:
    """A faulty line is mended or passed over where it can be, so that later faults are found."""
    text, faults = plain_text(text), list[FileFault]()
    if number := marker_line(text.encode()):
        fault = FileFault(number, (), "git has left conflict markers. Keep one side.")
        return Parsed("", {}, [fault], is_read=False)
    lacks_keys = False
    for _ in range(_MOST_RETRIES):
        try:
            values = rtoml.loads(text)
        except ValueError as error:
            message, _, where = str(error).partition(" at line ")
        else:
            if lacks_keys:
                break
            return Parsed(text, values, sorted(faults, key=attrgetter("line")))
        lines = text.split("\n")
        number = min(int(where.split()[0]), len(lines)) if where else 0
        line = lines[number - 1] if number else ""
        if "\xa0" in line:
            # Lines copied from a web page bring no-break spaces, which nobody can see in an error.
            text = text.replace("\xa0", " ")
            continue
        cause = _cause(message, line)
        faults.append(FileFault(number, (), f"this is not valid TOML: {cause}."))
        # Without the keys of such a line, their table would be blamed for lacking them.
        lacks_keys |= cause == _SHARED_LINE
        if mended := _mended(lines, number, cause):
            lines = mended
        elif _stands_alone(message, line):
            lines[number - 1] = ""
        else:
            break
        text = "\n".join(lines)
    return Parsed("", {}, sorted(faults, key=attrgetter("line")), is_read=False)


def _mended(lines: list[str], number: int, cause: str) -> list[str]:
    """The lines as they were surely meant. Empty if there is no telling."""
    if not number or len(line := lines[number - 1]) > _LONGEST_MENDED:
        return []
    place, meant = number - 1, line
    if cause == _CURLY:
        meant = line.translate(_STRAIGHT)
    elif cause == _KEY_IN_QUOTES:
        meant = re.sub(_SPACED_KEY, lambda found: found[1] or f'"{found[2]}"', line)
    elif cause == _OPEN_QUOTE and re.fullmatch(r'[^"=]+=\s*"[^"]*', line):
        # A text that runs on to the next line is not ended here.
        following = next(filter(str.strip, lines[number:]), "#")
        if re.match(r"\s*(\[|#|[\w.]+\s*=)", following):
            meant = f'{line}"'
    elif cause == _NO_COMMA and place and line.lstrip().startswith("{"):
        place -= 1
        meant = re.sub(r"\}\s*$", "},", lines[place])
    return [] if meant == lines[place] else [*lines[:place], meant, *lines[place + 1 :]]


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
