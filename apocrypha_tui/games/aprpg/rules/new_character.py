"""Making a character: the starting skills, and the first Aspects."""

from collections.abc import Iterator, Mapping
from typing import cast

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_distinct
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json, PartId
from apocrypha_tui.core.reading import (
    read_fields,
)
from apocrypha_tui.core.refusal import Place, Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.text import counted, listing, shorten
from apocrypha_tui.features.party.rules.party import NewCharacter, join_party
from apocrypha_tui.games.aprpg.rules.aspects import ASPECT_KINDS, NewAspect
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, AprpgRules
from apocrypha_tui.games.aprpg.rules.sheet import ASPECTS
from apocrypha_tui.games.aprpg.rules.skills import (
    read_skill,
)
from apocrypha_tui.games.aprpg.rules.state import (
    FIVE_SKILLS,
    Adventurer,
    Aspect,
    AspectKind,
    Context,
    Skills,
)

book = Rulebook("Characters")


def ready_skills(ready: Json) -> dict[PartId, int]:
    """The values that a playbook gives."""
    tables = (cast("dict[PartId, int]", ready.get(key, {})) for key in ("skills", "added_skills"))
    return {skill: int(value) for table in tables for skill, value in table.items()}


def values_left(rules: AprpgRules, ready: Json) -> list[int]:
    """The starting values that a playbook has not used, for the skills that it leaves open.

    One that gives Strong, Swift, Smooth and Sharp leaves the others what remains.
    """
    spare = [*rules.skills.array]
    for value in [*ready_skills(ready).values()][: len(spare)]:
        spare.remove(min(spare, key=lambda each: abs(each - value)))
    return spare


def aspects_left(rules: AprpgRules, ready: Json) -> dict[AspectKind, int]:
    own = [
        Aspect.model_validate(each).kind for each in cast("list[Json]", ready.get("aspects", []))
    ]
    wanted = zip(ASPECT_KINDS, (rules.aspects.traits, rules.aspects.flaws), strict=True)
    seasoned = own and ready.get("level", 1) != 1
    return {kind: 0 if seasoned else max(count - own.count(kind), 0) for kind, count in wanted}


def _starting_skills(
    context: Context, chosen: Mapping[PartId, int], ready: Json
) -> dict[PartId, int]:
    """Check the array. Left out, an added skill takes its own value if that remains, and
    otherwise it and Strange take what does."""
    fixed, remaining = ready_skills(ready), values_left(context.rules, ready)
    skills = [skill for skill in context.rules.skills.listed if skill.id not in fixed]
    for skill_id in chosen.keys() & fixed.keys():
        name = context.table.skill(skill_id).name
        raise Refusal(f"That ready-made character has their own {name}: leave it out.")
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
    return {**fixed, **chosen, **filled}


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
    skills, wanted = _starting_skills(context, command.skills, {}), context.rules.aspects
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
    join_party(context, who)


def complete_sheet(context: Context, ready: Json, rest: NewCharacter | None) -> Json:
    own = rest if isinstance(rest, AddCharacter) else AddCharacter(name="Anyone", skills={})
    skills, left = _starting_skills(context, own.skills, ready), aspects_left(context.rules, ready)
    wanted = [kind for kind, count in left.items() for _ in range(count)]
    if sorted(new.kind for new in own.aspects) != sorted(wanted):
        if not wanted:
            raise Refusal("That ready-made character has all their Aspects: give no more.")
        words = " ".join(f"{kind} NAME" for kind in wanted)
        raise Refusal(
            f"That ready-made character leaves {counted(len(wanted), 'Aspect')} to you: "
            f"add {words}."
        )
    aspects = (
        *map(Aspect.model_validate, cast("list[Json]", ready.get("aspects", []))),
        *(new.described() for new in own.aspects),
    )
    require_distinct("an Aspect", aspects)
    return {
        **ready,
        "skills": {key: skills[key] for key in FIVE_SKILLS},
        "added_skills": {key: value for key, value in skills.items() if key not in FIVE_SKILLS},
        "aspects": aspects,
    }


def sheet_faults(fields: Json, rules: AprpgRules) -> Iterator[tuple[Place, str]]:
    known = [added.skill.id for added in rules.skills.added]
    for key in typed if isinstance(typed := fields.get("added_skills"), dict) else ():
        if key not in known:
            yield ("added_skills", key), f'the house rules add no skill "{shorten(key)}"'
