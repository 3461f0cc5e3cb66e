"""The full log: every session, searched as you type."""

from collections.abc import Callable
from dataclasses import replace

from apocrypha_tui.engine.search import Card, Query
from apocrypha_tui.tui.cells import Row, beside, block, hints, pane, rule, text, tinted
from apocrypha_tui.tui.dialogs.editor import Editor
from apocrypha_tui.tui.dialogs.reader import Reader, title_bar
from apocrypha_tui.tui.screens import log_filters
from apocrypha_tui.tui.screens.history import HistoryScreen, clickable, fitting
from apocrypha_tui.tui.screens.log_entry import details
from apocrypha_tui.tui.screens.log_list import Listing
from apocrypha_tui.tui.screens.log_search import Place, Search, place_of
from apocrypha_tui.tui.table.gm import GmTable

WIDE = 116
"""From this width, the selected entry's details are beside the list."""
_OLDEST: Place = (0, 0)
_ALIASES = {"k": "up", "j": "down", " ": "pagedown", "g": "home", "G": "end"}


def search(table: GmTable) -> None:
    table.desk.open(LogScreen(table, typing=True))


def full_log(table: GmTable) -> None:
    table.desk.open(LogScreen(table, typing=False))


class LogScreen(HistoryScreen):
    def __init__(self, table: GmTable, *, typing: bool) -> None:
        super().__init__(table)
        self.search = Search(table.campaign, self.skipped)
        self.listing = Listing(table.bus.game, self.search)
        self.editor = Editor()
        self.typing = typing
        self.selected: Place | None = None
        """With none, the newest hit is selected, and the list follows the table."""
        self._came_to_type = typing
        self._open_first_hit = False
        self._wide = False
        self._details: tuple[tuple[Card, int], list[Row]] | None = None

    @property
    def at(self) -> int:
        return self.search.find(self.selected) if self.selected else 0

    @property
    def card(self) -> Card | None:
        return self.search.hits[self.at] if self.search.hits else None

    # Reading

    @property
    def _unread(self) -> int | None:
        """The session whose details are wanted beside the list, until it has been read."""
        card = self.card if self._wide else None
        return card.session if card and not self.search.has_read(card.session) else None

    @property
    def busy(self) -> bool:
        return bool(self.search.left) or self._unread is not None

    def step(self) -> None:
        if (session := self._unread) is not None:
            self.search.journal(session)
        else:
            self.search.step()
        if self._open_first_hit and self.card:
            self._open()

    def table_changed(self) -> None:
        self._details = None
        self.search.catch_up()

    # Keys

    def ask(self, query: Query) -> None:
        self.search.ask(query)
        self.editor.value = query.text
        self.editor.at = min(self.editor.at, len(query.text))

    def _typed(self) -> None:
        if self.editor.value != self.search.query.text:
            self.selected = None
            self.ask(replace(self.search.query, text=self.editor.value))

    def select(self, at: int) -> None:
        if hits := self.search.hits:
            self.selected = place_of(hits[min(at, len(hits) - 1)]) if at > 0 else None

    def hold(self) -> None:
        """Stay on the selected entry, even if it is the newest."""
        self.selected = self.card and place_of(self.card)

    def _jump(self, step: int, group: Callable[[Card], object]) -> None:
        """To the first hit of the group before or after, which goes to the top of the list."""
        hits, at = self.search.hits, self.at + step
        while 0 < at < len(hits) - 1 and group(hits[at]) in (None, group(hits[at + 1])):
            at += step
        self.select(at)
        if self.selected:
            self.listing.drawn = {self.selected: 0}

    def _open(self) -> None:
        # Enter may have come in one burst with the words, before their session was read.
        self._open_first_hit = not self.card
        if self.card:
            self.typing = self._came_to_type = False
            self.hold()
            self.desk.open(EntryView(self))

    def show_in_context(self) -> None:
        self.hold()
        self.ask(Query())

    def key(self, key: str) -> None:
        self._open_first_hit = False
        page = max(len(self.listing.drawn) - 2, 1)
        key = key if self.typing else _ALIASES.get(key, key)
        if step := {"up": 1, "down": -1, "pageup": page, "pagedown": -page}.get(key):
            self.select(self.at + step)
        elif key == "enter":
            self._open()
        elif self.typing:
            self._type(key)
        else:
            self._browse(key)

    def _type(self, key: str) -> None:
        if key == "escape" and self._came_to_type:
            self.close()
        elif key in ("escape", "tab"):
            self.typing = self._came_to_type = False
        elif self.editor.key(key):
            self._typed()

    def _browse(self, key: str) -> None:
        query = self.search.query
        if key in ("home", "end"):
            self.selected = _OLDEST if key == "home" else None
        elif key in ("left", "right"):
            self._jump(1 if key == "left" else -1, lambda c: c.scene and (c.session, c.scene))
        elif key in ("[", "]"):
            self._jump(1 if key == "[" else -1, lambda c: c.session)
        elif key in ("/", "tab"):
            self.typing = True
            self.editor.set("" if key == "/" else query.text)
            self._typed()
        elif key in log_filters.KEYS:
            self.desk.open(log_filters.menu(key, self.table.bus.game, self.search, self.ask))
        elif key == "h":
            self.ask(replace(query, undone=not query.undone))
        elif key == "x":
            self.show_in_context()
        else:
            self.common_key(key)

    def paste(self, words: str) -> None:
        if self.typing:
            self.editor.insert(words)
            self._typed()

    def click(self, token: str) -> None:
        self._open_first_hit = False
        kind, _, value = token.partition(":")
        if kind == "entry":
            session, n = map(int, value.split(":"))
            if self.card and place_of(self.card) == (session, n):
                self._open()
            self.selected = session, n
        elif kind == "search":
            self.typing = True
        elif kind == "filter" or value == "!":
            self.typing = self._came_to_type = False
            self._browse(value)
        else:
            super().click(token)

    # Drawing

    def details(self, width: int) -> list[Row]:
        if not (card := self.card):
            return []
        if self._details is None or self._details[0] != (card, width):
            journal = self.search.journal(card.session)
            self._details = (card, width), details(self.table, card, journal, width)
        return self._details[1]

    def title(self, width: int) -> Row:
        hits, left = self.search.hits, self.search.left
        count = f"{len(hits) - self.at:,} of {len(hits):,}" if hits else "none"
        status = f"reading session {left[-1]}… · {len(hits):,} so far" if left else count
        return title_bar(f"Log · {self.table.campaign.folder.name}", status, width)

    def _search_row(self, width: int) -> Row:
        value = self.editor.value
        field = text(value, "bold") if value else text("Search every session", "dim")
        if self.typing:
            field = self.editor.line(max(width - 4, 1), "bold")
            field += () if value else text(" words to find, in any order", "dim")
        return tinted(((" / ", "key"), *field), "@search")

    def _list(self, width: int, height: int) -> list[Row]:
        if not self.card:
            filtered = self.search.query != Query()
            words = "Nothing matches." if filtered else "Nothing has been logged yet."
            clear = clickable("x", "clears the search") if filtered and not self.typing else ()
            note = text(" Searching…", "dim") if self.search.left else text(f" {words} ") + clear
            return block([text("─" * width, "line"), (), note], width, height)
        rows = self.listing.rows(self.at, width, height - 1, following=self.selected is None)
        return block([*self._whereabouts(width), *rows], width, height)

    def _whereabouts(self, width: int) -> list[Row]:
        """A line that stands in for the first row's headings, once they are out of sight."""
        hits, (place, row) = self.search.hits, min(self.listing.drawn.items())
        at = self.search.find(place)
        top, oldest = hits[at], at == len(hits) - 1
        if oldest and row >= 0:
            return []
        # A later session's heading comes after one blank row.
        if not oldest and hits[at + 1].session != top.session and row >= -1:
            return [text("─" * width, "line")]
        where = f"Session {top.session}" + (f" · {top.scene}" if top.scene else "")
        return [rule(text(where, "dim"), (), width)]

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        self._wide = width >= WIDE
        self.work_on()
        head = [self.title(width), self._search_row(width)]
        if height > 7:
            head.append(
                log_filters.bar(self.table.bus.game, self.search, width, keyed=not self.typing)
            )
        head += self.warning()
        room = max(height - len(head), 2)
        if not self._wide:
            return head + self._list(width, room)
        side = min(width * 3 // 8, 84)
        rows = [text("Reading…", "dim")] if self._unread is not None else self.details(side - 2)
        entry = pane("Entry", [((" ", ""), *row) for row in rows[:room]], side, room)
        return head + beside(self._list(width - side - 1, room), entry)

    def footer(self, width: int) -> Row:
        opening = clickable("⏎", "open", "enter")
        if self.typing:
            wanted = [opening, hints(("↑↓", "move")), clickable("tab", "filter and browse")]
        else:
            wanted = [
                opening,
                hints(("↑↓", "move")),
                hints(("←→", "scene")),
                hints(("[ ]", "session")),
            ]
            wanted.append(clickable("/", "search"))
            if self.search.query != Query():
                wanted.append(clickable("x", "clear"))
            wanted += (clickable(*pair) for pair in log_filters.KEYS.items())
            wanted.append(clickable("h", "undone"))
        return fitting(width, *wanted, last=clickable("esc", "back", "escape"))


class EntryView(Reader):
    def __init__(self, log: LogScreen) -> None:
        super().__init__("", lambda width, _: log.details(width))
        self.log = log

    def key(self, key: str) -> None:
        if key in ("left", "right"):
            self.log.select(self.log.at + (1 if key == "left" else -1))
            self.log.hold()
            self.top = 0
        elif key == "x":
            self.close()
            self.log.show_in_context()
        else:
            super().key(key)

    def click(self, token: str) -> None:
        self.key(token.removeprefix("key:"))

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        self.log.work_on()
        card = self.log.card
        self.title = f"Log · Session {card.session} · entry {card.n}" if card else "Log · "
        return super().paint(below, width, height)

    def footer(self, width: int) -> Row:
        wanted = [clickable("←", "earlier", "left"), clickable("→", "later", "right")]
        wanted += clickable("x", "show in the whole log"), hints(("↑↓", "scroll"))
        return fitting(width, *wanted, last=clickable("esc", "back", "escape"))
