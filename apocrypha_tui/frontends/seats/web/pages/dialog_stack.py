"""The dialogs that are open on one phone, and what each `Step` does to them."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import assert_never

from apocrypha_tui.application.seats.controller import SeatController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.seats.web.messages.to_page import DialogParts, DialogPlace, Review
from apocrypha_tui.frontends.seats.web.pages.dialogs import STALE, OpenDialog, opened
from apocrypha_tui.ui.dialogs import (
    BackToTable,
    CommandLine,
    Copy,
    EditFile,
    Form,
    Menu,
    Page,
    Question,
    Refreshed,
    Step,
)

_DEEPEST = 12


class DialogStack:
    def __init__(self, seat: SeatController, copy: Callable[[Copy], None]) -> None:
        self._seat, self._copy = seat, copy
        self._open: list[OpenDialog] = []
        self._ids = count(1)

    @property
    def top(self) -> OpenDialog | None:
        return self._open[-1] if self._open else None

    def clear(self) -> None:
        self._open.clear()

    def drop_rolls(self) -> None:
        """A roll has been made, so the dialogs that were there to set it up have done their job."""
        self._open = [dialog for dialog in self._open if not dialog.ends_with_roll]

    def open(self, dialog: OpenDialog, path: tuple[str, ...] = ()) -> None:
        dialog.id, dialog.path = next(self._ids), path
        self._open = [*self._open[1 - _DEEPEST :], dialog]

    def run(self, act: Callable[[], Step], path: tuple[str, ...]) -> None:
        """What has changed the table is never taken again, so it leaves no path."""
        table = self._seat.table
        step = act()
        self.follow(step, path if self._seat.table is table else ())

    def follow(self, step: Step, path: tuple[str, ...] = ()) -> None:
        """`path` is the way that led to this step, if taking it again would do no more."""
        match step:
            case None:
                pass
            case Menu() | Question() | Form() | Page():
                self.open(opened(step), path)
            case CommandLine():
                self.follow(Question("A table command", self._seat.send_line, step.begun), path)
            case BackToTable():
                self.clear()
                self.follow(step.then, path)
            case Refreshed():
                # Taking the stale choice again would now act, so it is left off the path.
                self.follow(step.dialog, path[:1])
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
        self.run(choice.run, dialog.path and (*dialog.path, choice.label))

    def fill(self, wanted: int, values: Mapping[int, str]) -> None:
        if (dialog := self.top) and dialog.id == wanted:
            dialog.fill(values)

    def submit(self, wanted: int, values: Mapping[int, str]) -> None:
        """A dialog that is refused stays open, with what was typed."""
        dialog = self._on_top(wanted)
        dialog.fill(values)

        def send() -> Step:
            step = dialog.submit()
            if dialog.stays:
                # With a new id, the page empties its fields.
                dialog.id = next(self._ids)
            else:
                self._open.pop()
            return step

        self.run(send, dialog.path)

    def back(self, wanted: int, values: Mapping[int, str]) -> None:
        dialog = self._on_top(wanted)
        dialog.fill(values)
        step = dialog.back()
        self._open.pop()
        self.follow(step, dialog.path)

    def close(self, wanted: int) -> None:
        if (dialog := self.top) and dialog.id == wanted:
            self._open.pop().discard()

    def parts(self) -> DialogParts:
        """The dialog on top, as it stands. One that can no longer be drawn closes, and refuses."""
        if (dialog := self.top) is None:
            return {"dialog": None, "review": Review()}
        try:
            self._refresh(dialog)
            place = DialogPlace(id=dialog.id, path=dialog.path, nested=len(self._open) > 1)
            return {"dialog": dialog.layout(place), "review": dialog.review()}
        except Refusal:
            self._open.pop()
            raise

    def _refresh(self, dialog: OpenDialog) -> None:
        """A tap that is on its way must not land on a choice that has taken another's place."""
        before = dialog.terms()
        dialog.refresh()
        if before != dialog.terms():
            dialog.id = next(self._ids)

    def _on_top(self, wanted: int) -> OpenDialog:
        if (dialog := self.top) and dialog.id == wanted:
            # The table may have changed since the last update was sent.
            self._refresh(dialog)
        if dialog is None or dialog.id != wanted:
            raise Refusal(STALE)
        return dialog
