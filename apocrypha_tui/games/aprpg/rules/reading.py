"""Reading the names of characters, skills, Aspects and Conditions from a typed command."""

from collections.abc import Sequence
from typing import Annotated

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.reading import Reads
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.party.rules.reading import last_named, read_character
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS, Skill
from apocrypha_tui.games.aprpg.rules.state import Context


def whole_party(context: Context) -> tuple[CharacterId, ...]:
    if not context.party:
        raise Refusal('The party is empty: "pc add" makes a character.')
    return tuple(who.id for who in context.party)


def read_several(context: Context, args: Args, *, before: Sequence[str] = ()) -> list[CharacterId]:
    """`WHO ...` or `all`, up to a number or one of `before`."""
    if not args.at_name(context.characters) and (args.flag("all") or args.flag("everyone")):
        return [*whole_party(context)]
    named = [read_character(context, args).id]
    while args.wants(context.party, before=before) and not args.at_number():
        if not args.at_name(context.characters):
            break
        if (who := read_character(context, args)).id in named:
            args.fail(f"{who.name} is named twice")
        named.append(who.id)
    return named


def read_skill(context: Context, args: Args) -> Skill:
    skills = context.table.skills
    # A renamed skill still answers to its first name, which scripts may use.
    ids, names = {s.id for s in skills}, {identity(s.name) for s in skills}
    former = [s for s in USUAL_SKILLS if s.id in ids and identity(s.name) not in names]
    return context.table.skill(args.pick("skill", skills, former).id)


def read_aspect(context: Context, args: Args) -> PartId:
    who = last_named(context)
    return args.pick(f"Aspect of {who.name}", who.aspects).id


def read_trait(context: Context, args: Args) -> PartId:
    who = last_named(context)
    return args.pick(f"Trait of {who.name}", who.traits).id


def read_condition(context: Context, args: Args) -> PartId:
    who = last_named(context)
    return args.pick(f"Condition of {who.name}", who.conditions).id


TheirAspect = Annotated[PartId, Reads(read_aspect)]
TheirTrait = Annotated[PartId, Reads(read_trait)]
TheirCondition = Annotated[PartId, Reads(read_condition)]
