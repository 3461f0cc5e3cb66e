"""Making characters, their Aspects, and the campaign's fifth skill."""

from collections.abc import Mapping
from typing import Annotated, Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.ids import PartId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Model, given, replace
from apocrypha_tui.core.reading import (
    Ask,
    Clause,
    Reads,
    read_fields,
    reads_name,
    reads_text,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import ASKS, FREE, NUMBERS_STAND
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import Name, Text, counted, listing
from apocrypha_tui.features.party.rules.joining import NewCharacter, join_party
from apocrypha_tui.features.party.rules.reading import Anyone, Who
from apocrypha_tui.games.aprpg.rules.pack import STRANGE
from apocrypha_tui.games.aprpg.rules.reading import ASPECTS, TRAITS, read_skill
from apocrypha_tui.games.aprpg.rules.sheet import describe_sheet
from apocrypha_tui.games.aprpg.rules.state import (
    FIVE_SKILLS,
    Adventurer,
    Aspect,
    AspectKind,
    Context,
    Skills,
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


def _starting_skills(context: Context, chosen: Mapping[PartId, int]) -> dict[PartId, int]:
    """Check the array. Left out, an added skill takes its own value if that remains, and
    otherwise it and Strange take what does."""
    skills, remaining = context.rules.skills.listed, [*context.rules.skills.array]
    values = listing(f"{value:+d}" for value in remaining)
    left_out = [skill for skill in skills if skill.id not in chosen]
    if missing := [s.name for s in left_out if s.id in FIVE_SKILLS and s.id != STRANGE]:
        raise Refusal(f"Give {listing(missing)} a value too: the skills share {values}.")
    for wanted, value in chosen.items():
        context.table.skill(wanted)
        if value not in remaining:
            raise Refusal(f"The skills share {values}, each once: {value:+d} does not fit.")
        remaining.remove(value)
    filled = {}
    for skill in reversed(left_out):
        filled[skill.id] = skill.value if skill.value in remaining else remaining[0]
        remaining.remove(filled[skill.id])
    return {**chosen, **filled}


class AddCharacter(NewCharacter):
    skills: dict[PartId, int]
    aspects: tuple[NewAspect, ...] = ()


def _read_character(context: Context, args: Args) -> AddCharacter:
    name, concept = args.name("the character's name"), ""
    skills: dict[PartId, int] = {}
    aspects: list[NewAspect] = []
    while args.at(*ASPECT_KINDS, "concept") or args.wants(context.table.skills):
        if args.at(*ASPECT_KINDS):
            aspects.append(read_fields(NewAspect, context, args))
        elif args.flag("concept"):
            concept = args.once("concept", args.word("the concept"))
        elif (skill := read_skill(context, args)).id in skills:
            raise Refusal(f"{skill.name} is given twice: give each skill one value.")
        else:
            skills[skill.id] = args.number(skill.name, -99, 99)
    return AddCharacter(name=name, concept=concept, skills=skills, aspects=tuple(aspects))


@book.rule(
    AddCharacter,
    "pc add NAME strong N swift N smooth N sharp N [strange N] trait NAME trait NAME flaw NAME "
    '[concept "TEXT"]',
    'pc add Wren strong -1 swift 2 smooth 0 sharp 1 strange -2 trait Climber about "Any wall." '
    "trait Kind flaw Nosy",
    read=_read_character,
    assistant=FREE,
    traits=Trait.MAKES_CHARACTER,
)
def add(context: Context, command: AddCharacter) -> None:
    """Make a character. Each Aspect may be followed by `about "TEXT"`."""
    aspects = tuple(new.described() for new in command.aspects)
    skills, wanted = _starting_skills(context, command.skills), context.rules.aspects
    kinds = [aspect.kind for aspect in aspects]
    if (kinds.count("trait"), kinds.count("flaw")) != (wanted.traits, wanted.flaws):
        raise Refusal(
            f"A new character has {counted(wanted.traits, 'Trait')} and "
            f"{counted(wanted.flaws, 'Flaw')}: give each as trait NAME or flaw NAME."
        )
    who = Adventurer(
        name=command.name,
        concept=command.concept,
        skills=Skills.model_validate({key: skills[key] for key in FIVE_SKILLS}),
        added_skills={key: value for key, value in skills.items() if key not in FIVE_SKILLS},
        aspects=aspects,
        luck=context.rules.luck.points,
    )
    ASPECTS.require_distinct(who)
    join_party(context, who, describe_sheet(who, context.table))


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


def _read_new_name(context: Context, args: Args) -> str:
    return args.name("the skill's name")


class ChangeFifthSkill(Command):
    change: Literal["keep", "drop", "rename"]
    name: Annotated[
        Name | None, Reads(_read_new_name, at=lambda _, args: args.fields["change"] == "rename")
    ] = None
    """What it is renamed as."""


@book.rule(
    ChangeFifthSkill,
    "strange keep|drop|rename [NAME]",
    "strange rename Tinker",
    assistant=NUMBERS_STAND,
)
def strange(context: Context, command: ChangeFifthSkill) -> None:
    """Keep the fifth skill, drop it, or rename it as a knack."""
    if command.change != "rename":
        name = "Strange" if command.change == "keep" else ""
    elif command.name:
        name = command.name
        require_unused(name, "a skill", (s for s in context.table.skills if s.id != STRANGE))
    else:
        raise Refusal("Give the skill its new name.")
    if name == context.table.strange:
        raise Refusal("That is how the fifth skill stands already.")
    context.table = replace(context.table, strange=name)
    context.say(f"The fifth skill is {context.table.fifth_skill or 'dropped'}")
