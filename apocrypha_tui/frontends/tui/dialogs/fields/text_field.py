"""The text field of several lines that every screen uses."""

from textual import events, getters
from textual.actions import SkipAction
from textual.binding import Binding
from textual.message import Message
from textual.widgets import TextArea

from apocrypha_tui.core.text import clean
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.dialogs.fields.editing import (
    EDITING_KEYS,
    FIELD_LIMIT,
    TOO_LONG,
    typed_text,
    word_edge,
)


class TextField(TextArea):
    """A `TextArea` with the keys of `LineField`. Up and down, at its edges, are left to others."""

    app = getters.app(BaseApp)
    BINDINGS = [*EDITING_KEYS, Binding("ctrl+n,shift+enter,alt+enter", "new_line")]

    LIMIT, TOO_LONG = FIELD_LIMIT, TOO_LONG

    class Submitted(Message):
        """Enter was pressed in a field that it ends."""

    def __init__(self, value: str = "", *, enter_submits: bool = False) -> None:
        super().__init__(clean(value), highlight_cursor_line=False)
        self.set_reactive(TextArea.cursor_blink, False)
        self.set_reactive(TextArea.match_cursor_bracket, False)
        self._enter_submits = enter_submits

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def reset(self, value: str = "") -> None:
        """Start afresh, with nothing to undo."""
        self.load_text(clean(value))
        self.move_cursor(self.document.end)

    def put(self, text: str) -> None:
        """All that is typed or pasted comes through here, to take the place of the selection."""
        text = clean(text[: 2 * self.LIMIT])
        if len(self.text) - len(self.selected_text) + len(text) > self.LIMIT:
            self.app.say(self.TOO_LONG, "bad")
        else:
            self.replace(text, *self.selection, maintain_selection_offset=False)

    def on_key(self, event: events.Key) -> None:
        is_enter = event.key in ("enter", "ctrl+j")
        typed = "\n" if is_enter else typed_text(event)
        if not typed:
            return
        event.stop().prevent_default()
        if is_enter and self._enter_submits:
            self.post_message(self.Submitted())
        else:
            self.put(typed)

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        self.put(event.text)

    def action_paste(self) -> None:
        self.put(self.app.clipboard)

    def action_new_line(self) -> None:
        self.put("\n")

    def action_word(self, direction: int, select: bool = False) -> None:
        text = self.text
        at = len(self.get_text_range((0, 0), self.cursor_location))
        lines = text[: word_edge(text, at, direction)].split("\n")
        self.move_cursor((len(lines) - 1, len(lines[-1])), select=select)

    def action_delete_word(self, direction: int) -> None:
        if self.selection.is_empty:
            self.action_word(direction, select=True)
        self.delete(*self.selection, maintain_selection_offset=False)

    def action_cursor_up(self, select: bool = False) -> None:
        if not select and self.navigator.is_first_wrapped_line(self.cursor_location):
            raise SkipAction
        super().action_cursor_up(select)

    def action_cursor_down(self, select: bool = False) -> None:
        if not select and self.navigator.is_last_wrapped_line(self.cursor_location):
            raise SkipAction
        super().action_cursor_down(select)

    def action_copy(self) -> None:
        if self.selection.is_empty:
            raise SkipAction
        self.app.copy(self.selected_text, "The selection")
        self.move_cursor(self.cursor_location)
