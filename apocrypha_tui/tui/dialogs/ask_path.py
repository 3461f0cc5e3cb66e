"""A question whose answer is a file or a folder, which Tab completes."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import one_line, some
from apocrypha_tui.tui.dialogs.ask import Ask


def _path(typed: str) -> Path:
    """A terminal quotes or escapes the path of a file that is dropped on it."""
    if typed.startswith(("'", '"')) or "\\ " in typed:
        with suppress(ValueError):
            (typed,) = shlex.split(typed)
    return Path(os.path.expanduser(typed))  # noqa: PTH111  (pathlib's fails on an unknown user)


class AskPath(Ask):
    def __init__(self, question: str, answer: Callable[[Path], object], value: str = "") -> None:
        def take(typed: str) -> None:
            if not typed:
                raise Refusal("Type a path: tab completes it, and a dot is this folder.")
            answer(_path(typed))

        super().__init__(question, take, value)

    def opened(self) -> None:
        with suppress(OSError):
            self.desk.say(f"Tab completes a path, from {one_line(str(Path.cwd()))}", "dim")

    def key(self, key: str) -> None:
        if key == "tab":
            self._complete()
        else:
            super().key(key)

    def _complete(self) -> None:
        folder, slash, begun = self.editor.value.rpartition("/")
        names: list[str] = []
        with suppress(OSError):
            names = sorted(
                one_line(path.name) + "/" * path.is_dir()
                for path in _path(folder + slash).iterdir()
                if path.name.startswith(begun) and (begun or not path.name.startswith("."))
            )
        if not names:
            raise Refusal("No file or folder begins like that.")
        self.editor.set(folder + slash + os.path.commonprefix(names))  # noqa: RUF071
        if names[1:]:
            self.desk.say(some(names, "or"))
