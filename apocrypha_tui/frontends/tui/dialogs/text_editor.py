"""A `TextEdit`: the app's own editor for a typed file, with line numbers."""

from textual.app import ComposeResult
from textual.binding import Binding

from apocrypha_tui.core.text import capital
from apocrypha_tui.files import MB, TYPED_FILE_LIMIT
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.dialogs.fields.text_field import TextField
from apocrypha_tui.frontends.tui.drawing.figures import key_hints, paragraphs
from apocrypha_tui.frontends.tui.widgets.bars import TitleBar
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import LineFault, TextEdit

_BOM = "\ufeff"
_KEYS = key_hints(("ctrl+s", "save and close"), ("ctrl+z", "undo"), ("esc", "cancel"))
_ESCAPE_AGAIN = "Escape again throws away what you typed. ctrl+s keeps it."
_FAULT_ROWS = 4


class FileField(TextField):
    LIMIT = TYPED_FILE_LIMIT
    TOO_LONG = f"The file can hold at most {TYPED_FILE_LIMIT // MB} MB."


class TextEditorScreen(DialogScreen):
    """A text with a fault is not saved: the cursor goes to its line, and its cause is shown."""

    AUTO_FOCUS = "FileField"
    CSS_PATH = "../styles/text_editor.tcss"
    BINDINGS = [Binding("ctrl+s", "save"), Binding("tab", "indent")]

    def __init__(self, edit: TextEdit) -> None:
        super().__init__()
        self._edit = edit
        self._field = FileField()
        self._field.show_line_numbers = True
        # Not through `reset`, which would change the file's tabs and the ends of its lines.
        self._field.load_text(edit.text.removeprefix(_BOM))
        self._begun = self._field.text
        self._foot = Lines([_KEYS])
        self._warned_at: int | None = None

    @property
    def holds_draft(self) -> bool:
        return self._field.text != self._begun

    def compose(self) -> ComposeResult:
        yield from (TitleBar((f"Editing {self._edit.title}", "")), self._field, self._foot)

    def on_mount(self) -> None:
        self._show(self._edit.faults(self._edit.text))

    def _show(self, faults: list[LineFault]) -> None:
        line, cause = faults[0] if faults else LineFault(0, "")
        words = f"Line {line}: {cause}" if line else capital(cause)
        words += f" There are {len(faults)} mistakes in all." if faults[1:] else ""
        rows = paragraphs(words, self.app.size.width, "bad")[:_FAULT_ROWS] if faults else []
        self._foot.show([*rows, _KEYS])
        self._field.move_cursor((max(line - 1, 0), 0))
        self.call_after_refresh(self._field.scroll_cursor_visible, center=True)

    def action_indent(self) -> None:
        self._field.put("    ")

    def action_save(self) -> None:
        text = (_BOM if self._edit.text.startswith(_BOM) else "") + self._field.text
        if faults := self._edit.faults(text):
            self._show(faults)
        elif self.holds_draft:
            self.close_if_accepted(lambda: self._edit.save(text))
        else:
            self.close()

    def action_cancel(self) -> None:
        if self.holds_draft and self._warned_at != self.app.keys_pressed - 1:
            self._warned_at = self.app.keys_pressed
            self.app.say(_ESCAPE_AGAIN, "mixed")
        else:
            self.close()
