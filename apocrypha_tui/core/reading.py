"""Reading a typed command's words into its fields.

Most commands need no reader of their own: their fields are read in order, each as its annotation
says. A `Literal` is one of those words, a `bool` is the field's own name, and anything else is
marked with `Reads` or `Number`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar, get_args, get_origin

from pydantic import GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.model import LARGEST

_Context = TypeVar("_Context", bound=BaseContext)
_Command = TypeVar("_Command", bound=Command)


@dataclass(frozen=True)
class Reads(Generic[_Context]):
    """Marks a field with the function that reads it."""

    read: Callable[[_Context, Args], object]


@dataclass(frozen=True)
class Number:
    """Marks a whole number with what to call it and its range. With a default, it is optional."""

    what: str
    low: int = 0
    high: int = LARGEST

    def __get_pydantic_core_schema__(
        self, _type: type, _handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.int_schema(ge=self.low, le=self.high)


def reads_name(what: str) -> Reads[BaseContext]:
    """Marks a field that names something new."""
    return Reads(lambda _, args: args.name(what))


def reads_adjustment(what: str) -> Reads[BaseContext]:
    """Marks an `Adjustment`."""

    def read(_: BaseContext, args: Args) -> Adjustment:
        return args.adjustment(what)

    return Reads(read)


def read_fields(command_type: type[_Command], context: BaseContext, args: Args) -> _Command:
    fields = command_type.model_fields.items()
    values = {name: _read(name, field, context, args) for name, field in fields if name != "text"}
    return command_type.model_validate(values)


def _read(name: str, field: FieldInfo, context: BaseContext, args: Args) -> object:
    for mark in field.metadata:
        if isinstance(mark, Reads):
            return mark.read(context, args)
        if isinstance(mark, Number):
            if field.is_required() or args.at_number():
                return args.number(mark.what, mark.low, mark.high)
            return field.default
    if field.annotation is bool:
        return bool(args.flag(name))
    if get_origin(field.annotation) is Literal:
        words = [word for word in get_args(field.annotation) if word]
        return args.choice(*words) if field.is_required() else args.flag(*words) or field.default
    raise TypeError(f"Nothing says how to read the field {name}: give its rule a `read`.")
