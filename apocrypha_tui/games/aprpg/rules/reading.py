"""Reading the names of skills, Aspects and Conditions from a typed command."""

from typing import Annotated

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.ids import PartId
from apocrypha_tui.engine.reading import Reads, last_named
from apocrypha_tui.games.aprpg.rules.state import STRANGE, Context, Skill


def read_skill(context: Context, args: Args) -> Skill:
    table = context.table
    # A renamed Strange still answers to its first name, which scripts may use.
    renamed = table.strange.casefold() not in ("", STRANGE)
    former = [Skill(STRANGE, "Strange")] if renamed else []
    return table.skill(args.pick("skill", table.skills, former).id)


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
