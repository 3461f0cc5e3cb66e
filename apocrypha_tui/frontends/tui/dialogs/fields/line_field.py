"""The one-line text field that every screen uses."""

from collections.abc import Callable

from textual import events, getters
from textual.actions import SkipAction
from textual.binding import Binding
from textual.widgets import Input
from textual.widgets.input import Selection

from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.fields.editing import (
    EDITING_KEYS,
    FIELD_LIMIT,
    TOO_LONG,
    UndoHistory,
    end_of_change,
    typed_text,
    word_edge,
)
from apocrypha_tui.ui.fields import Completion


class LineField(Input):
    """An `Input` with a shell's word keys, undo, and a cursor that sends nothing while idle."""

    app = getters.app(BaseApp)
    BINDINGS = [*EDITING_KEYS, Binding("ctrl+j", "submit")]

    def __init__(self, value: str = "") -> None:
        value = one_line(value)
        self._history = UndoHistory(value)
        self._typing = ""
        self.when_changed: Callable[[str], None] = lambda _: None
        """Called at once. `Input.Changed` comes only after the field is drawn, a frame later."""
        super().__init__(select_on_focus=False)
        self.set_reactive(Input.cursor_blink, False)
        self.value = value
        self.typing_replaces = False
        """The value is only an offer: if the next key types something, that takes its place."""

    def reset(self, value: str = "") -> None:
        """Start afresh, with nothing to undo."""
        self._history = UndoHistory(one_line(value))
        self.set_text(value)

    def set_text(self, value: str, cursor: int | None = None) -> None:
        """Replace all of the text, as one step of undo. By default the cursor goes to the end."""
        self.value = one_line(value)
        self.cursor_position = len(self.value) if cursor is None else cursor

    def watch_value(self, value: str) -> None:
        self._history.record(value, self._typing)
        self.when_changed(value)

    def replace(self, text: str, start: int, end: int) -> None:
        """All that is typed or pasted comes through here. Several lines are joined by spaces."""
        text = one_line(text[: 2 * FIELD_LIMIT].rstrip("\r\n"))
        if text and len(self.value) - abs(end - start) + len(text) > FIELD_LIMIT:
            self.app.say(TOO_LONG, "bad")
        else:
            super().replace(text, start, end)

    def on_key(self, event: events.Key) -> None:
        replaces, self.typing_replaces = self.typing_replaces, False
        if typed := typed_text(event):
            event.stop().prevent_default()
            start, end = (0, len(self.value)) if replaces else self.selection
            self._typing = typed
            self.replace(typed, start, end)
            self._typing = ""

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        self.typing_replaces = False
        self.replace(event.text, *self.selection)

    def action_word(self, direction: int, select: bool = False) -> None:
        edge = word_edge(self.value, self.cursor_position, direction)
        self.selection = Selection(self.selection.start if select else edge, edge)

    def action_delete_word(self, direction: int) -> None:
        if self.selection.is_empty:
            self.action_word(direction, select=True)
        self.delete_selection()

    def action_undo(self) -> None:
        self._restore(self._history.undo())

    def action_redo(self) -> None:
        self._restore(self._history.redo())

    def _restore(self, value: str) -> None:
        if value != self.value:
            self.set_text(value, end_of_change(self.value, value))

    def action_copy(self) -> None:
        if self.selection.is_empty:
            raise SkipAction
        self.app.copy(self.selected_text, "The selection")
        self.cursor_position = self.selection.end


class LinkField(LineField):
    """With no link begun, tab goes to the next field as ever."""

    BINDINGS = [Binding("tab", "complete")]

    def __init__(self, value: str, links: Callable[[str], Completion | None]) -> None:
        super().__init__(value)
        self._links = links

    def _completion(self) -> Completion | None:
        return self._links(self.value[: self.cursor_position])

    def on_input_changed(self) -> None:
        if self.has_focus and (completion := self._completion()):
            first, *others = completion.names
            rest = f" Type on for {', '.join(others)}" if others else ""
            self.app.say(shorten(f"Tab links to {first}.{rest}", self.app.size.width - 2))

    def action_complete(self) -> None:
        if not (completion := self._completion()):
            raise SkipAction
        at = self.cursor_position
        end = at + 2 if self.value.startswith("]]", at) else at
        self.replace(f"{completion.names[0]}]]", at - len(completion.begun), end)
