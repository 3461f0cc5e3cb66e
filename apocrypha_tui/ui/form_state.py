"""A form while it is being filled in: which fields show, and what submitting would do."""

from collections.abc import Sequence

from pydantic import ValidationError

from apocrypha_tui.core.refusal import Refusal, does_not_fit
from apocrypha_tui.ui.dialogs import Form, Step, Verdict
from apocrypha_tui.ui.fields import Answers, Field, WrongAnswer


class FormState:
    def __init__(self, form: Form) -> None:
        self.form = form
        self._values = {f: f.value or next(iter(f.options), "") for f in form.fields}
        self._typed = Answers(self._values)
        for each, start in (form.start or {}).items():
            if each in self._values and (not each.options or start in self.options(each)):
                self._set(each, start)
        self._start = dict(self._values)
        self.at_fault: Field | None = None
        """The field for which it was last refused, if that is known."""
        if begun := form.begun:
            self._values |= {f: begun[f] for f in form.fields if begun[f] or not f.options}
        for place, value in sorted((form.draft or {}).items()):
            field = form.fields[place] if 0 <= place < len(form.fields) else None
            if field and (not field.options or value in self.options(field)):
                self._set(field, value)

    def value(self, field: Field) -> str:
        return self._values[field]

    def set(self, field: Field, value: str) -> None:
        self._set(field, value)
        if self.form.draft is not None:
            values = enumerate(self._values.items())
            self.form.draft.clear()
            self.form.draft.update({at: now for at, (f, now) in values if now != self._start[f]})

    def discard(self) -> None:
        """It is closed without being submitted."""
        if self.form.draft is not None and self.form.only is None:
            self.form.draft.clear()

    def _set(self, field: Field, value: str) -> None:
        """A choice elsewhere that this rules out moves to its first option."""
        self._values[field] = value
        for other in self.form.fields:
            if other.narrow and self._values[other] not in self.options(other):
                self._values[other] = self.options(other)[0]

    def options(self, field: Field) -> Sequence[str]:
        return field.narrow(self._typed) if field.narrow else field.options

    def placeholder(self, field: Field) -> str:
        """What the field stands for while it is empty."""
        return str(field.usual(self._typed)) if field.usual else ""

    @property
    def shown(self) -> list[Field]:
        return [f for f in self._in_use if self.form.only is None or f in self.form.only]

    @property
    def _in_use(self) -> list[Field]:
        return [f for f in self.form.fields if f.when is None or f.when(self._typed)]

    @property
    def changed(self) -> bool:
        """Whether closing it would lose something."""
        if self.form.only is not None:
            return False
        return any(self._typed[field] != value.strip() for field, value in self._start.items())

    @property
    def answers(self) -> Answers:
        """Hidden fields are left empty, and empty ones have their usual value."""
        return Answers({f: self._typed[f] or self.placeholder(f) for f in self._in_use})

    @property
    def caption(self) -> str:
        return self.form.caption(self.answers) if self.form.caption else ""

    @property
    def verdict(self) -> Verdict | None:
        if self.form.review is None:
            return None
        try:
            return self.form.review(self.answers)
        except ValidationError as error:
            return Verdict(f"Not ready: {does_not_fit(error).brief}", "dim")
        except Refusal as refusal:
            return Verdict(f"Not ready: {refusal.brief}", "dim")

    def submit(self) -> Step:
        self.at_fault = None
        try:
            return self.form.submit(self.answers)
        except WrongAnswer as wrong:
            self.at_fault = wrong.field
            raise
        except ValidationError as error:
            raise does_not_fit(error) from None
