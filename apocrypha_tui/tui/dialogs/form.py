"""A form: a column of fields, the current one's question, and what submitting would do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.tui import cells
from apocrypha_tui.tui.cells import Row, fit, hints, paragraphs, text, tinted
from apocrypha_tui.tui.desk import Layer
from apocrypha_tui.tui.dialogs.editor import Editor
from apocrypha_tui.tui.dialogs.menu import STEPS

Values = dict[str, str]
NO_YES = ("no", "yes")


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str = ""
    question: str = ""
    options: Sequence[str] = ()
    """With these, it is a choice and not text."""
    multiline: bool = False
    when: Callable[[Values], object] = lambda _: True
    """Whether it is shown, given the other fields."""
    narrow: Callable[[Values], Sequence[str]] | None = None
    """Which of the options are left, given the other fields."""
    usual: Callable[[Values], object] | None = None
    """What it stands for while it is left empty."""


class Form(Layer):
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], object],
        review: Callable[[Values], str] | None = None,
        caption: Callable[[Values], str] = lambda _: "",
    ) -> None:
        """`review` says what submitting would do, or refuses. A refused form stays open."""
        self.title, self.fields = title, fields
        self._submit, self._review, self._caption = submit, review, caption
        self.editors = {
            f.name: Editor(f.value or next(iter(f.options), ""), multiline=f.multiline)
            for f in fields
        }
        self._start = self.values
        self.current = next(field for field in fields if field.when(self._start))
        self._warned = False
        self._fresh = True
        self._typed = ""

    @property
    def values(self) -> Values:
        return {name: editor.value.strip() for name, editor in self.editors.items()}

    @property
    def shown(self) -> list[Field]:
        values = self.values
        return [field for field in self.fields if field is self.current or field.when(values)]

    @property
    def answers(self) -> Values:
        """The values, with those of hidden fields left empty."""
        values = self.values
        return {f.name: self._answer(f, values) if f.when(values) else "" for f in self.fields}

    @staticmethod
    def _answer(field: Field, values: Values) -> str:
        return values[field.name] or (str(field.usual(values)) if field.usual else "")

    def submit(self) -> None:
        self.close()
        try:
            self._submit(self.answers)
        except Refusal:
            self.desk.open(self)
            raise

    def key(self, key: str) -> None:
        warned, self._warned = self._warned, False
        field, editor = self.current, self.editors[self.current.name]
        if key == "escape" and not warned and self.values != self._start:
            self._warned = True
            self.desk.say("Escape again throws away what you typed. ctrl+s keeps it.", "mixed")
        elif key == "escape":
            self.close()
        elif key == "ctrl+s":
            self.submit()
        elif not (self._choose(field, key) if field.options else self._type(editor, key)):
            self._move(key)

    def _type(self, editor: Editor, key: str) -> bool:
        # A number that is offered is replaced by typing, not added to.
        if self._fresh and len(key) == 1 and editor.value.lstrip("+-").isdecimal():
            editor.set("")
        self._fresh = False
        return editor.key(key)

    def _choose(self, field: Field, key: str) -> bool:
        editor, options = self.editors[field.name], self._options(field)
        typed, self._typed = self._typed, ""
        if key in ("left", "right", " "):
            step = -1 if key == "left" else 1
            editor.set(options[(options.index(editor.value) + step) % len(options)])
        elif len(key) == 1:
            for begun in (typed + key.lower(), key.lower()):
                if fitting := [o for o in options if o.lower().startswith((begun, f"+{begun}"))]:
                    editor.set(fitting[0])
                    self._typed = begun
                    break
        for other in self.fields:
            if other.narrow and self.editors[other.name].value not in self._options(other):
                self.editors[other.name].set(self._options(other)[0])
        return len(key) == 1 or key in ("left", "right")

    def _options(self, field: Field) -> Sequence[str]:
        return field.narrow(self.values) if field.narrow else field.options

    def _move(self, key: str) -> None:
        shown = self.shown
        if key == "enter" and self.current is shown[-1]:
            self.submit()
        elif step := STEPS.get(key, int(key == "enter")):
            self.current = shown[(shown.index(self.current) + step) % len(shown)]
            self._fresh = True

    def paste(self, words: str) -> None:
        if not self.current.options:
            self.editors[self.current.name].insert(words)

    def click(self, token: str) -> None:
        self.current = next((f for f in self.shown if token == f"field:{f.name}"), self.current)

    def _value_rows(self, field: Field, width: int, height: int) -> list[Row]:
        editor = self.editors[field.name]
        usual = () if editor.value else text(self._answer(field, self.values), "dim")
        if field is not self.current:
            return [usual or text(editor.value)]
        if field.options:
            every = cells.joined(
                (
                    text(f" {o} ", "title badge" if o == editor.value else "dim")
                    for o in self._options(field)
                ),
                ("", ""),
            )
            one = (("◂ ", "key"), *text(editor.value, "bold"), (" ▸", "key"))
            return [every if cells.size(every) <= width else one]
        if not field.multiline:
            return [fit(tinted(editor.line(width) + usual, "sel"), width, "sel")]
        rows, focus = editor.rows(width)
        rows += [()] * (3 - len(rows))
        return [
            fit(tinted(rows[i], "sel"), width, "sel")
            for i in cells.window(len(rows), focus, height)
        ]

    def _verdict(self, width: int) -> list[Row]:
        if self._review is None:
            return []
        try:
            verdict = self._review(self.answers)
            role = "mixed" if "warning:" in verdict else "good"
        except Refusal as refusal:
            verdict, role = f"Not ready: {str(refusal).partition(' Type: ')[0]}", "dim"
        return cells.block(paragraphs(verdict, width, role), width, 3)

    def paint(self, below: list[Row], width: int, height: int) -> list[Row]:
        wide = min(width, 92)
        inner, shown = wide - 4, self.shown
        labels = min(max(cells.size(text(f.label)) for f in self.fields) + 2, inner * 2 // 3)
        asks = min(max(len(paragraphs(f.question, inner)) for f in self.fields), 2)
        verdict = self._verdict(inner)
        room = max(height - 3 - asks - len(verdict), 1)
        rows: list[Row] = []
        focus = 0
        for field in shown:
            here = field is self.current
            label = fit(
                text(("▸" if here else " ") + field.label, "key" if here else "dim"), labels - 1
            )
            values = self._value_rows(field, inner - labels, max(room - 2 * bool(shown[1:]), 1))
            focus = len(rows) + len(values) // 2 if here else focus
            for line, value in enumerate(values):
                row = fit(() if line else label, labels) + value
                rows.append(tinted(fit(row, inner), f"@field:{field.name}"))
        body = [rows[i] for i in cells.window(len(rows), focus, room)]
        body.append(text("─" * inner, "line"))
        body += cells.block(paragraphs(self.current.question, inner, "told"), inner, asks)
        body += verdict
        place = f"{shown.index(self.current) + 1}/{len(shown)}" if shown[1:] else ""
        box = cells.boxed(self.title, body, wide, self._caption(self.answers) or place)
        # Held by its top, so that fields do not move as others appear.
        return cells.centred(below, box, width, height // 6)

    def footer(self, width: int) -> Row:
        last = self.current is self.shown[-1]
        enter = "new line" if self.current.multiline else "done" if last else "next"
        choose = [("←→", "choose")] if self.current.options else []
        return hints(
            *choose, ("⏎", enter), ("tab", "next field"), ("ctrl+s", "done"), ("esc", "cancel")
        )
