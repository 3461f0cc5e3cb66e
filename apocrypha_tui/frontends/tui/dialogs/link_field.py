"""A line of a form in which tab finishes a `[[link` to a card."""

from collections.abc import Callable

from textual.actions import SkipAction
from textual.binding import Binding

from apocrypha_tui.core.text import shorten
from apocrypha_tui.frontends.tui.dialogs.line_field import LineField
from apocrypha_tui.ui.fields import Completion


class LinkField(LineField):
    """With no link begun, tab goes to the next field as ever."""

    BINDINGS = [Binding("tab", "complete", show=False)]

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
