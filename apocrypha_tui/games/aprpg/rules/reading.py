"""Reading the names of characters, skills, Aspects and Conditions from a typed command."""

from collections.abc import Sequence

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.party.rules.parts import Parts
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS, Skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Aspect, Condition, Context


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


ASPECTS = Parts[Adventurer, Aspect]("Aspect", lambda who: who.aspects)
TRAITS = Parts[Adventurer, Aspect]("Trait", lambda who: who.traits)
CONDITIONS = Parts[Adventurer, Condition]("Condition", lambda who: who.conditions)
