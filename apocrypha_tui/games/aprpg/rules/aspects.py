"""Gaining, improving, editing and losing an Aspect."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import swap
from apocrypha_tui.core.model import Model, PartId, given, replace
from apocrypha_tui.core.reading import (
    Ask,
    Clause,
    Reads,
    reads_name,
    reads_text,
)
from apocrypha_tui.core.rulebook import ASKS, Rulebook
from apocrypha_tui.core.text import Name, Text
from apocrypha_tui.features.party.rules.reading import Anyone, Who
from apocrypha_tui.games.aprpg.rules.sheet import ASPECTS, TRAITS
from apocrypha_tui.games.aprpg.rules.state import (
    Adventurer,
    Aspect,
    AspectKind,
    Context,
)

book = Rulebook("Characters")
ASPECT_KINDS: tuple[AspectKind, ...] = ("trait", "flaw")
ASPECT_QUESTIONS: dict[AspectKind, str] = {
    "trait": "What is good about them?",
    "flaw": "What gets them into trouble?",
}


def _read_name(context: Context, args: Args) -> str:
    return args.name(f"the {str(args.fields['kind']).title()}'s name")


class NewAspect(Model):
    kind: AspectKind
    name: Annotated[Name, Reads(_read_name)]
    about: Annotated[Text | None, reads_text("the text after about"), Clause()] = None
    """Its description. For one that is gained in play, the command's text stands in for this."""

    def described(self, otherwise: str = "") -> Aspect:
        return Aspect(name=self.name, kind=self.kind, description=given(self.about, otherwise))


def gain_aspect(context: Context, who: Adventurer, new: NewAspect) -> None:
    ASPECTS.require_unused(new.name, who)
    aspect = new.described(context.text).among(who.aspects)
    context.put(replace(who, aspects=(*who.aspects, aspect)))
    context.say(f"{who.name} gains the {new.kind.title()} {new.name}")
    context.highlight(who.name, f"gained the {new.kind.title()} {new.name}")


def improve_trait(context: Context, who: Adventurer, wanted: PartId) -> None:
    trait = TRAITS.find(who, wanted)
    description = context.text or trait.description
    better = replace(trait, improved=trait.improved + 1, description=description)
    context.put(replace(who, aspects=swap(who.aspects, trait, better)))
    context.say(f"{who.name} improves {trait.name}")


class AddAspect(Command):
    who: Who
    aspect: NewAspect


@book.rule(
    AddAspect,
    "aspect add WHO trait|flaw NAME",
    "aspect add {pc} flaw Hunted -- They know her face.",
    seats=True,
    assistant=ASKS,
)
def add_aspect(context: Context, command: AddAspect) -> None:
    """Gain a Trait or a Flaw in play. The text is its description."""
    gain_aspect(context, context.character(command.who), command.aspect)
    context.ask_gm_for_change()


class ImproveTrait(Command):
    who: Who
    trait: Annotated[PartId, TRAITS.reads, Ask("Trait")]


@book.rule(
    ImproveTrait,
    "aspect improve WHO TRAIT",
    "aspect improve {pc} {aspect}",
    seats=True,
    assistant=ASKS,
)
def improve_aspect(context: Context, command: ImproveTrait) -> None:
    """Improve a Trait outside a level-up. The text is its new description."""
    improve_trait(context, context.character(command.who), command.trait)
    context.ask_gm_for_change()


class AspectCommand(Command):
    who: Anyone
    aspect: Annotated[PartId, ASPECTS.reads, Ask("Aspect")]


class EditAspect(AspectCommand):
    name: Annotated[Name | None, reads_name("its name"), Clause(), Ask("Name")] = None
    about: Annotated[Text | None, reads_text("its meaning"), Clause(), Ask("Meaning")] = None


@book.rule(
    EditAspect,
    'aspect edit WHO ASPECT [name NEW] [about "TEXT"]',
    'aspect edit {pc} {aspect} about "Tireless."',
    seats=True,
    assistant=ASKS,
)
def edit_aspect(context: Context, command: EditAspect) -> None:
    """Rename an Aspect, or describe it anew. A player asks for a new name."""
    who = context.editable(command.who)
    old = ASPECTS.find(who, command.aspect)
    new = old.renamed(given(command.name, old.name))
    new = replace(new, description=given(command.about, old.description))
    context.put(replace(who, aspects=ASPECTS.corrected(context, who, old, new)))
    if new.name != old.name:
        context.ask_gm_for_change(f"a change to {old.name}")


class RemoveAspect(AspectCommand):
    pass


@book.rule(
    RemoveAspect,
    "aspect remove WHO ASPECT",
    "aspect remove {pc} {aspect}",
    seats=True,
    assistant=ASKS,
)
def remove_aspect(context: Context, command: RemoveAspect) -> None:
    """Lose an Aspect."""
    who = context.editable(command.who)
    aspect = ASPECTS.find(who, command.aspect)
    context.put(replace(who, aspects=swap(who.aspects, aspect)))
    context.say(f"{who.name} loses the {aspect.kind.title()} {aspect.name}")
    context.ask_gm_for_change()
