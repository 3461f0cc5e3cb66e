"""A form's field for choosing a character, a skill or an enemy."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.ui.fields import Answers, Field

_Id = TypeVar("_Id")


class Picker(Generic[_Id]):
    def __init__(
        self,
        label: str,
        names: Mapping[_Id, str],
        start: _Id | None,
        question: str = "",
        none: str = "",
    ) -> None:
        """With `none`, that is what the option of choosing nothing is called."""
        self._ids = {name: key for key, name in names.items()}
        while none in self._ids:
            none = f"({none})"
        options = [none, *self._ids] if none else [*self._ids]
        self.field = Field(label, "" if start is None else names.get(start, ""), question, options)

    def chosen(self, answers: Answers) -> _Id | None:
        return self._ids.get(answers[self.field])

    def required(self, answers: Answers) -> _Id:
        if (chosen := self.chosen(answers)) is None:
            raise Refusal(f"There was nothing to choose for {self.field.label}.")
        return chosen
