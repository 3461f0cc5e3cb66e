"""The marks with which a command's fields say how they are typed, and how a form asks for them.

    class AddAlly(Command):
        name: Annotated[Name, reads_name("the ally's name"), Ask("Name")]
        boxes: Annotated[int, Number("the boxes", 1, 99), Clause(), Ask("Boxes")] = 1

That is typed `ally add NAME [boxes N]`, and its form has two questions.

| A field that is | Is typed |
|---|---|
| marked `Number` or `Reads` | as the mark says |
| a `Literal` | as one of its words |
| a `bool` | as its own name, or left out |
| a model | as its own fields are |
| a `tuple[X, ...]` | as several of X |
| marked `Clause` | after a word, in any order among the other clauses |
| given a default | or left out |
| marked `NOT_TYPED`, or of another type with a default | never: code fills it in |

`read_fields` reads a line by these marks, and `ui/command_fields.py` makes a form from them.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Literal, Union, cast, get_args, get_origin

from pydantic import GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema
from typing_extensions import TypeVar

from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.model import LARGEST, Json, Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rules import BaseRules
from apocrypha_tui.core.text import capital

_Model = TypeVar("_Model", bound=Model)
_Context = TypeVar("_Context", bound=BaseContext, default=BaseContext)
_Rules = TypeVar("_Rules", bound=BaseRules, default=BaseRules)
_Value = TypeVar("_Value", default=object)
NOT_TYPED = object()
"""Marks a `bool` or a `Literal` that only code fills in."""


@dataclass(frozen=True, eq=False, repr=False)
class Reads(Generic[_Context, _Value]):
    """Marks a field with the function that reads its value.

    `args.fields` has the earlier fields. The function may add one that is typed as part of its own.
    """

    read: Callable[[_Context, Args], _Value]
    what: str = ""
    """What a refusal calls it, such as "the clock's name"."""
    at: Callable[[_Context, Args], bool] | None = None
    """Whether it comes next, where it may be left out. By default any word but a clause's is it."""
    show: Callable[[_Context, _Value], str] | None = None
    """A value as it is typed. A choice needs this only for values that completion leaves out."""
    answer: Literal["choice", "phrase", "words"] = "choice"
    """In a form: one of its completions, text that is read as one word, or several words."""


@dataclass(frozen=True, eq=False, repr=False)
class Number(Generic[_Context, _Rules]):
    """Marks a whole number. What it is called, and its highest, may depend on the rules."""

    what: str | Callable[[_Context], str]
    low: int = 0
    high: int | Callable[[_Context], int] = LARGEST
    presets: Callable[[_Rules], Mapping[str, int]] | None = None
    """Words that can be typed in its place, such as `hard`."""

    def __get_pydantic_core_schema__(self, source: type, _: GetCoreSchemaHandler) -> CoreSchema:
        high = self.high if isinstance(self.high, int) else LARGEST
        schema: CoreSchema = core_schema.int_schema(ge=self.low, le=high)
        kinds = get_args(source) if NoneType in get_args(source) else (source,)
        if any(get_origin(kind) is tuple for kind in kinds):
            schema = core_schema.tuple_schema([schema], variadic_item_index=0)
        return core_schema.nullable_schema(schema) if NoneType in kinds else schema

    def called(self, context: _Context) -> str:
        return self.what if isinstance(self.what, str) else self.what(context)

    def read(self, context: _Context, args: Args) -> int:
        presets = self.presets(cast("_Rules", context.rules)) if self.presets else {}
        if preset := args.flag(*presets):
            return presets[preset]
        high = self.high if isinstance(self.high, int) else self.high(context)
        return args.number(self.called(context), self.low, high)

    def at(self, _: _Context, args: Args) -> bool:
        return args.at_number()

    def show(self, _: _Context, value: object) -> str:
        return str(value)


def always(_context: BaseContext, _args: Args) -> bool:
    """The `at` of a field whose own function finds out whether it was left out."""
    return True


def reads_name(what: str) -> Reads[BaseContext, str]:
    """Marks a field that names something new."""
    return Reads(lambda _, args: args.name(what), what, answer="phrase")


def reads_text(what: str) -> Reads[BaseContext, str]:
    """Marks a text, which is typed in quotes and may be empty."""
    return Reads(lambda _, args: args.word(what), what, answer="phrase")


def reads_adjustment(what: str) -> Reads[BaseContext, Adjustment]:
    """Marks an `Adjustment`."""
    return Reads(lambda _, args: args.adjustment(what), what, answer="phrase")


@dataclass(frozen=True, eq=False, repr=False)
class Clause:
    """Marks a field that follows a word, such as `count 3`. For a `bool` the word is all of it.

    Clauses come in any order, where the last of them stands among the fields. One may be
    repeated only with the same value, unless its field is a tuple, which gathers them all.
    """

    word: str = ""
    """By default, the field's name."""
    once: bool = False
    """It may not be repeated at all."""
    bare: bool = False
    """No word leads to it: the value is known by its looks, as a `Literal`'s words are."""
    group: int = 0
    """Only the clauses of one group mix."""


@dataclass(frozen=True, eq=False, repr=False)
class Ask(Generic[_Context]):
    """Marks a field that forms ask for. Of two such marks, the later counts."""

    label: str | Callable[[_Context], str]
    question: str = ""
    none: str = "(none)"
    """The option that leaves a choice open, where the field has a default. "" offers none."""
    none_last: bool = False
    """That option follows the others, so a choice that is ruled out gives way to one of those."""
    when: Callable[[_Context, Mapping[str, object]], object] | None = None
    """Whether it is shown, given the choices that were made in earlier fields."""
    usual: Callable[[_Context, Mapping[str, object]], object] | None = None
    """What it stands for while it is left empty, given the choices in all the fields."""
    no_yes: tuple[str, str] | None = None
    """For a `bool`: its two options, if they are not "no" and "yes" or it has a `Reads`."""
    seldom: bool = False
    """It is seldom changed, so enter submits the form before reaching it."""


def marked_field(kind: Any, default: object, *marks: object) -> Any:
    """A field for pydantic's `create_model`, whose type is known only at run time.

    With `...` for its default it is required, and with None it may be None.
    """
    return Annotated[kind | None if default is None else kind, *marks], default


@dataclass(frozen=True, eq=False, repr=False)
class Slot:
    """One field of a command, with all that its type and its marks say."""

    name: str
    info: FieldInfo
    value: Reads | Number | None
    """None for a flag."""
    several: bool
    clause: Clause | None
    ask: Ask | None

    @property
    def word(self) -> str:
        """The word that leads to it, or that is the flag."""
        if self.clause:
            return "" if self.clause.bare else self.clause.word or self.name
        return "" if self.value else self.name

    @property
    def required(self) -> bool:
        return self.info.is_required()

    @property
    def once(self) -> bool:
        return bool(self.clause and self.clause.once)

    @property
    def default(self) -> object:
        """None if it is required."""
        return None if self.required else self.info.get_default(call_default_factory=True)

    def called(self, context: BaseContext) -> str:
        if isinstance(self.value, Number):
            return self.value.called(context)
        return (self.value and self.value.what) or f"the {self.name}"

    def read_one(self, context: BaseContext, args: Args) -> object:
        return self.value.read(context, args) if self.value else True

    def comes_next(self, context: BaseContext, args: Args, before: Sequence[str]) -> bool:
        """Whether its value follows, and not the end of the line or one of the words `before`."""
        if self.value is None:
            return bool(args.flag(self.word))
        if self.value.at:
            return self.value.at(context, args)
        if not args.more:
            with suppress(Refusal):
                self.read_one(context, args)  # It fails, having noted what could be typed.
        return args.more and not args.at(*before)


@cache
def slots_of(model: type[Model]) -> tuple[Slot, ...]:
    """The fields that are typed, in their order."""
    slots = (_slot(name, info) for name, info in model.model_fields.items() if name != "text")
    return tuple(slot for slot in slots if slot)


def _slot(name: str, info: FieldInfo) -> Slot | None:
    marks, inner, several = [*info.metadata], info.annotation, False
    while (origin := get_origin(inner)) in (Annotated, Union, UnionType, tuple):
        parts = get_args(inner)
        if origin is Annotated:
            marks[:0] = parts[1:]
        elif origin is tuple:
            if parts[-1] is not ... or any(isinstance(mark, Reads) for mark in marks):
                break  # Its own function reads all of it.
            several = True
        inner = next(part for part in parts if part is not NoneType)
    if NOT_TYPED in marks:
        return None
    marks.reverse()
    clause = next((mark for mark in marks if isinstance(mark, Clause)), None)
    ask = next((mark for mark in marks if isinstance(mark, Ask)), None)
    value = next((mark for mark in marks if isinstance(mark, Reads | Number)), None)
    if value is None and get_origin(inner) is Literal:
        value = _one_of([word for word in get_args(inner) if word])
    if value is None and isinstance(inner, type) and issubclass(inner, Model):
        value = Reads(partial(read_fields, inner)) if clause or info.is_required() else None
    if value or inner is bool:
        return Slot(name, info, value, several, clause, ask)
    if clause:
        raise TypeError(f"Nothing says how to read the field {name}: mark it with `Reads`.")
    return None


def _one_of(words: Sequence[str]) -> Reads[BaseContext, str]:
    return Reads(lambda _, args: args.choice(*words), at=lambda _, args: args.at(*words))


@cache
def _steps(model: type[Model]) -> list[list[Slot]]:
    """Each step is a field that has a place of its own, or a group of clauses."""
    steps: dict[str | int, list[Slot]] = {}
    for slot in slots_of(model):
        key = slot.clause.group if slot.clause else slot.name
        steps[key] = [*steps.pop(key, ()), slot]
    return [*steps.values()]


def read_fields(model: type[_Model], context: BaseContext, args: Args) -> _Model:
    """A hand-written reader may call this for as much as the fields can say."""
    outer, args.fields = args.fields, {}
    steps = _steps(model)
    for place, step in enumerate(steps):
        later = [slot for each in steps[place:] for slot in each if slot.word]
        before = [slot.word for slot in later]
        if step[0].clause:
            _read_clauses(step, context, args, before)
        else:
            _read_in_place(step[0], context, args, before)
    values, args.fields = args.fields, outer
    return model.model_validate(values)


def _read_in_place(slot: Slot, context: BaseContext, args: Args, before: Sequence[str]) -> None:
    if slot.required or slot.comes_next(context, args, before):
        _keep(slot, slot.read_one(context, args), args.fields)
        while slot.several and slot.comes_next(context, args, before):
            _keep(slot, slot.read_one(context, args), args.fields)


def _read_clauses(
    slots: Sequence[Slot], context: BaseContext, args: Args, before: Sequence[str]
) -> None:
    while slot := _next_clause(slots, context, args, before):
        again = slot.name in args.fields and not slot.several
        if again and slot.once:
            _refuse_twice(slot, context, args)
        value = slot.read_one(context, args)
        if again and args.fields[slot.name] != value:
            _refuse_twice(slot, context, args)
        _keep(slot, value, args.fields)
    for slot in slots:
        if slot.required and slot.name not in args.fields:
            how = f"{slot.word} {'N' if isinstance(slot.value, Number) else '...'}"
            args.fail(f"Missing: {slot.called(context)}" + (f', as "{how}"' if slot.word else ""))


def _next_clause(
    slots: Sequence[Slot], context: BaseContext, args: Args, before: Sequence[str]
) -> Slot | None:
    if not args.more:
        slots = [slot for slot in slots if not (slot.once and slot.name in args.fields)]
    by_word = {slot.word: slot for slot in slots if slot.word}
    if word := args.flag(*by_word):
        return by_word[word]
    bare = (slot for slot in slots if not slot.word)
    return next((slot for slot in bare if slot.comes_next(context, args, before)), None)


def _refuse_twice(slot: Slot, context: BaseContext, args: Args) -> None:
    if slot.word:
        args.repeated(slot.word)
    args.fail(f"{capital(slot.called(context))} is given twice, and only one would count")


def _keep(slot: Slot, value: object, fields: Json) -> None:
    earlier = fields.get(slot.name, ())
    fields[slot.name] = (*earlier, value) if slot.several and isinstance(earlier, tuple) else value
