"""Dropping the characters by which users' text could drive a terminal."""

import re

_LINE_BREAK = "\r\n?|[\u2028\u2029\x85]"
# Control characters, bidi overrides, byte order marks and surrogates.
_UNSAFE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
# Text copied from a terminal has these, and what was left of one would hide a heading or a label.
_COLOUR_CODE = "\x1b\\[[0-9;]*m"


def clean(text: str) -> str:
    """Drop whatever could drive a terminal. Line breaks stay."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, "", re.sub(_LINE_BREAK, "\n", text).replace("\t", " "))


def one_line(text: str) -> str:
    """`clean`, on a single line."""
    return text if text.isprintable() else clean(text).replace("\n", " ")


def tidy(text: str) -> str:
    """`clean`, for a file: tabs stay, and colour codes go whole."""
    return "\t".join(map(clean, re.sub(_COLOUR_CODE, "", text).split("\t")))
