"""`foe add` and `foe edit`, made from the figures that a game's adversaries declare.

A game whose sheets hold more than figures puts its own two rules in the place of these, and
builds them from the same parts.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, TypeVar, cast

from pydantic import create_model

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.reading import Ask, Clause, Number, marked_field, reads_name, reads_text
from apocrypha_tui.core.rulebook import FREE, NUMBERS_STAND, Rulebook
from apocrypha_tui.core.text import Name, Text, capital, identity
from apocrypha_tui.features.adversaries.rules.hurting import settle_change
from apocrypha_tui.features.adversaries.rules.placing import HowMany, Waiting, bring, retire_label
from apocrypha_tui.features.adversaries.rules.reading import AnyFoe
from apocrypha_tui.features.adversaries.state import Figure, Foe
from apocrypha_tui.features.party.rules.corrections import differences
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.context import RuleContext

_F = TypeVar("_F", bound=Foe)
_Add = TypeVar("_Add", bound="AddFoe")
_Edit = TypeVar("_Edit", bound="EditFoe")
_TEXTS_USAGE = '[description "TEXT"] [notes "TEXT"]'
_DESCRIPTION, _NOTES = reads_text("the description"), reads_text("the notes")


class AddFoe(Command):
    """`add_command` puts a game's name and figures before these fields."""

    description: Annotated[
        Text, _DESCRIPTION, Clause(), Ask("Description", "Players can read it.")
    ] = ""
    notes: Annotated[Text, _NOTES, Clause(), Ask("GM notes", "For you alone. Optional.")] = ""
    count: HowMany = 1
    waiting: Waiting = False

    def sheet(self, foe_type: type[_F]) -> _F:
        return foe_type.model_validate(_written(self, foe_type))


class EditFoe(Command):
    """`edit_command` adds a game's figures. What is None stays as it is."""

    foe: AnyFoe
    name: Annotated[Name | None, reads_name("the new name"), Clause()] = None
    description: Annotated[Text | None, _DESCRIPTION, Clause()] = None
    notes: Annotated[Text | None, _NOTES, Clause()] = None

    def applied_to(self, foe: _F) -> _F:
        return foe.model_validate(dict(foe) | _written(self, type(foe)))


def _written(command: Command, foe_type: type[Foe]) -> Json:
    fields = foe_type.model_fields
    return {field: value for field, value in command if field in fields and value is not None}


def add_command(foe_type: type[Foe], base: type[_Add]) -> type[_Add]:
    """Its options follow the name without a word, and its numbers are clauses."""
    called = reads_name(f"the {foe_type.noun}'s name")
    fields = {"name": marked_field(Name, ..., called, Ask("Name", "What do the players call it?"))}
    for figure in sorted(foe_type.figures(), key=lambda figure: not figure.options):
        info, ask = foe_type.model_fields[figure.field], _ask(figure)
        marks = [ask] if figure.options else [_number(figure), Clause(figure.word), ask]
        fields[figure.field] = marked_field(info.annotation, info.default, *marks)
    # The fields of the last base come first.
    sheet = create_model("Sheet", __base__=Command, **fields)
    return cast("type[_Add]", create_model(base.__name__, __base__=(base, sheet)))


def edit_command(foe_type: type[Foe], base: type[_Edit]) -> type[_Edit]:
    fields = {}
    for figure in foe_type.figures():
        marks = [Clause(figure.word)] if figure.options else [_number(figure), Clause(figure.word)]
        fields[figure.field] = marked_field(
            foe_type.model_fields[figure.field].annotation, None, *marks
        )
    return create_model(base.__name__, __base__=base, **fields)


def _number(figure: Figure) -> Number[BaseContext, Rules]:
    def called(context: BaseContext) -> str:
        return f"the {context.rules.worded(figure.label)}"

    return Number(called, figure.low, figure.high, presets=figure.presets)


def _ask(figure: Figure) -> Ask[RuleContext]:
    def label(context: BaseContext) -> str:
        return capital(context.rules.worded(figure.label))

    def usual(context: RuleContext, chosen: Mapping[str, object]) -> int | None:
        return figure.usual(context.rules, chosen) if figure.usual else None

    return Ask(label, figure.question, usual=usual if figure.usual else None)


def add_usage(foe_type: type[Foe], *own: str) -> str:
    figures = foe_type.figures()
    words = [f.word.upper() for f in figures if f.options]
    words += (f.usage if f.required else f"[{f.usage}]" for f in figures if not f.options)
    return " ".join(["foe add NAME", *words, *own, _TEXTS_USAGE, "[count N] [waiting]"])


def edit_usage(foe_type: type[Foe], *own: str) -> str:
    figures = (f"[{figure.usage}]" for figure in foe_type.figures())
    return " ".join(["foe edit FOE [name NEW]", *figures, *own, _TEXTS_USAGE])


def put_edited(context: RuleContext, old: Foe, new: Foe) -> None:
    """Put an edited adversary in its place, with a secret receipt. `settle_change` comes next."""
    if identity(new.name) != identity(old.name):
        require_unused(new.name, "an adversary", context.foes)
        retire_label(context, old)
    context.say_to_gm(f"{old.name} is corrected")
    for line in differences(old, new):
        context.say_to_gm(line)
    context.put_foe(new)


@cache
def sheet_rules(foe_type: type[Foe]) -> Rulebook:
    book, figures = Rulebook("Adversaries", traits=Trait.SECRET_NAMES), foe_type.figures()
    typed = [f.options[0] for f in figures if f.options]
    typed += (f"{f.word} {f.start or f.low}" for f in figures if not f.options)
    example = " ".join(['foe add "Rat Swarm"', *typed, "count 2"])

    @book.rule(add_command(foe_type, AddFoe), add_usage(foe_type), example, assistant=FREE)
    def add(context: RuleContext, command: AddFoe) -> None:
        """Put an adversary in play, or with `waiting` prepare it out of the players' sight."""
        bring(context, command.sheet(foe_type), command.count, waiting=command.waiting)

    @book.rule(
        edit_command(foe_type, EditFoe),
        edit_usage(foe_type),
        'foe edit {foe} description "It limps." -- It was hurt last time.',
        assistant=NUMBERS_STAND,
    )
    def edit(context: RuleContext, command: EditFoe) -> None:
        """Correct an adversary. Only what is named changes."""
        old = context.any_foe(command.foe)
        put_edited(context, old, new := command.applied_to(old))
        settle_change(context, old, new)

    return book
