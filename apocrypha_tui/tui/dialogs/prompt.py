"""The `:` prompt, with completion and history."""

from collections.abc import Callable
from contextlib import suppress

from apocrypha_tui.engine.bus import Bus
from apocrypha_tui.engine.command import TEXT_MARKS, TOKEN, parse, quote
from apocrypha_tui.engine.names import starts_a_word
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.turn import Seat
from apocrypha_tui.tui.cells import Row, fit, hints, text, tinted, wrap
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.editor import Editor


class Prompt(Layer):
    types_in_footer = True

    def __init__(
        self,
        bus: Bus,
        send: Callable[[str], object],
        history: list[str],
        value: str = "",
        seat: Seat | None = None,
    ) -> None:
        self.editor = Editor(value)
        self._bus, self._send, self._history, self._seat = bus, send, history, seat
        self._back = 0
        self._draft = ""
        self._cycle: tuple[str, list[str], int, str] | None = None

    def completions(self) -> tuple[str, list[str]]:
        """What stands before the word at the cursor, and what that word could become."""
        line = self.editor.value[: self.editor.at]
        tokens = [*TOKEN.finditer(line)]
        if any(token["bare"] in TEXT_MARKS for token in tokens):
            return line, []
        last = tokens[-1] if tokens and tokens[-1].end() == len(line) else None
        head, begun = (line[: last.start()], last["bare"] or last["quoted"]) if last else (line, "")
        try:
            expected = self._bus.expected_after(parse(head), self._seat)
        except Refusal:
            return head, []
        fitting = (w for w in expected if not begun or starts_a_word(begun, w.text))
        return head, [quote(word.text) if word.quoted else word.text for word in fitting]

    def _complete(self, step: int) -> None:
        if self._cycle is None:
            head, options = self.completions()
            place, tail = min(step, 0), self.editor.value[self.editor.at :]
        else:
            head, options, place, tail = self._cycle
            place += step
        if options:
            place %= len(options)
            self._cycle = (head, options, place, tail) if options[1:] else None
            self.editor.set(f"{head}{options[place]} ")
            self.editor.value += tail.lstrip()

    def _recall(self, step: int) -> None:
        if not self._back:
            self._draft = self.editor.value
        self._back = max(0, min(self._back + step, len(self._history)))
        self.editor.set(self._history[-self._back] if self._back else self._draft)

    def paste(self, words: str) -> None:
        self.editor.insert(words)

    def key(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._cycle = None
        if key == "escape" or (key == "backspace" and not self.editor.value):
            self.close()
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key in ("enter", "ctrl+j"):
            self._submit(self.editor.value.strip())
        else:
            self.editor.key(key)

    def _submit(self, line: str) -> None:
        # It closes even on a refusal, so that keys typed ahead mean what they were meant to.
        self.close()
        if line and self._history[-1:] != [line]:
            self._history.append(line)
        if line and not line.startswith("#"):
            self._send(line)

    def _usage(self) -> str:
        book = self._bus.game.rulebook.for_seats() if self._seat else self._bus.game.rulebook
        with suppress(Refusal):
            if rule := book.get(parse(" ".join(self.editor.value.split()[:2]).split('"')[0]).words):
                return rule.usage
        return ""

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        options, chosen = self._cycle[1:3] if self._cycle else (self.completions()[1], -1)
        first = max(chosen - 2, 0)
        offered: Row = ()
        for place, option in enumerate(options[first : first + 40], first):
            offered += (*text(option, "title badge" if place == chosen else ""), ("  ", ""))
        rows = [*wrap(text(f" {self._usage()}", "dim"), width, 3)[:3]] if self._usage() else []
        if not self.editor.value:
            rows.append(hints(("↑", "history"), ("esc", "close")))
        if offered:
            rows.append(((" tab ", "key"), *offered))
        shown = [fit(tinted(row, "bar"), width, "bar") for row in rows][:height]
        return [*below[: height - len(shown)], *shown]

    def footer(self, width: int) -> Row:
        return ((":", "key"), *self.editor.line(width - 1))
