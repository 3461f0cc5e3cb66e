"""A `Form`: a column of fields, the current one's question, and what submitting would do."""

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget

from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.dialogs.fields.field_row import FieldRow
from apocrypha_tui.frontends.tui.dialogs.fields.line_field import LineField
from apocrypha_tui.frontends.tui.dialogs.parts import Frame, Margin
from apocrypha_tui.frontends.tui.drawing.figures import (
    divider,
    paragraphs,
    to_height,
)
from apocrypha_tui.frontends.tui.drawing.rows import Row
from apocrypha_tui.frontends.tui.keymap import ENTER
from apocrypha_tui.frontends.tui.widgets.bars import HintFooter
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.events import Listeners
from apocrypha_tui.ui.fields import Field
from apocrypha_tui.ui.form_state import FormState

_WIDEST = 92
_QUESTION_ROWS, _VERDICT_ROWS = 2, 3
_BORDER_AND_FOOTER_ROWS = 3
_ESCAPE_AGAIN = "Escape again throws away what you typed. ctrl+s keeps it."


def _rows_wanted(field: Field, width: int) -> int:
    """A field of several lines wants room for its first text, and for some more."""
    return len(paragraphs(field.value, width)) + 4 if field.multiline else 1


class FieldColumn(VerticalScroll, can_focus=False, inherit_bindings=False):
    """It scrolls to follow the current field, and leaves the arrows to the form."""


class FormScreen(DialogScreen):
    """Only the fields that show are mounted. If it is refused it stays open, as it was."""

    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("down,tab", "move(1)"),
        Binding("up,shift+tab", "move(-1)"),
        Binding(ENTER, "go_on"),
        Binding("ctrl+s", "submit"),
    ]

    def __init__(self, form: Form, table_events: Listeners | None = None) -> None:
        super().__init__(table_events)
        self.state = FormState(form)
        self.current = self.state.shown[0]
        self._rows = {field: FieldRow(self.state, field) for field in self.state.shown}
        self._column = FieldColumn(*self._rows.values())
        self._notes = Lines()
        self._frame = Frame(self._column, self._notes)
        self._margin = Margin(self._frame)
        self._footer = HintFooter()
        self._warned_at: int | None = None

    @property
    def holds_draft(self) -> bool:
        return self.state.changed

    def compose(self) -> ComposeResult:
        yield self._margin
        yield self._footer

    def on_mount(self) -> None:
        self.follow_table(self._redraw)
        self._redraw()
        self._rows[self.current].enter()

    def on_resize(self) -> None:
        self._redraw()

    def _shown(self) -> list[Field]:
        shown = set(self.state.shown)
        return [f for f in self.state.form.fields if f in shown or f is self.current]

    @on(FieldRow.Changed)
    async def _update_rows(self) -> None:
        """Mount the fields that have come to show, and remove those that no longer do."""
        shown = self._shown()
        if shown != [*self._rows]:
            with self.app.batch_update():
                await self._column.remove_children(
                    [row for field, row in self._rows.items() if field not in shown]
                )
                rows = {f: self._rows.get(f) or FieldRow(self.state, f) for f in shown}
                new = [row for field, row in rows.items() if field not in self._rows]
                self._rows = rows
                if self._column.is_attached:
                    await self._column.mount_all(new)
                order: list[Widget] = [*rows.values()]
                self._column.sort_children(key=order.index)
        self._redraw()

    def _redraw(self) -> None:
        if not self.is_open:
            return
        form, screen, shown = self.state.form, self.app.size, [*self._rows]
        width = min(screen.width, _WIDEST)
        self._frame.set_width(width)
        inner = max(width - Frame.BORDER_AND_PADDING, 1)
        notes = self._note_rows(inner)
        self._notes.show(notes)
        room = max(screen.height - _BORDER_AND_FOOTER_ROWS - len(notes), 1)
        label_width = min(
            max(cell_len(f.label) for f in form.only or form.fields) + 2, inner * 2 // 3
        )
        # It is held by its top, so that fields do not move as others appear.
        wanted = sum(_rows_wanted(field, inner - label_width) for field in shown)
        top = max(min(screen.height // 6, room - wanted), 0)
        self._margin.styles.margin = (top, 0, 0, 0)
        self._column.styles.max_height = room = room - top
        for field, row in self._rows.items():
            row.redraw(
                current=field is self.current,
                label_width=label_width,
                most_height=max(room - 2, 1) if len(shown) > 1 else room,
            )
        place = f"{shown.index(self.current) + 1}/{len(shown)}" if len(shown) > 1 else ""
        self._frame.set_titles(form.title, self.state.caption or place)
        self._footer.show(self._hints())

    def _note_rows(self, width: int) -> list[Row]:
        questions = {field.question for field in self.state.form.fields}
        height = min(max(len(paragraphs(each, width)) for each in questions), _QUESTION_ROWS)
        question = paragraphs(self.current.question, width, italic=True)
        rows = [divider(width), *to_height(question, height, width)]
        if verdict := self.state.verdict:
            said = paragraphs(verdict.text, width, verdict.tone)
            rows += to_height(said, _VERDICT_ROWS, width)
        return rows

    @property
    def _on_last_field(self) -> bool:
        shown = [*self._rows]
        return all(field.seldom for field in shown[shown.index(self.current) + 1 :])

    def _hints(self) -> list[tuple[str, str]]:
        enter = "done" if self._on_last_field else "next"
        if self.current.multiline:
            enter = "new line"
        choose = [("←→", "choose")] if self.current.options else []
        move = [("tab", "next field")] if len(self._rows) > 1 else []
        return [*choose, ("⏎", enter), *move, ("ctrl+s", "done"), ("esc", "cancel")]

    async def _go_to(self, field: Field) -> None:
        self.current = field
        self._rows[field].enter()
        await self._update_rows()
        self.call_after_refresh(self._scroll_to_current)

    def _scroll_to_current(self) -> None:
        self._column.scroll_to_widget(self._rows[self.current], animate=False, immediate=True)

    async def action_move(self, step: int) -> None:
        shown = [*self._rows]
        await self._go_to(shown[(shown.index(self.current) + step) % len(shown)])

    @on(LineField.Submitted)
    async def action_go_on(self) -> None:
        if self._on_last_field:
            await self.action_submit()
        else:
            await self.action_move(1)

    @on(FieldRow.Clicked)
    async def _row_clicked(self, event: FieldRow.Clicked) -> None:
        if event.field is not self.current and event.field in self._rows:
            await self._go_to(event.field)

    async def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """A click in a text field gives it the focus without a word to its row."""
        for field, row in self._rows.items():
            if row.editor is self.focused and field is not self.current:
                await self._go_to(field)
                return

    async def action_submit(self) -> None:
        self.close_if_accepted(self.state.submit)
        if (field := self.state.at_fault) and field in self._rows:
            await self._go_to(field)

    def action_cancel(self) -> None:
        if self.state.changed and self._warned_at != self.app.keys_pressed - 1:
            self._warned_at = self.app.keys_pressed
            self.app.say(_ESCAPE_AGAIN, "mixed")
        else:
            self.state.discard()
            self.close()
