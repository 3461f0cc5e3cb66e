"""The fields of a form, and the answers that were given in them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import LARGEST
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import listing

NO_YES = ("no", "yes")


class Completion(NamedTuple):
    """The names that could finish a `[[link` which is being typed."""

    begun: str
    """What has been typed since `[[`."""
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Field:
    """One question of a form. The field itself is the key to its answer."""

    label: str
    value: str = ""
    question: str = ""
    options: Sequence[str] = ()
    """With these, it is a choice and not text."""
    multiline: bool = False
    when: "Callable[[Answers], object] | None" = None
    """Whether it is shown, given the other fields."""
    narrow: "Callable[[Answers], Sequence[str]] | None" = None
    """Which of the options are left, given the other fields."""
    usual: "Callable[[Answers], object] | None" = None
    """What it stands for while it is left empty."""
    seldom: bool = False
    """It comes last and is seldom changed: enter submits before it, and tab reaches it."""
    step: str = ""
    """For a form that is gone through in steps: the heading that it shares with its neighbours."""
    check: "Callable[[Answers], object] | None" = None
    """Refuses an answer before its step is left, where the whole form cannot be tried yet."""
    links: Callable[[str], Completion | None] | None = None
    """For a line that may link to cards: given the text before the cursor."""
    pool: Sequence[str] = ()
    """Values that it shares out with the form's other such fields. A phone swaps them on a tap."""
    digits: bool = False
    """Its answer is a number that is never below 0, so a phone offers only digits."""


class WrongAnswer(Refusal):
    """A refusal that one field is to blame for, so that the form can go back to it."""

    def __init__(self, field: Field, reason: str) -> None:
        super().__init__(reason)
        self.field = field


@contextmanager
def blaming(field: Field) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise WrongAnswer(field, refusal.brief) from None


class Answers:
    """What stands in a form's fields."""

    def __init__(self, values: Mapping[Field, str]) -> None:
        self._values = values

    def __getitem__(self, field: Field) -> str:
        """The answer as typed. A field that is not in the form has an empty one."""
        return self._values.get(field, "").strip()

    def required(self, field: Field, what: str) -> str:
        if not self[field]:
            raise WrongAnswer(field, f"Fill in {what}.")
        return self[field]

    def changed(self, field: Field) -> str | None:
        """The answer, unless it is what the field began with: that may be out of date by now."""
        return None if self[field] == field.value.strip() else self[field]

    def number(self, field: Field, what: str, low: int = 0, high: int = LARGEST) -> int:
        with blaming(field):
            return whole_number(self[field], what, low, high)

    def yes(self, field: Field) -> bool:
        return self[field] == NO_YES[True]


def whole_number(typed: str, what: str, low: int = 0, high: int = LARGEST) -> int:
    """A number typed in answer to a question, read as a command's would be."""
    return Args([quoted(typed)]).number(what, low, high)


def sharing_fields(
    questions: Mapping[str, str], values: Sequence[str], step: str, *, in_order: bool
) -> list[Field]:
    """A field for each label and question. Between them they use each of the values once.

    `in_order`, each offers what those before it have left. Otherwise each offers every value.
    """
    fields: list[Field] = []

    def left(earlier: int, answers: Answers) -> list[str]:
        return [*Counter(values) - Counter(answers[field] for field in fields[:earlier])]

    def check(place: int, answers: Answers) -> None:
        if (value := answers[fields[place]]) not in left(place, answers):
            others = listing(f.label for f in fields[:place] if answers[f] == value)
            spare = listing(left(len(fields), answers), "or")
            raise Refusal(f"{value} is taken by {others}: give one of them {spare}.")

    options = [*dict.fromkeys(values)]
    for place, (label, question) in enumerate(questions.items()):
        asked = f"{question} Each of {', '.join(values)} is used once.".strip()
        field = Field(label, values[place], asked, options, step=step)
        if in_order:
            field = replace(field, narrow=partial(left, place))
        else:
            field = replace(field, pool=values, check=partial(check, place))
        fields.append(field)
    return fields


def reason_field() -> Field:
    return Field("Reason", question="Why is it corrected? This goes in the log. Optional.")
