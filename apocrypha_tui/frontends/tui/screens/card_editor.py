"""Writing a card, with completion after `[[`. Leaving saves, and a dropped line loses nothing."""

from collections.abc import Callable
from contextlib import suppress

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from apocrypha_tui.core.model import CardId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.card import CARD_SIZE_LIMIT
from apocrypha_tui.features.notebook.menus.editing import OpenEdit
from apocrypha_tui.frontends.tui.dialogs.base import DialogScreen
from apocrypha_tui.frontends.tui.dialogs.fields.text_field import TextField
from apocrypha_tui.frontends.tui.drawing.figures import key_hints
from apocrypha_tui.frontends.tui.drawing.rows import Row, Run, badge, text
from apocrypha_tui.frontends.tui.widgets.bars import TitleBar
from apocrypha_tui.frontends.tui.widgets.rows_widget import Lines
from apocrypha_tui.ui.fields import Completion

_KEEP_AFTER = 1.0
"""Seconds from a change until it would outlive even a kill."""
_KEYS = key_hints(
    ("esc", "save and close"), ("[[", "link"), ("ctrl+z", "undo"), ("ctrl+r", "revert")
)
_INDENT = "    "


class CardField(TextField):
    LIMIT = CARD_SIZE_LIMIT
    TOO_LONG = "A card holds at most 1 MB: move a part to another."


class CardEditorScreen(DialogScreen):
    AUTO_FOCUS = "CardField"
    CSS_PATH = "../styles/notebook.tcss"
    BINDINGS = [
        Binding("ctrl+s", "save"),
        Binding("ctrl+r", "revert"),
        Binding("tab", "indent"),
        Binding("tab,enter,ctrl+j", "complete", priority=True),
        Binding("down", "offer(1)", priority=True),
        Binding("up", "offer(-1)", priority=True),
    ]

    def __init__(self, edit: OpenEdit, saved: Callable[[CardId], object]) -> None:
        """`saved` is told which card holds the text: after a conflict, that is a new one."""
        super().__init__()
        self._edit, self._saved = edit, saved
        self._field = CardField()
        # Not through `reset`, which would turn the file's tabs into spaces.
        self._field.load_text(edit.text)
        self._foot = Lines([_KEYS])
        self._completion: Completion | None = None
        self._offered = 0
        self._keeper: Timer | None = None
        self._refused_at: int | None = None

    def compose(self) -> ComposeResult:
        yield TitleBar((f"Editing {self._edit.name}", "players get only the part headed ## Known"))
        yield from (self._field, self._foot)

    def on_mount(self) -> None:
        if self._edit.resumed:
            self.app.say(
                "This is the edit that was not saved. ctrl+r goes back to the card.", "mixed"
            )

    def on_unmount(self) -> None:
        if self.is_open:
            with suppress(Refusal):
                self._edit.keep(self._field.text)

    def _keep(self) -> None:
        self._keeper = None
        if self.is_open:
            self.app.perform(lambda: self._edit.keep(self._field.text))

    @on(TextField.Changed)
    def _typed(self) -> None:
        self._keeper = self._keeper or self.set_timer(_KEEP_AFTER, self._keep)
        self._offer(self._edit.completion(self._around_cursor()[0]))

    @on(TextField.SelectionChanged)
    def _moved(self) -> None:
        if self._completion:
            self._offer(self._edit.completion(self._around_cursor()[0]))

    def _around_cursor(self) -> tuple[str, str]:
        row, column = self._field.cursor_location
        line = self._field.document.get_line(row)
        return line[:column], line[column:]

    def _offer(self, completion: Completion | None, offered: int = 0) -> None:
        self._completion, self._offered = completion, offered
        row: Row = (Run(" tab ", "title"),) if completion else _KEYS
        first = max(offered - 1, 0)
        for place, name in enumerate(completion.names[first:] if completion else (), first):
            row += badge(text(f" {name} "), "title") if place == offered else text(f" {name} ")
        self._foot.show([row])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("complete", "offer") or self._completion is not None

    def action_offer(self, step: int) -> None:
        if completion := self._completion:
            self._offer(completion, (self._offered + step) % len(completion.names))

    def action_complete(self) -> None:
        if completion := self._completion:
            row, column = self._field.cursor_location
            closed = self._around_cursor()[1].startswith("]]")
            start, end = (row, column - len(completion.begun)), (row, column + (2 if closed else 0))
            link = f"{completion.names[self._offered]}]]"
            self._offer(None)
            self._field.replace(link, start, end, maintain_selection_offset=False)

    def action_indent(self) -> None:
        self._field.put(_INDENT)

    def action_revert(self) -> None:
        self._field.history.checkpoint()
        self._field.replace(self._edit.saved_text, (0, 0), self._field.document.end)
        self._field.history.checkpoint()
        self.app.say("The card is as it was. ctrl+z brings your edit back.")

    def action_cancel(self) -> None:
        if self._completion:
            self._offer(None)
        elif self._refused_at == self.app.keys_pressed - 1:
            self.close()
        else:
            self.action_save()

    def action_save(self) -> None:
        try:
            self._edit.save(self._field.text)
        except Refusal as refusal:
            self._refused_at = self.app.keys_pressed
            fate = "keeps the edit for later" if self._edit.is_kept else "throws the edit away"
            self.app.say(f"{refusal} Escape now {fate}.", "bad")
        else:
            self.close()
            self._saved(self._edit.card)
