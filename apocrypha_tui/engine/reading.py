"""Reading a typed command's words into its fields.

Most commands need no reader of their own: their fields are read in order, each as its annotation
says. A `Literal` is one of those words, a `bool` is the field's own name, and anything else is
marked with `Reads` or `Number`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar, get_args, get_origin

from pydantic import GetCoreSchemaHandler
from pydantic.fields import FieldInfo
from pydantic_core import CoreSchema, core_schema

from apocrypha_tui.engine.args import Adjustment, Args
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.context import RuleContext
from apocrypha_tui.engine.ids import CharacterId, FoeId
from apocrypha_tui.engine.model import LARGEST
from apocrypha_tui.engine.names import BadWords, kind_of
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rules import Rules
from apocrypha_tui.engine.table import Character, Foe, FoeStatus, Table

_Context = TypeVar("_Context", bound=RuleContext)
_Command = TypeVar("_Command", bound=Command)
_C = TypeVar("_C", bound=Character)
_F = TypeVar("_F", bound=Foe)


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


def reads_name(what: str) -> Reads[RuleContext]:
    """Marks a field that names something new."""
    return Reads(lambda _, args: args.name(what))


def reads_adjustment(what: str) -> Reads[RuleContext]:
    """Marks an `Adjustment`."""

    def read(_: RuleContext, args: Args) -> Adjustment:
        return args.adjustment(what)

    return Reads(read)


def read_fields(command_type: type[_Command], context: RuleContext, args: Args) -> _Command:
    fields = command_type.model_fields.items()
    values = {name: _read(name, field, context, args) for name, field in fields if name != "text"}
    return command_type.model_validate(values)


def _read(name: str, field: FieldInfo, context: RuleContext, args: Args) -> object:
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


def read_anyone(context: RuleContext[Table, Rules, _C, Foe], args: Args) -> _C:
    """A character, whether or not they are in play."""
    away = [c for c in context.characters if c.status != "active"]
    if not args.at_name(context.characters) and args.at_name(context.table.allies):
        name = args.pick("ally", context.table.allies).name
        marks = "" if context.seat else ': "ally harm" and "ally heal" mark their boxes'
        raise BadWords(f"{name} is an ally, who has no sheet and makes no roll{marks}.")
    return context.anyone(args.pick("character", context.party, away).id)


def read_teammate(context: RuleContext[Table, Rules, _C, Foe], args: Args) -> _C:
    """Any character in play."""
    return context.teammate(read_anyone(context, args).id)


def read_character(context: RuleContext[Table, Rules, _C, Foe], args: Args) -> _C:
    """The character who acts. A player may name only their own."""
    if context.seat and not args.more:
        args.offer([context.own])
        args.word("your character")
    return context.character(read_anyone(context, args).id)


def last_named(context: RuleContext[Table, Rules, _C, Foe]) -> _C:
    """The character who was read last, for a field that is part of their sheet."""
    return context.sheet(context.who[-1])


def read_any_foe(
    context: RuleContext[Table, Rules, Character, _F], args: Args, status: FoeStatus = "in_play"
) -> _F:
    """An adversary, preferring those with `status`. Players know only those that they have met."""
    known = [f for f in context.foes if not context.seat or f.status != "waiting"]
    others = [f for f in known if f.status != status]
    if not context.seat:
        args.offer(known)
        for label, wanted in context.table.foe_aliases.items():
            # An adversary that has since been given that name comes first.
            meant = [f for f in known if f.name == label] or [f for f in known if f.id == wanted]
            if meant and args.whole_name(label):
                return meant[0]
    return args.pick("adversary", [f for f in known if f.status == status], others)


def read_foe(context: RuleContext[Table, Rules, Character, _F], args: Args) -> _F:
    """An adversary in play."""
    args.offer(f for f in context.foes if f.status == "in_play")
    if not args.more:
        args.word("the adversary")
    foe = read_any_foe(context, args)
    try:
        return context.foe(foe.id)
    except Refusal as refusal:
        if foe.status == "waiting" and kind_of(foe.name) != foe.name:
            # So that `foe harm Guard 2` is read again, as 2 Harm for the Guard who is in play.
            raise BadWords(str(refusal)) from None
        raise


def read_faces(args: Args, *sides: int) -> tuple[int, ...] | None:
    """`dice A B`, the faces of real dice, if it comes next."""
    if not args.flag("dice"):
        return None
    return tuple(args.number("a die's face", 1, most) for most in sides)


Who = Annotated[CharacterId, Reads(lambda context, args: read_character(context, args).id)]
Anyone = Annotated[CharacterId, Reads(lambda context, args: read_anyone(context, args).id)]
FoeInPlay = Annotated[FoeId, Reads(lambda context, args: read_foe(context, args).id)]
AnyFoe = Annotated[FoeId, Reads(lambda context, args: read_any_foe(context, args).id)]
