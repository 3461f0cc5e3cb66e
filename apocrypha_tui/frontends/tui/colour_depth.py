"""How many colours a terminal can show: 0 for NO_COLOR, 16, 256 or `ALL_COLOURS`."""

import os
import re
import sys
from collections.abc import Mapping

from apocrypha_tui.frontends.tui.line_filter import ALL_COLOURS

# ssh passes on TERM but not COLORTERM, and many modern terminals have a name that says nothing of
# colours. So it is the old ones that are listed.
_SIXTEEN = re.compile(
    r"(xterm|screen|tmux|linux|ansi|dumb|unknown|cygwin|putty|rxvt(-unicode)?|vt\d+|.*-(16)?color)?"
)


def colours_of(variables: Mapping[str, str]) -> int:
    """From what a terminal's environment says of it."""
    if variables.get("NO_COLOR"):
        return 0
    if variables.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return ALL_COLOURS
    return 16 if _SIXTEEN.fullmatch(variables.get("TERM", "")) else 256


def local_colours() -> int:
    """Of this process's own terminal."""
    if sys.platform == "win32":
        # Its consoles have all colours, and set no variable to say so.
        return colours_of({"COLORTERM": "truecolor", **os.environ})
    return colours_of(os.environ)
