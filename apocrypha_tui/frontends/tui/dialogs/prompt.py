"""The `:` prompt, with completion, a line of usage and history."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.actions import SkipAction
from textual.binding import Binding

from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.frontends.tui.dialogs.bar import DialogBar
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.drawing.figures import at_most, key_hints
from apocrypha_tui.frontends.tui.drawing.rows import Row, Run, badge, text, wrap

_MOST_OFFERED = 40


class Completing(NamedTuple):
    """Tab has put one of several words in, and another tab goes on to the next."""

    head: str
    options: Sequence[str]
    place: int
    tail: str

    @property
    def before_cursor(self) -> str:
        return f"{self.head}{self.options[self.place]} "


class CommandBar(DialogBar):
    BINDINGS = [
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
        Binding("up,ctrl+p", "recall(1)"),
        Binding("down,ctrl+n", "recall(-1)"),
        Binding("backspace", "close_if_empty", priority=True),
    ]
    field: LineField
    _controller: Controller

    def __init__(self) -> None:
        super().__init__()
        self.field = LineField()
        self._begun = self._draft = ""
        self._lines_back = 0
        self._completing: Completing | None = None

    @property
    def holds_draft(self) -> bool:
        return self.field.value.strip() not in ("", self._begun.strip())

    def begin(self, controller: Controller, begun: str) -> None:
        self._controller, self._begun = controller, begun
        self._lines_back, self._completing = 0, None
        self.field.reset(begun)
        self.open(":")

    def on_mount(self) -> None:
        self.watch(self.field, "selection", self._edited, init=False)

    def on_input_changed(self, event: LineField.Changed) -> None:
        event.stop()
        self._edited()

    def _edited(self) -> None:
        if self.is_open:
            self.redraw()

    def on_input_submitted(self, event: LineField.Submitted) -> None:
        event.stop()
        # It closes even on a refusal, so that keys typed ahead mean what they were meant to.
        self.close()
        self.app.perform(lambda: self._controller.send_line(event.value.strip()))

    def action_close_if_empty(self) -> None:
        if self.field.value:
            raise SkipAction
        self.close()

    def action_recall(self, step: int) -> None:
        history = self._controller.history
        if not self._lines_back:
            self._draft = self.field.value
        self._lines_back = max(0, min(self._lines_back + step, len(history)))
        self.field.set_text(history[-self._lines_back] if self._lines_back else self._draft)

    def _around_cursor(self) -> tuple[str, str]:
        at = self.field.cursor_position
        return self.field.value[:at], self.field.value[at:]

    def _still_completing(self) -> Completing | None:
        """Any edit, or move of the cursor, ends it."""
        last = self._completing
        if last and self._around_cursor() != (last.before_cursor, last.tail):
            self._completing = None
        return self._completing

    def action_complete(self, step: int) -> None:
        if last := self._still_completing():
            head, options, place, tail = last._replace(place=last.place + step)
        else:
            before, tail = self._around_cursor()
            head, options = self._controller.completions(before)
            place = min(step, 0)
        if not options:
            return
        chosen = Completing(head, options, place % len(options), tail.lstrip())
        self._completing = None
        self.field.set_text(chosen.before_cursor + chosen.tail, len(chosen.before_cursor))
        if len(options) > 1:
            self._completing = chosen
        self.redraw()

    def hint_rows(self, width: int) -> Sequence[Row]:
        rows: list[Row] = []
        if usage := self._controller.usage(self.field.value):
            rows += at_most(wrap(text(f" {usage}", "dim"), width, 3), 3, width)
        if not self.field.value:
            rows.append(key_hints(("↑", "history"), ("esc", "close")))
        if offered := self._offered():
            rows.append((Run(" tab ", "title"), *offered))
        return rows

    def _offered(self) -> Row:
        if completing := self._still_completing():
            options, chosen = completing.options, completing.place
        else:
            options, chosen = self._controller.completions(self._around_cursor()[0])[1], -1
        first = max(chosen - 2, 0)
        row: Row = ()
        for place, option in enumerate(options[first : first + _MOST_OFFERED], first):
            row += badge(text(option), "title") if place == chosen else text(option)
            row += text("  ")
        return row
