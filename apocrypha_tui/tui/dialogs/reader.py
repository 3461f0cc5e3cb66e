"""A full screen of text that scrolls, and may be searched."""

from collections.abc import Callable, Sequence

from apocrypha_tui.tui.cells import Row, hints, spread, text
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.editor import Editor
from apocrypha_tui.tui.dialogs.menu import Item

MEASURE = 110
"""Longer lines than this are tiring to read."""


def title_bar(title: str, right: str, width: int) -> Row:
    return spread(text(f" {title}", "title bar"), text(f" {right} ", "dim bar"), width, "bar")


def scroll_step(key: str, page: int) -> int:
    far = 10**9
    return {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -far, "end": far}.get(
        key, 0
    )


class Reader(Layer):
    covers = True

    def __init__(
        self,
        title: str,
        content: Callable[[int, str], Sequence[Row]],
        actions: Sequence[Item] = (),
        *,
        search: bool = False,
    ) -> None:
        """`content` gives the rows for a width and a search text."""
        self.title, self._content, self._actions = title, content, actions
        self.query = Editor() if search else None
        self.top = 0
        self._page = 10

    def key(self, key: str) -> None:
        action = next((item for item in self._actions if item.key == key), None)
        if action:
            action.run()
        elif step := scroll_step(key, self._page):
            self.top += step
        elif key == "escape":
            self.close()
        elif self.query:
            self.top *= not self.query.key(key)
        elif key in ("q", "enter", ":"):
            self.close()
            if key == ":":
                self.desk.top.key(key)
        else:
            self.top += {"j": 1, "k": -1, " ": self._page}.get(key, 0)

    def paste(self, words: str) -> None:
        if self.query:
            self.query.insert(words)

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        measure = min(width - 2, MEASURE)
        margin = text(" " * ((width - measure) // 2))
        rows = self._content(measure, self.query.value if self.query else "")
        search = (*margin, ("Search ", "key"), *self.query.line(measure - 7)) if self.query else ()
        self._page = room = max(height - 2, 1)
        self.top = max(0, min(self.top, len(rows) - room))
        end = min(self.top + room, len(rows))
        place = f"{self.top + 1}-{end} of {len(rows)}" if len(rows) > room else ""
        return [
            title_bar(self.title, place, width),
            search,
            *(margin + r for r in rows[self.top : end]),
        ]

    def footer(self, width: int) -> Row:
        own = (("⏎" if item.key == "enter" else item.key, item.label) for item in self._actions)
        typing = [("type", "to search")] if self.query else []
        return hints(*typing, *own, ("↑↓", "scroll"), ("esc", "back"))
