"""What is on screen when no campaign is open."""

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.lock import InUse
from apocrypha_tui.tui import cells
from apocrypha_tui.tui.cells import Row, hints, paragraphs, text
from apocrypha_tui.tui.dialogs.menu import Item, LiveMenu
from apocrypha_tui.tui.lobby import Lobby
from apocrypha_tui.tui.screens.campaigns import campaign_items, take_over_question

_HEAD: list[Row] = [
    (("◆", "hope"), ("  A P O C R Y P H A  ", "title"), ("◆", "fear")),
    text("a table companion for the game master", "told"),
    (),
]
_PROMISE = text("Every action is saved as it happens, and u undoes it.", "dim")


class Welcome(LiveMenu):
    covers = True

    def __init__(self, lobby: Lobby, folder: Folder | None, trouble: Refusal | None) -> None:
        """`trouble` is why `folder` would not open."""
        super().__init__("Welcome", self._choices)
        self._lobby, self._folder, self._trouble = lobby, folder, trouble

    def _choices(self) -> list[Item]:
        quit_ = Item("Quit", lambda: self.desk.host.leave(), key="q")
        return [*campaign_items(self.desk, self._lobby), quit_]

    def opened(self) -> None:
        if self._folder and isinstance(self._trouble, InUse):
            self.desk.open(take_over_question(self.desk, self._lobby, self._folder))

    def key(self, key: str) -> None:
        if key != "escape":
            super().key("q" if key == "ctrl+c" else key)

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        wide = min(width, 64)
        trouble = [*paragraphs(str(self._trouble), wide, "bad"), ()] if self._trouble else []
        head = [*(_HEAD if height >= 14 else []), *trouble]
        self.refill()
        box = cells.boxed(self.title, self.rows(wide - 4, max(height - len(head) - 4, 2)), wide)
        rows = [*head, *box, (), _PROMISE] if self.desk.top is self else []
        margin: list[Row] = [()] * ((height - len(rows)) // 2)
        return margin + [text(" " * ((width - cells.size(row)) // 2)) + row for row in rows]

    def footer(self, width: int) -> Row:
        return hints(("↑↓", "move"), ("⏎", "choose"), ("q", "quit"))
