"""`pc set` and `foe set`, which fill in a field of a sheet."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quote, split_line
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import Ask, Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import ASKS, FREE, Rulebook
from apocrypha_tui.core.text import Line
from apocrypha_tui.features.adversaries.rules.reading import AnyFoe, read_any_foe
from apocrypha_tui.features.party.rules.reading import Anyone, read_anyone
from apocrypha_tui.games.from_file.rules.fields import (
    NONE,
    SheetField,
    Values,
    field_called,
    fields_for,
    read_field,
)
from apocrypha_tui.games.from_file.rules.file import FieldValue, GameFile
from apocrypha_tui.games.from_file.rules.state import Context

_VALUE = 'FIELD "TEXT"|OPTION ...|DICE|yes|no|none'


def _fields_of(context: Context, args: Args) -> list[SheetField]:
    return fields_for(context.rules, "everyone" if "who" in args.fields else "adversaries")


def _read_answer(context: Context, args: Args) -> FieldValue:
    """A form gives the whole value as one word."""
    field = field_called(_fields_of(context, args), str(args.fields["field"]))
    if field.rules.kind == "text":
        return field.read(args)
    value = field.read(words := Args(split_line(args.word("the value")).words, join="whole"))
    words.end()
    return value


def _as_typed(_: Context, value: FieldValue) -> str:
    if isinstance(value, tuple):
        return " ".join(map(quote, value)) or NONE
    return value if isinstance(value, str) else "yes" if value else "no"


_Field = Annotated[
    Line,
    Reads[Context, str](lambda context, args: read_field(args, _fields_of(context, args)).id),
    Ask("Field", "Which is meant?"),
]
_Value = Annotated[
    FieldValue,
    Reads(_read_answer, "the value", show=_as_typed, answer="phrase"),
    Ask("Value", "A text, options, dice, yes or no."),
]


class SetOwnField(Command):
    who: Anyone
    field: _Field
    value: _Value


class SetFoesField(Command):
    foe: AnyFoe
    field: _Field
    value: _Value


SetField = SetOwnField | SetFoesField


def _read_own(context: Context, args: Args) -> SetOwnField:
    who = read_anyone(context, args)
    field = read_field(args, fields_for(context.rules, "everyone"))
    return SetOwnField(who=who.id, field=field.id, value=field.read(args))


def _read_foes(context: Context, args: Args) -> SetFoesField:
    foe = read_any_foe(context, args)
    field = read_field(args, fields_for(context.rules, "adversaries"))
    return SetFoesField(foe=foe.id, field=field.id, value=field.read(args))


def _changed(field: SheetField, values: Values, command: SetField) -> dict[str, FieldValue]:
    if (value := field.checked(command.value)) == field.value(values):
        raise Refusal(f"Nothing would change: {field.name} is that already.")
    return {**values, field.id: value}


def _set_own(context: Context, command: SetOwnField) -> None:
    who = context.editable(command.who)
    field = field_called(fields_for(context.rules, "everyone"), command.field)
    now = _changed(field, who.fields, command)
    context.put(replace(who, fields=now))
    context.say(f"{who.name}'s sheet changes")
    context.say(field.change(who.fields, now))
    before, after = {*field.extras(who.fields)}, {*field.extras(now)}
    gains = any(e.modifier > 0 for e in after - before) or any(
        e.modifier < 0 for e in before - after
    )
    if gains or field.rules.kind == "dice":
        context.ask_gm_for_change()


def _set_foes(context: Context, command: SetFoesField) -> None:
    foe = context.any_foe(command.foe)
    field = field_called(fields_for(context.rules, "adversaries"), command.field)
    now = _changed(field, foe.fields, command)
    context.put_foe(replace(foe, fields=now))
    context.say_to_gm(f"{foe.name}'s sheet changes")
    context.say_to_gm(field.change(foe.fields, now))


def _example(field: SheetField) -> str:
    """The field's name, and a value that is not its first."""
    held, kind = field.value({}), field.rules.kind
    others = [quote(option.name) for option in field.rules.options if option.name != held]
    values = {"text": '"Tall, and never still."', "flag": "no" if held else "yes", "dice": "3d4+1"}
    return f"{quote(field.name)} {values.get(kind) or ('none' if held else others[0])}"


def fields_book(rules: GameFile) -> Rulebook:
    """It has each command only if there is a field for it."""
    own, foes = Rulebook("Characters"), Rulebook("Adversaries", traits=Trait.SECRET_NAMES)
    if fields := fields_for(rules, "everyone"):
        own.rule(
            SetOwnField,
            f"pc set WHO {_VALUE}",
            f"pc set {{pc}} {_example(fields[0])}",
            summary="Fill in a field of a character's sheet. A player asks for other dice, and for "
            "a change that would help their rolls.",
            read=_read_own,
            seats=True,
            assistant=ASKS,
        )(_set_own)
    if fields := fields_for(rules, "adversaries"):
        foes.rule(
            SetFoesField,
            f"foe set FOE {_VALUE}",
            f"foe set {{foe}} {_example(fields[0])}",
            summary="Fill in a field of an adversary's sheet, which players never see.",
            read=_read_foes,
            assistant=FREE,
        )(_set_foes)
    return Rulebook.joined((own, foes))
