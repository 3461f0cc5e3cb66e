"""A one-line question in the footer, with the table still in view."""

from collections.abc import Callable

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.tui.cells import Row, fit, size, text
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.editor import Editor


class Ask(Layer):
    types_in_footer = True

    def __init__(self, question: str, answer: Callable[[str], object], value: str = "") -> None:
        """If `answer` refuses, the question stays open with what was typed."""
        self.question = question
        self.editor = Editor(value)
        self._answer = answer

    def footer(self, width: int) -> Row:
        label = text(f" {self.question} ", "key")
        label = fit(label, min(size(label), width * 2 // 3))
        return label + self.editor.line(width - size(label))

    def paste(self, words: str) -> None:
        self.editor.insert(words)

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key in ("enter", "ctrl+j"):
            self.close()
            try:
                self._answer(self.editor.value.strip())
            except Refusal:
                self.desk.open(self)
                raise
        else:
            self.editor.key(key)
