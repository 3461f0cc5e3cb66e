"""The dialogs that are open on one phone, and what each `Step` does to them."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import assert_never

from apocrypha_tui.application.dialogs import (
    BackToTable,
    CommandLine,
    Copy,
    EditFile,
    Form,
    Menu,
    Page,
    Question,
    Step,
)
from apocrypha_tui.engine.model import Json
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.frontends.web.open_dialogs import OpenDialog, opened

STALE = "That has changed since you saw it. Look, then try again."


class DialogStack:
    def __init__(self, send_line: Callable[[str], Step], copy: Callable[[Copy], None]) -> None:
        self._send_line, self._copy = send_line, copy
        self._open: list[OpenDialog] = []
        self._ids = count(1)

    @property
    def top(self) -> OpenDialog | None:
        return self._open[-1] if self._open else None

    def clear(self) -> None:
        self._open.clear()

    def follow(self, step: Step, path: tuple[str, ...] = ()) -> None:
        """`path` is the way that led to this step, if taking it again would do no more."""
        match step:
            case None:
                pass
            case Menu() | Question() | Form() | Page():
                dialog = opened(step)
                dialog.id, dialog.path = next(self._ids), path
                self._open.append(dialog)
            case CommandLine():
                self.follow(Question("A table command", self._send_line, step.begun), path)
            case BackToTable():
                self.clear()
                self.follow(step.then, path)
            case Copy():
                self._copy(step)
            case EditFile():
                raise Refusal("That can only be done on the GM's machine.")
            case _:
                assert_never(step)

    def choose(self, wanted: int, place: int) -> None:
        dialog = self._on_top(wanted)
        if place >= len(dialog.choices):
            raise Refusal(STALE)
        choice = dialog.choices[place]
        if choice.why_not:
            raise Refusal(choice.why_not)
        if choice.closes or not dialog.stays:
            self._open.pop()
        self.follow(choice.run(), dialog.path and (*dialog.path, choice.label))

    def fill(self, wanted: int, values: Mapping[int, str]) -> None:
        if (dialog := self.top) and dialog.id == wanted:
            dialog.fill(values)

    def submit(self, wanted: int, values: Mapping[int, str]) -> None:
        """A dialog that is refused stays open, with what was typed."""
        dialog = self._on_top(wanted)
        dialog.fill(values)
        step = dialog.submit()
        self._open.pop()
        self.follow(step)

    def close(self, wanted: int) -> None:
        if (dialog := self.top) and dialog.id == wanted:
            self._open.pop()

    def parts(self) -> Json:
        """The dialog on top, as it stands. One that can no longer be drawn closes, and refuses."""
        if (dialog := self.top) is None:
            return {}
        try:
            self._refresh(dialog)
            layout = dialog.layout()
        except Refusal:
            self._open.pop()
            raise
        where = {"id": dialog.id, "path": dialog.path, "nested": len(self._open) > 1}
        return {"dialog": layout | where, "review": dialog.review()}

    def _refresh(self, dialog: OpenDialog) -> None:
        """A tap that is on its way must not land on a choice that has taken another's place."""
        before = [(c.label, c.price, c.command) for c in dialog.choices]
        dialog.refresh()
        if before != [(c.label, c.price, c.command) for c in dialog.choices]:
            dialog.id = next(self._ids)

    def _on_top(self, wanted: int) -> OpenDialog:
        if (dialog := self.top) is None or dialog.id != wanted:
            raise Refusal(STALE)
        return dialog
