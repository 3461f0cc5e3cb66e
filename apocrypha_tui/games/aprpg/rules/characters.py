"""Making characters, their Aspects, and the campaign's fifth skill."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.party import differences
from apocrypha_tui.engine.names import require_unused, swap
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.text import counted, listing
from apocrypha_tui.games.aprpg.rules.state import SKILLS, Adventurer, Aspect, Play, Skills
from apocrypha_tui.games.aprpg.rules.tracks import skill_of

book = Rulebook("Characters")


def aspect_of(args: Args, who: Adventurer) -> Aspect:
    return args.pick(f"Aspect of {who.name}", who.aspects)


def _aspect(args: Args, kind: str, description: str = "") -> Aspect:
    name = args.name(f"the {kind.title()}'s name")
    about = {"description": description} | args.texts(about="description")
    return Aspect.model_validate({"name": name, "kind": kind, **about})


def gain_aspect(context: Context, args: Args, who: Adventurer, kind: str) -> None:
    aspect = _aspect(args, kind, context.text)
    require_unused(aspect.name, "an Aspect", who.aspects)
    context.put(who, aspects=(*who.aspects, aspect))
    context.say(f"{who.name} gains the {kind.title()} {aspect.name}")
    context.highlight(f"{who.name} gained the {kind.title()} {aspect.name}")


def improve_trait(context: Context, args: Args, who: Adventurer) -> None:
    trait = args.pick(f"Trait of {who.name}", [a for a in who.aspects if a.kind == "trait"])
    better = trait.replace(improved=trait.improved + 1, description=context.text or trait.description)
    context.put(who, aspects=swap(who.aspects, trait, better))
    context.say(f"{who.name} improves {trait.name}")


def _skills(context: Context, given: dict[str, int]) -> Skills:
    """Check the array. Left out, Strange takes the value that remains."""
    starting = context.rules.skills.starting
    values = listing(f"{value:+d}" for value in starting)
    if missing := [key.title() for key in SKILLS if key not in given and key != "strange"]:
        raise Refusal(f"Give {listing(missing)} a value too: the skills share {values}.")
    remaining = [*starting]
    for value in given.values():
        if value not in remaining:
            raise Refusal(f"The skills share {values}, each once: {value:+d} does not fit.")
        remaining.remove(value)
    return Skills(**given, **({"strange": remaining[0]} if remaining else {}))


@book.rule(
    "pc add NAME strong N swift N smooth N sharp N [strange N] trait NAME trait NAME flaw NAME "
    '[concept "TEXT"]',
    'pc add Wren strong -1 swift 2 smooth 0 sharp 1 strange -2 trait Climber about "Any wall." '
    "trait Kind flaw Nosy",
)
def add(context: Context, args: Args) -> None:
    """Make a character. Each Aspect may be followed by `about "TEXT"`."""
    name, concept = args.name("the character's name"), ""
    given: dict[str, int] = {}
    aspects: list[Aspect] = []
    while args.at("trait", "flaw", "concept") or args.wants(context.table.skills):
        if kind := args.flag("trait", "flaw"):
            aspects.append(_aspect(args, kind))
            require_unused(aspects[-1].name, "an Aspect", aspects[:-1])
        elif args.flag("concept"):
            concept = args.word("the concept")
        elif (skill := skill_of(context, args)).key in given:
            raise Refusal(f"{skill.name} is given twice: give each skill one value.")
        else:
            given[skill.key] = args.number(skill.name, -99, 99)
    skills, wanted = _skills(context, given), context.rules.aspects
    kinds = [aspect.kind for aspect in aspects]
    if (kinds.count("trait"), kinds.count("flaw")) != (wanted.traits, wanted.flaws):
        raise Refusal(
            f"A new character has {counted(wanted.traits, 'Trait')} and "
            f"{counted(wanted.flaws, 'Flaw')}: give each as trait NAME or flaw NAME."
        )
    luck = context.rules.luck.points
    context.add_character(
        Adventurer(name=name, concept=concept, skills=skills, aspects=tuple(aspects), luck=luck)
    )
    context.say(f"{name} joins the party")
    context.say(", ".join(f"{skill.name} {skills.of(skill):+d}" for skill in context.table.skills))
    context.highlight(f"{name} joined the party")


@book.rule("aspect add WHO trait|flaw NAME", "aspect add {pc} flaw Hunted -- They know her face.")
def add_aspect(context: Context, args: Args) -> None:
    """Gain a Trait or a Flaw in play. The text is its description."""
    gain_aspect(context, args, context.character(args), args.choice("trait", "flaw"))


@book.rule("aspect improve WHO TRAIT", "aspect improve {pc} {aspect}")
def improve_aspect(context: Context, args: Args) -> None:
    """Improve a Trait outside a level-up. The text is its new description."""
    improve_trait(context, args, context.character(args))


@book.rule(
    'aspect edit WHO ASPECT [name NEW] [about "TEXT"]',
    'aspect edit {pc} {aspect} about "Tireless."',
)
def edit_aspect(context: Context, args: Args) -> None:
    """Rename an Aspect, or describe it anew."""
    who = context.anyone(args)
    aspect = aspect_of(args, who)
    changes = args.texts(name="name", about="description")
    new = aspect.replace(**changes)
    require_unused(new.name, "an Aspect", (a for a in who.aspects if a != aspect))
    context.say(f"{who.name}'s {aspect.name} is corrected")
    for line in differences(aspect, changes):
        context.say(line)
    context.put(who, aspects=swap(who.aspects, aspect, new))


@book.rule("aspect remove WHO ASPECT", "aspect remove {pc} {aspect}")
def remove_aspect(context: Context, args: Args) -> None:
    """Lose an Aspect."""
    who = context.anyone(args)
    aspect = aspect_of(args, who)
    context.put(who, aspects=swap(who.aspects, aspect))
    context.say(f"{who.name} loses the {aspect.kind.title()} {aspect.name}")


@book.rule("strange keep|drop|rename [NAME]", "strange rename Tinker")
def strange(context: Context, args: Args) -> None:
    """Keep the fifth skill, drop it, or rename it as a knack."""
    choice = args.choice("keep", "drop", "rename")
    name = {"keep": "Strange", "drop": ""}.get(choice)
    if name is None:
        name = args.name("the skill's name")
        require_unused(name, "a skill", context.table.skills[:4])
    if name == context.table.strange:
        raise Refusal("That is how the fifth skill stands already.")
    context.update(strange=name)
    context.say(f"The fifth skill is {name or 'dropped'}")
