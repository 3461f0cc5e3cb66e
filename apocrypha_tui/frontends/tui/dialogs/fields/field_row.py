"""One row of a form: a field's label, and the widget in which it is answered."""

from textual import events, on
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from apocrypha_tui.core.text import one_line
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField, LinkField
from apocrypha_tui.frontends.tui.dialogs.fields.option_field import OptionField, Options
from apocrypha_tui.frontends.tui.dialogs.fields.text_field import TextField
from apocrypha_tui.frontends.tui.drawing.rows import fit, text
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.fields import Field
from apocrypha_tui.ui.form_state import FormState


class FieldRow(Widget):
    """Keeps the form's state up to date with what is typed or chosen in it."""

    class Changed(Message):
        pass

    class Clicked(Message):
        def __init__(self, field: Field) -> None:
            super().__init__()
            self.field = field

    def __init__(self, state: FormState, field: Field) -> None:
        super().__init__()
        self.field = field
        self._state = state
        self._label = Lines([()])
        self.editor: OptionField | TextField | LineField
        if field.options:
            self.editor = OptionField(self._options())
        elif field.multiline:
            self.editor = TextField(state.value(field))
        else:
            line = state.value(field)
            self.editor = LinkField(line, field.links) if field.links else LineField(line)

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.editor

    def _options(self) -> Options:
        return Options(self._state.options(self.field), self._state.value(self.field))

    def redraw(self, *, current: bool, label_width: int, most_height: int) -> None:
        label = text(f" {self.field.label}", "dim")
        if current:
            label = text(f"▸{self.field.label}", "title")
        self._label.styles.width = label_width
        self._label.show([fit(label, label_width - 1)])
        match self.editor:
            case OptionField():
                self.editor.show(self._options())
            case LineField():
                self.editor.placeholder = one_line(self._state.placeholder(self.field))
            case TextField():
                self.editor.styles.max_height = most_height if current else 1

    def enter(self) -> None:
        """Take the focus. A number that is offered is replaced by typing, not added to."""
        if isinstance(self.editor, LineField):
            self.editor.typing_replaces = self.editor.value.lstrip("+-").isdecimal()
        self.screen.set_focus(self.editor, scroll_visible=False)

    def _set(self, value: str) -> None:
        if value != self._state.value(self.field):
            self._state.set(self.field, value)
            self.post_message(self.Changed())

    @on(LineField.Changed)
    def line_changed(self, event: LineField.Changed) -> None:
        event.stop()
        # A field tells of its first value too, which may have lost its line breaks.
        if event.value != one_line(self._state.value(self.field)):
            self._set(event.value)

    @on(TextField.Changed)
    def text_changed(self, event: TextField.Changed) -> None:
        event.stop()
        self._set(event.text_area.text)

    @on(OptionField.Chosen)
    def option_chosen(self, event: OptionField.Chosen) -> None:
        event.stop()
        self._set(event.option)

    def on_descendant_blur(self) -> None:
        """A long answer shows its beginning while another is being typed."""
        self.editor.scroll_to(0, 0, animate=False, force=True)

    def on_descendant_focus(self) -> None:
        if isinstance(self.editor, TextField):
            self.call_after_refresh(self.editor.scroll_cursor_visible)
        elif isinstance(self.editor, LineField):
            self.editor.mutate_reactive(LineField.selection)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.post_message(self.Clicked(self.field))
