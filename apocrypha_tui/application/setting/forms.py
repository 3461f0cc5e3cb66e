"""What the screen's lists and forms share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from apocrypha_tui.application.setting.typed_lists import Named
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.setting.state import name_from_id
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step, Verdict, confirm
from apocrypha_tui.ui.fields import Answers, Field, blaming

_Model = TypeVar("_Model", bound=Model)
_Value = TypeVar("_Value")


class Definition(Protocol):
    @property
    def name(self) -> str | None: ...


def name_of(key: str, definition: Definition) -> str:
    return definition.name or name_from_id(key)


def still_there(definitions: Mapping[str, _Value], key: str) -> _Value:
    """An outside edit may have taken it away since its list was shown."""
    if key not in definitions:
        raise Refusal("That has just been taken out of the file: look, and choose again.")
    return definitions[key]


def named(definitions: Mapping[str, Definition]) -> list[Named]:
    return [Named(key, name_of(key, each)) for key, each in definitions.items()]


def new_name(
    answers: Answers, field: Field, old: Definition, others: Iterable[Named], what: str
) -> str | None:
    """The definition's `name`, which stays unwritten while it is only its id."""
    answers.required(field, "the name")
    if answers.changed(field) is None:
        return old.name
    with blaming(field):
        name = usable_name(answers[field], f"the {what}")
        if any(identity(other.name) == identity(name) for other in others):
            raise Refusal(f"There is already a {what} called {name}: choose another name.")
    return name


def read(answers: Answers, field: Field, reader: Callable[[str], _Value], old: _Value) -> _Value:
    """An answer that was left alone keeps the file's value, exactly."""
    with blaming(field):
        return old if answers.changed(field) is None else reader(answers[field])


def text_field(label: str, value: str, question: str) -> Field:
    return Field(label, value, question, multiline="\n" in value)


def definition_form(
    title: str,
    fields: Sequence[Field],
    build: Callable[[Answers], _Model],
    describe: Callable[[_Model], str],
    save: Callable[[_Model], Step],
    start: Mapping[Field, str] | None = None,
) -> Form:
    """It says what it has understood as it is filled in."""
    return Form(
        title,
        fields,
        lambda answers: save(build(answers)),
        lambda answers: Verdict(describe(build(answers)), "good"),
        start=start,
    )


def listed(title: str, adding: Sequence[Choice], existing: Sequence[Choice]) -> Step:
    """With nothing to list, and one way to add something, it goes straight to that."""
    if not existing and not adding[1:]:
        return adding[0].run()
    return Menu(title, [*adding, *existing], searchable=True)


def removal(name: str, remove: Callable[[], Step], *consequences: str) -> Choice:
    about = " ".join([*filter(None, consequences), "Undo brings it back."])
    question = confirm(f"Remove {name}?", "Remove it", remove, about)
    return Choice("Remove it", lambda: question, "x", preview=about)
