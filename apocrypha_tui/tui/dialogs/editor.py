"""Text being typed."""

import re

from rich.cells import cell_len

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import TEXT_LIMIT, clean, one_line
from apocrypha_tui.tui.cells import Row, cut

_WORD_BEFORE = re.compile(r"\S{0,200}\s{0,200}\Z")
_WORD_AFTER = re.compile(r"\s*\S*")


class Editor:
    def __init__(self, value: str = "", *, multiline: bool = False) -> None:
        self.value = value
        self.at = len(value)
        self.multiline = multiline
        self._width = 60

    def set(self, value: str) -> None:
        self.value, self.at = value, len(value)

    def insert(self, words: str) -> None:
        words = clean(words) if self.multiline else one_line(words.rstrip("\r\n"))
        # A little over the limit, so that a command's own words fit beside the longest text.
        if len(self.value) + len(words) > TEXT_LIMIT + 1_000:
            raise Refusal(f"A text holds at most {TEXT_LIMIT:,} characters: shorten it.")
        self.value = self.value[: self.at] + words + self.value[self.at :]
        self.at += len(words)

    def key(self, key: str) -> bool:
        """Edit or move, as in a shell. Returns whether the key was taken."""
        if len(key) == 1 or (key == "enter" and self.multiline):
            self.insert(key if len(key) == 1 else "\n")
            return True
        if key in ("up", "down"):
            return self.multiline and self._step(1 if key == "down" else -1)
        at, value = self.at, self.value
        before, after = (
            _WORD_BEFORE.search(value, max(at - 400, 0), at),
            _WORD_AFTER.match(value, at),
        )
        back, on = before.start() if before else at, after.end() if after else at
        start, end = value.rfind("\n", 0, at) + 1, (value + "\n").find("\n", at)
        left, right = max(at - 1, 0), min(at + 1, len(value))
        moves = {"left": left, "right": right, "home": start, "end": end}
        moves |= {"ctrl+a": start, "ctrl+e": end, "ctrl+left": back, "ctrl+right": on}
        cuts = {"backspace": left, "delete": right, "ctrl+w": back, "ctrl+u": start, "ctrl+k": end}
        if key in cuts:
            low, high = sorted((at, cuts[key]))
            self.value, self.at = value[:low] + value[high:], low
        self.at = moves.get(key, self.at)
        return key in moves or key in cuts

    def line(self, width: int, role: str = "") -> Row:
        """One row, scrolled so that the cursor shows."""
        start = max(self.at - width, 0)
        row = self._with_cursor(start, self.at + width, role)
        shift = max(cell_len(self.value[start : self.at]) + 2 - width, 0)
        return cut(row, shift, shift + width)

    def rows(self, width: int) -> tuple[list[Row], int]:
        """The text wrapped, and which row has the cursor."""
        self._width = width
        starts = self._starts()
        focus = max(i for i, start in enumerate(starts) if start <= self.at)
        spans = zip(starts, [*starts[1:], len(self.value) + 1], strict=True)
        return [
            self._with_cursor(a, b, "") if i == focus else ((self.value[a:b].rstrip("\n"), ""),)
            for i, (a, b) in enumerate(spans)
        ], focus

    def _with_cursor(self, start: int, end: int, role: str) -> Row:
        parts = (
            self.value[start : self.at],
            self.value[self.at : self.at + 1] or " ",
            self.value[self.at + 1 : end],
        )
        roles = (role, f"{role} cursor", role)
        return tuple((part.replace("\n", " "), r) for part, r in zip(parts, roles, strict=True))

    def _starts(self) -> list[int]:
        starts, used, room = [0], 0, max(self._width - 2, 2)
        for piece in re.finditer(rf"\n|[^ \n]{{1,{room // 2}}} ?| ", self.value):
            if piece[0] == "\n":
                starts.append(piece.end())
                used = 0
                continue
            if used + cell_len(piece[0]) > room + 1:
                starts.append(piece.start())
                used = 0
            used += cell_len(piece[0])
        return starts

    def _step(self, step: int) -> bool:
        starts = [*self._starts(), len(self.value) + 1]
        row = max(i for i, start in enumerate(starts) if start <= self.at)
        if not 0 <= row + step < len(starts) - 1:
            return False
        self.at = min(starts[row + step] + self.at - starts[row], starts[row + step + 1] - 1)
        return True
