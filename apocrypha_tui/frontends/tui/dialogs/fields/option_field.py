"""The field of a form that is a choice among a few words."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.message import Message

from apocrypha_tui.frontends.tui.drawing.figures import tab
from apocrypha_tui.frontends.tui.drawing.rows import (
    Row,
    Run,
    shortened,
    text,
    width_of,
)
from apocrypha_tui.frontends.tui.widgets.rows_widget import RowsWidget


class Options(NamedTuple):
    words: Sequence[str]
    chosen: str


class OptionField(RowsWidget, can_focus=True):
    """An option is chosen by the arrows, by space, by typing its first letters or by a click."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("right,space", "step(1)"),
        Binding("left", "step(-1)"),
    ]

    class Chosen(Message):
        def __init__(self, option: str) -> None:
            super().__init__()
            self.option = option

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._typed = ""

    def show(self, options: Options) -> None:
        self._options = options
        self.redraw()

    def on_focus(self) -> None:
        self.call_next(self.redraw)

    def on_blur(self) -> None:
        self._typed = ""
        self.call_next(self.redraw)

    def build_rows(self, width: int, height: int) -> Sequence[Row]:
        words, chosen = self._options
        if not self.has_focus:
            return [text(chosen)]
        every = tuple(run for word in words for run in tab(word, word, chosen=word == chosen))
        if width_of(every) <= width:
            return [every]
        one = shortened(text(chosen, bold=True), width - 4)
        return [(Run("◂ ", "title"), *one, Run(" ▸", "title"))]

    def on_key(self, event: events.Key) -> None:
        typed, self._typed = self._typed, ""
        if not (event.character and event.is_printable) or event.key == "space":
            return
        event.stop()
        letter = event.character.lower()
        for begun in (typed + letter, letter):
            for word in self._options.words:
                if word.lower().startswith((begun, f"+{begun}")):
                    self._typed = begun
                    self.post_message(self.Chosen(word))
                    return

    def action_step(self, step: int) -> None:
        words, chosen = self._options
        place = words.index(chosen) + step if chosen in words else 0
        self.post_message(self.Chosen(words[place % len(words)]))

    def on_rows_widget_clicked(self, event: RowsWidget.Clicked) -> None:
        event.stop()
        self.post_message(self.Chosen(str(event.target)))
