"""On which line each key and each item of a list stands. The parser keeps no positions."""

import re
from collections.abc import Iterator

import rtoml

from apocrypha_tui.core.refusal import Place

TOKEN = r'''(?sx)
    """(?:[^"\\]++|\\.|"(?!""))*+"{3,5} | \'\'\'.*?'{3,5} | "(?:[^"\\]++|\\.)*+" | '[^']*'
    | \#[^\n]* | [\[\]{},=.\n] | [^\s\[\]{},=.\#"']+
'''


def positions(text: str) -> Iterator[tuple[Place, int]]:
    """Each place as it is spelt, with its line, in the order of the file. It must be valid TOML."""
    return _Scanner(text).document()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in re.finditer(TOKEN, text):
        if not match[0].startswith("#"):
            yield match[0], line
        line += match[0].count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self._token, self._line = "\n", 1
        self._latest: dict[Place, int] = {}
        """For each list of tables, the number of the latest."""

    def _take(self) -> str:
        taken = self._token
        self._token, self._line = next(self._tokens, ("", self._line))
        return taken

    def _skip(self, *tokens: str) -> None:
        while self._token in tokens:
            self._take()

    def document(self) -> Iterator[tuple[Place, int]]:
        table: Place = ()
        while self._token:
            if self._token == "[":
                line, table = self._line, self._heading()
                yield from ((table[: n + 1], line) for n in range(len(table)))
            elif self._token != "\n":
                yield from self._pair(table)
            self._skip("\n")

    def _key(self) -> list[str]:
        parts = []
        while self._token not in ("=", "]", ""):
            if (part := self._take()) != ".":
                parts.append(next(iter(rtoml.loads(f"{part} = 0"))) if part[0] in "\"'" else part)
        return parts

    def _heading(self) -> Place:
        self._take()
        is_item = self._token == "["
        self._skip("[")
        parts = self._key()
        self._skip("]")
        place: Place = ()
        for depth, part in enumerate(parts, 1):
            place = (*place, part)
            if is_item and depth == len(parts):
                self._latest[place] = self._latest.get(place, -1) + 1
            if place in self._latest:
                place = (*place, self._latest[place])
        return place

    def _pair(self, place: Place) -> Iterator[tuple[Place, int]]:
        for part in self._key():
            yield (place := (*place, part)), self._line
        self._take()
        yield from self._value(place)

    def _value(self, place: Place) -> Iterator[tuple[Place, int]]:
        if (end := {"[": "]", "{": "}"}.get(self._take())) is None:
            while self._token not in (",", "]", "}", "\n", ""):
                self._take()
            return
        count = 0
        self._skip("\n")
        while self._token not in (end, ""):
            if end == "}":
                yield from self._pair(place)
            else:
                yield (*place, count), self._line
                yield from self._value((*place, count))
            count += 1
            self._skip("\n", ",")
        self._take()
