"""A list of choices, each with a key of its own or found by typing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import fold
from apocrypha_tui.tui import cells
from apocrypha_tui.tui.cells import Row, hints, paragraphs, spread, text, tinted
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.editor import Editor

STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}


class Item(NamedTuple):
    label: str
    run: Callable[[], object]
    aside: str = ""
    """Shown at the right: a price, say."""
    key: str = ""
    """Without one, it gets the next free digit."""
    about: str = ""
    why_not: str = ""


class Menu(Layer):
    stays = False

    def __init__(
        self, title: str, items: Sequence[Item], caption: str = "", *, search: bool = False
    ) -> None:
        self.title, self.caption = title, caption
        self.query = Editor() if search else None
        self.fill(items)
        self.at = next((i for i, item in enumerate(items) if not item.why_not), 0)

    def fill(self, items: Sequence[Item]) -> None:
        taken = {item.key for item in items}
        digits = (d for d in ("" if self.query else "123456789") if d not in taken)
        self.items = [item._replace(key=item.key or next(digits, "")) for item in items]

    @property
    def shown(self) -> list[Item]:
        typed = fold(self.query.value).strip() if self.query else ""
        hits = [
            i for i in self.items if all(t in fold(f"{i.label} {i.aside}") for t in typed.split())
        ]
        return sorted(hits, key=lambda item: not fold(item.label).startswith(typed))

    def choose(self, item: Item) -> None:
        if item.why_not:
            raise Refusal(item.why_not)
        if not self.stays:
            self.close()
        item.run()

    def key(self, key: str) -> None:
        shown = self.shown
        keyed = None if self.query else next((item for item in shown if item.key == key), None)
        step = STEPS.get(key) or (0 if self.query else {"j": 1, "k": -1}.get(key, 0))
        if keyed:
            self.at = shown.index(keyed)
            self.choose(keyed)
        elif key == "escape":
            self.close()
        elif step and shown:
            self.at = (self.at + step) % len(shown)
        elif key == "enter" and shown:
            self.choose(shown[self.at])
        elif self.query and self.query.key(key):
            self.at = 0

    def paste(self, words: str) -> None:
        if self.query:
            self.query.insert(words)
            self.at = 0

    def click(self, token: str) -> None:
        kind, _, place = token.partition(":")
        if kind == "item" and int(place) < len(self.shown):
            self.choose(self.shown[int(place)])

    def _row(self, place: int, item: Item, width: int) -> Row:
        chosen, role = place == self.at, "dim" if item.why_not else ""
        key = () if self.query else ((f"{item.key:1} ", "dim" if item.why_not else "key"),)
        left = (("▸" if chosen else " ", "key"), *key, *text(item.label, role))
        aside = f" {item.aside}" + (" ×" if item.why_not else "")
        row = spread(left, text(aside, "dim"), width)
        return tinted(row, f"{'sel ' if chosen else ''}@item:{place}")

    def rows(self, width: int, height: int) -> list[Row]:
        shown = self.shown
        notes = [
            paragraphs(i.why_not or i.about, width, "dim")
            for i in self.items
            if i.why_not or i.about
        ]
        room = min(max(map(len, notes), default=0), max(height - len(self.items) - 1, height // 3))
        head = [(("/ ", "key"), *self.query.line(width - 2))] if self.query else []
        lines = min(max(len(self.items), 1), height - len(head) - room - bool(room))
        visible = cells.window(len(shown), self.at, lines)
        listed = [self._row(place, shown[place], width) for place in visible]
        rows = head + cells.block(listed or [text(" Nothing matches.", "dim")], width, lines)
        if room:
            item = shown[self.at] if shown else Item("", print)
            note = paragraphs(item.why_not or item.about, width, "mixed" if item.why_not else "dim")
            rows += [text("─" * width, "line"), *cells.block(note, width, room)]
        return rows

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        widest = max((len(item.label) + len(item.aside) for item in self.items), default=0)
        wide = min(max(widest + 12, len(self.title) + len(self.caption) + 10, 56), width, 96)
        rows = self.rows(wide - 4, min(height - 2, 28))
        listed = sum("@item:" in row[0][1] for row in rows if row)
        more = f"{self.at + 1}/{len(self.shown)}" if listed < len(self.shown) else ""
        return cells.centred(
            below,
            cells.boxed(self.title, rows, wide, " · ".join(filter(None, (self.caption, more)))),
            width,
        )

    def footer(self, width: int) -> Row:
        typing = [("type", "to search")] if self.query else []
        return hints(*typing, ("↑↓", "move"), ("⏎", "choose"), ("esc", "back"))


class LiveMenu(Menu):
    """A menu that stays open after a choice, and follows what the choice did."""

    stays = True

    def __init__(self, title: str, make: Callable[[], Sequence[Item]]) -> None:
        super().__init__(title, [])
        self._make = make

    def refill(self) -> None:
        self.fill(self._make())
        self.at = min(self.at, len(self.items) - 1)

    def key(self, key: str) -> None:
        self.refill()
        super().key(key)

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        self.refill()
        return super().paint(below, width, height) if self.desk.top is self else below


def confirm(question: str, label: str, run: Callable[[], object], about: str = "") -> Menu:
    return Menu(
        question, [Item(label, run, key="y", about=about), Item("No", lambda: None, key="n")]
    )
