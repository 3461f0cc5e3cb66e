"""The two sides of a file in which git has left its conflict markers."""

import re

_START = rb"(?m)^<{7}(?: .*)?\r?$"
_CONFLICT = (
    rb"(?ms)^<{7}[^\n]*\n(?P<first>.*?)(?:^\|{7}[^\n]*\n.*?)?"
    rb"^={7}\r?\n(?P<second>.*?)^>{7}[^\n]*\n?"
)
SIDES = ("first", "second")


def marker_line(data: bytes) -> int | None:
    """The line of the first marker, if there is one."""
    start = re.search(_START, data) if b"<<<<<<<" in data else None
    return data.count(b"\n", 0, start.start()) + 1 if start else None


def sides_of(data: bytes) -> list[bytes]:
    """The file as each side had it, or else the file alone."""
    if marker_line(data) is None or not re.search(_CONFLICT, data):
        return [data]
    return [_side(data, side) for side in SIDES]


def _side(data: bytes, side: str) -> bytes:
    return re.sub(_CONFLICT, lambda conflict: conflict[side], data)
