"""A table of a sheet, which knows what has been read of it."""

import re
from collections.abc import Iterator
from typing import TypeVar

from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.refusal import Place
from apocrypha_tui.core.text import NAME_LIMIT, as_id, capital, one_line, shorten
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.typed_toml.reader import typed_key

_V = TypeVar("_V")
_HEADINGS = ("movetypes", "equipmenttypes")
_MOST_READ = 250
"""Keys of one table. It is past every limit of a game, so a sheet with more is refused anyway."""


class Source:
    def __init__(self, values: Toml, place: Place, unused: list[tuple[Place, str]]) -> None:
        self._left, self.place, self._unused = dict(values), place, unused
        self._spelt = {key: typed_key(key) for key in values}

    def unread(self) -> list[str]:
        """Those that have yet to be read."""
        return [*self._left][:_MOST_READ]

    def at(self, key: str) -> Place:
        return (*self.place, self._spelt.get(key, key))

    def take(self, key: str, kind: type[_V]) -> _V | None:
        """A value of another kind is left, and so is reported as not used."""
        return self._left.pop(key) if type(self._left.get(key)) is kind else None

    def text(self, key: str) -> str:
        return (self.take(key, str) or "").strip()

    def number(self, key: str) -> int | None:
        typed = self._left.get(key)
        if isinstance(typed, str) and re.fullmatch(r"[-+]?\d{1,9}", plain_number(typed).strip()):
            return int(plain_number(self._left.pop(key)))
        return self.take(key, int)

    def table(self, key: str) -> "Source | None":
        values = self.take(key, dict)
        return None if values is None else Source(values, self.at(key), self._unused)

    def tables(self) -> Iterator[tuple[str, "Source"]]:
        return ((key, table) for key in self.unread() if (table := self.table(key)))

    def short_form(self, key: str, meaning: str) -> "Source | None":
        """The table under `key`, where a text alone stands for a table with it as `meaning`."""
        if (text := self.take(key, str)) is not None:
            return Source({meaning: text}, self.at(key), self._unused)
        return self.table(key)

    def label(self) -> str:
        """Its label, or else its own key as words: "Hit points" for `hitPoints`."""
        label = " ".join(one_line(self.text("label")).split())
        words = re.sub(r"(?<=[a-z])[A-Z]", lambda m: f" {m[0].lower()}", str(self.place[-1]))
        return shorten(label if as_id(label) else capital(words.replace("_", " ")), NAME_LIMIT - 9)

    def remark(self, cause: str, key: str = "") -> None:
        self._unused.append((self.at(key) if key else self.place, cause))

    def close(self) -> None:
        """Report what has not been read."""
        for key in self._left:
            self.remark("these are only headings" if key in _HEADINGS else "", key)
        self._left.clear()
