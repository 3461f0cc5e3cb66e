"""Reading the names of characters, skills, Aspects and Conditions from a typed command."""

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.text import identity
from apocrypha_tui.features.party.rules.parts import Parts
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS, Skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Aspect, Condition, Context


def read_skill(context: Context, args: Args) -> Skill:
    skills = context.table.skills
    # A renamed skill still answers to its first name, which scripts may use.
    ids, names = {s.id for s in skills}, {identity(s.name) for s in skills}
    former = [s for s in USUAL_SKILLS if s.id in ids and identity(s.name) not in names]
    return context.table.skill(args.pick("skill", skills, former).id)


ASPECTS = Parts[Adventurer, Aspect]("Aspect", lambda who: who.aspects)
TRAITS = Parts[Adventurer, Aspect]("Trait", lambda who: who.traits)
CONDITIONS = Parts[Adventurer, Condition]("Condition", lambda who: who.conditions)
