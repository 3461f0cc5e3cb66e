"""Making characters, their Aspects, and the campaign's fifth skill."""

from collections.abc import Mapping
from typing import Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused, swap
from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Model, given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import ASKS, FREE, NUMBERS_STAND
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.core.text import Name, Text, counted, listing
from apocrypha_tui.features.party.rules.reading import Anyone, Who, read_anyone, read_character
from apocrypha_tui.features.party.rules.sheets import differences
from apocrypha_tui.games.aprpg.rules.pack import STRANGE
from apocrypha_tui.games.aprpg.rules.reading import TheirAspect, TheirTrait, read_aspect, read_skill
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


class NewAspect(Model):
    kind: AspectKind
    name: Name
    about: Text | None = None
    """Its description. For one that is gained in play, the command's text stands in for this."""

    def described(self, otherwise: str = "") -> Aspect:
        return Aspect(name=self.name, kind=self.kind, description=given(self.about, otherwise))


def read_new_aspect(args: Args, kind: AspectKind) -> NewAspect:
    name = args.name(f"the {kind.title()}'s name")
    return NewAspect(kind=kind, name=name, about=args.texts("about").get("about"))


def gain_aspect(context: Context, who: Adventurer, new: NewAspect) -> None:
    require_unused(new.name, "an Aspect", who.aspects)
    aspect = new.described(context.text).among(who.aspects)
    context.put(replace(who, aspects=(*who.aspects, aspect)))
    context.say(f"{who.name} gains the {new.kind.title()} {new.name}")
    context.highlight(who.name, f"gained the {new.kind.title()} {new.name}")


def improve_trait(context: Context, who: Adventurer, wanted: PartId) -> None:
    trait = part_by_id(who.traits, wanted, "Trait")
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


class AddCharacter(Command):
    name: Name
    concept: Text = ""
    skills: dict[PartId, int]
    aspects: tuple[NewAspect, ...] = ()


def _read_character(context: Context, args: Args) -> AddCharacter:
    name, concept = args.name("the character's name"), ""
    skills: dict[PartId, int] = {}
    aspects: list[NewAspect] = []
    while args.at(*ASPECT_KINDS, "concept") or args.wants(context.table.skills):
        if kind := args.flag(*ASPECT_KINDS):
            aspects.append(read_new_aspect(args, kind))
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
    for place, aspect in enumerate(aspects):
        require_unused(aspect.name, "an Aspect", aspects[:place])
    skills, wanted = _starting_skills(context, command.skills), context.rules.aspects
    kinds = [aspect.kind for aspect in aspects]
    if (kinds.count("trait"), kinds.count("flaw")) != (wanted.traits, wanted.flaws):
        raise Refusal(
            f"A new character has {counted(wanted.traits, 'Trait')} and "
            f"{counted(wanted.flaws, 'Flaw')}: give each as trait NAME or flaw NAME."
        )
    name = command.name
    who = Adventurer(
        name=name,
        concept=command.concept,
        skills=Skills.model_validate({key: skills[key] for key in FIVE_SKILLS}),
        added_skills={key: value for key, value in skills.items() if key not in FIVE_SKILLS},
        aspects=aspects,
        luck=context.rules.luck.points,
    )
    context.add_character(who)
    context.say(f"{name} joins the party")
    context.say(", ".join(f"{s.name} {who.value_of(s):+d}" for s in context.table.skills))
    context.highlight(name, "joined the party")


class AddAspect(Command):
    who: CharacterId
    aspect: NewAspect


def _read_addition(context: Context, args: Args) -> AddAspect:
    who = read_character(context, args)
    return AddAspect(who=who.id, aspect=read_new_aspect(args, args.choice(*ASPECT_KINDS)))


@book.rule(
    AddAspect,
    "aspect add WHO trait|flaw NAME",
    "aspect add {pc} flaw Hunted -- They know her face.",
    read=_read_addition,
    seats=True,
    assistant=ASKS,
)
def add_aspect(context: Context, command: AddAspect) -> None:
    """Gain a Trait or a Flaw in play. The text is its description."""
    gain_aspect(context, context.character(command.who), command.aspect)
    context.ask_gm_for_change()


class ImproveTrait(Command):
    who: Who
    trait: TheirTrait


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


class EditAspect(Command):
    who: CharacterId
    aspect: PartId
    name: Name | None = None
    about: Text | None = None


def _read_edit(context: Context, args: Args) -> EditAspect:
    who, aspect = read_anyone(context, args), read_aspect(context, args)
    texts = args.texts("name", "about")
    return EditAspect(who=who.id, aspect=aspect, name=texts.get("name"), about=texts.get("about"))


@book.rule(
    EditAspect,
    'aspect edit WHO ASPECT [name NEW] [about "TEXT"]',
    'aspect edit {pc} {aspect} about "Tireless."',
    read=_read_edit,
    seats=True,
    assistant=ASKS,
)
def edit_aspect(context: Context, command: EditAspect) -> None:
    """Rename an Aspect, or describe it anew. A player asks for a new name."""
    who = context.editable(command.who)
    old = part_by_id(who.aspects, command.aspect, "Aspect")
    new = old.renamed(given(command.name, old.name))
    new = replace(new, description=given(command.about, old.description))
    require_unused(new.name, "an Aspect", (a for a in who.aspects if a != old))
    context.say(f"{who.name}'s {old.name} is corrected")
    for line in differences(old, new):
        context.say(line)
    context.put(replace(who, aspects=swap(who.aspects, old, new)))
    if new.name != old.name:
        context.ask_gm_for_change(f"a change to {old.name}")


class RemoveAspect(Command):
    who: Anyone
    aspect: TheirAspect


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
    aspect = part_by_id(who.aspects, command.aspect, "Aspect")
    context.put(replace(who, aspects=swap(who.aspects, aspect)))
    context.say(f"{who.name} loses the {aspect.kind.title()} {aspect.name}")
    context.ask_gm_for_change()


class ChangeFifthSkill(Command):
    change: Literal["keep", "drop", "rename"]
    name: Name | None = None
    """What it is renamed as."""


def _read_fifth_skill(context: Context, args: Args) -> ChangeFifthSkill:
    command = ChangeFifthSkill(change=args.choice("keep", "drop", "rename"))
    if command.change == "rename":
        return replace(command, name=args.name("the skill's name"))
    return command


@book.rule(
    ChangeFifthSkill,
    "strange keep|drop|rename [NAME]",
    "strange rename Tinker",
    read=_read_fifth_skill,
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
