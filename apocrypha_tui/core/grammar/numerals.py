"""Digits and signs as any keyboard or word processor gives them."""

import re
import unicodedata

DASHES = "‐‑‒–—―"
"""Each is a minus before a number, and punctuation elsewhere."""
_SIGNS = {
    **dict.fromkeys(DASHES + "−˗⁃﹘﹣➖ー", "-"),
    **dict.fromkeys("﹢➕", "+"),
    "⁄": "/",
    "、": ",",
}
_FULL_WIDTH = range(0xFF01, 0xFF5F)
# Direction marks and joiners, which nobody can see in a number that was pasted.
_INVISIBLE = "[\u061c\u200b-\u200f\u2060\ufe0f]"


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if ord(character) in _FULL_WIDTH or unicodedata.category(character) == "Zs":
        return unicodedata.normalize("NFKC", character)
    return _SIGNS.get(character, character)


def plain_numerals(text: str) -> str:
    """With ASCII digits, signs and brackets.

    Each character keeps its place, so a match in the result can be cut from `text` as typed.
    """
    return text if text.isascii() else "".join(map(_plain, text))


def plain_number(typed: str) -> str:
    """`plain_numerals`, for text that holds no prose."""
    return plain_numerals(re.sub(_INVISIBLE, "", typed))


def is_punctuation(text: str, place: int) -> bool:
    """Whether a dash there joins or parts words, as in `1914–18` or `Smuggler – 2`."""
    before, after = text[:place][-1:], text[place + 1 : place + 2]
    return text[place] in DASHES + "ー" and before != "(" and (before.isalnum() or after.isspace())


def integer(typed: str) -> int:
    """`int`, for a number as it was typed."""
    return int(plain_number(typed))
