"""A `Question`: one line, a path that tab completes, or a note of several lines."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from textual import on
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, some
from apocrypha_tui.frontends.tui.dialogs.bar import DialogBar
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.dialogs.fields.text_field import TextField
from apocrypha_tui.frontends.tui.drawing.figures import key_hints
from apocrypha_tui.frontends.tui.drawing.rows import Row
from apocrypha_tui.ui.dialogs import Question, Step

_QUOTES = ("'", '"')


class QuestionBar(DialogBar):
    """If the answer is refused, the question stays open with what was typed."""

    field: LineField | TextField
    question: Question

    @property
    def typed(self) -> str:
        return (self.field.value if isinstance(self.field, LineField) else self.field.text).strip()

    @property
    def holds_draft(self) -> bool:
        return self.typed not in ("", self.question.value.strip())

    def ask(self, question: Question) -> None:
        self.question = question
        self.field.reset(question.value)
        self.open(f" {one_line(question.prompt)} ")

    def answer(self) -> Step:
        return self.question.answer(self.typed)

    @on(LineField.Submitted)
    @on(TextField.Submitted)
    def submit(self, event: Message) -> None:
        event.stop()
        self.close()
        if not self.app.perform(self.answer) and self.is_attached:
            self.open(f" {one_line(self.question.prompt)} ")

    @on(LineField.Changed)
    @on(TextField.Changed)
    def keep_from_screen(self, event: Message) -> None:
        """The screen may have a field of its own, such as a search."""
        event.stop()
        if self.is_open and self.question.typing:
            self.question.typing(self.typed)


class LineBar(QuestionBar):
    field: LineField

    def __init__(self) -> None:
        super().__init__()
        self.field = LineField()


class PathBar(LineBar):
    BINDINGS = [Binding("tab", "complete")]

    def ask(self, question: Question) -> None:
        super().ask(question)
        with suppress(OSError):
            self.app.say(f"Tab completes a path, from {one_line(str(Path.cwd()))}", "dim")

    def answer(self) -> Step:
        if not self.typed:
            raise Refusal("Type a path: tab completes it, and a dot is this folder.")
        return self.question.answer(typed_path(self.typed))

    def action_complete(self) -> None:
        self.app.perform(self._complete)

    def _complete(self) -> None:
        completed, names = complete_path(self.field.value)
        self.field.set_text(completed)
        if len(names) > 1:
            self.app.say(some(names, "or"))


class TextBar(QuestionBar):
    """It grows with its text."""

    def __init__(self) -> None:
        super().__init__()
        self.field = TextField(enter_submits=True)

    @property
    def typing_rows(self) -> int:
        return max(self.field.outer_size.height, 1)

    def hint_rows(self, width: int) -> Sequence[Row]:
        return [key_hints(("⏎", "done"), ("ctrl+n", "new line"), ("esc", "cancel"))]


_BARS: dict[str, type[QuestionBar]] = {"line": LineBar, "path": PathBar, "text": TextBar}


def ask(screen: Widget, question: Question) -> None:
    _BARS[question.kind].of(screen).ask(question)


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
