"""Paths as people type them, or drop them on a terminal."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line

_QUOTES = ("'", '"')


def typed_path(typed: str, *, windows: bool = sys.platform == "win32") -> str:
    """Without the quotes or escapes that a terminal adds, and with `~` resolved."""
    if windows:
        # A backslash is a separator there, and escapes nothing.
        if typed.startswith(_QUOTES):
            typed = typed[1:].removesuffix(typed[0])
    elif typed.startswith(_QUOTES) or "\\ " in typed:
        with suppress(ValueError):
            (typed,) = shlex.split(typed)
    return os.path.expanduser(typed)  # noqa: PTH111  (pathlib's fails on an unknown user)


def complete_path(typed: str) -> tuple[str, list[str]]:
    """The path as far as it is certain, and the names that it could go on to."""
    split = max(typed.rfind("/"), typed.rfind(os.sep)) + 1
    folder, begun = typed[:split], typed[split:]
    names: list[str] = []
    with suppress(OSError):
        names = sorted(
            one_line(path.name) + ("/" if path.is_dir() else "")
            for path in Path(typed_path(folder)).iterdir()
            if path.name.startswith(begun) and (begun or not path.name.startswith("."))
        )
    if not names:
        raise Refusal("No file or folder begins like that.")
    return folder + os.path.commonprefix(names), names  # noqa: RUF071
