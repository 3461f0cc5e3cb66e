"""The campaign's skills: their names, the fifth one, and those that house rules add."""

from typing import Annotated, Literal

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.reading import (
    Reads,
)
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import NUMBERS_STAND, Rulebook
from apocrypha_tui.core.text import Name, identity, some
from apocrypha_tui.games.aprpg.rules.pack import STRANGE, USUAL_SKILLS, AprpgRules, Skill
from apocrypha_tui.games.aprpg.rules.state import (
    Context,
)

book = Rulebook("Characters")


def read_skill(context: Context, args: Args) -> Skill:
    skills = context.table.skills
    # A renamed skill still answers to its first name, which scripts may use.
    ids, names = {s.id for s in skills}, {identity(s.name) for s in skills}
    former = [s for s in USUAL_SKILLS if s.id in ids and identity(s.name) not in names]
    return context.table.skill(args.pick("skill", skills, former).id)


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


def take_up_skills(context: Context, before: AprpgRules) -> None:
    """Put the skills of new house rules on the table, and any added ones on every sheet."""
    skills, table = context.rules.skills, context.table
    listed = skills.listed
    renamed = skills.strange.name != before.skills.strange.name
    taken = identity(table.strange) in {identity(s.name) for s in listed if s.id != STRANGE}
    context.table = replace(table, house_skills=() if listed == USUAL_SKILLS else listed)
    if table.strange not in ("", "Strange") and (renamed or taken):
        context.table = replace(context.table, strange="Strange")
        context.say(f"The fifth skill is {skills.strange.name}")
    for skill in listed[len(USUAL_SKILLS) :]:
        without = [who for who in context.characters if skill.id not in who.added_skills]
        for who in without:
            context.put(who.with_value(skill, skill.value))
        if without:
            context.say(f"{skill.name} is {skill.value:+d} for {some([c.name for c in without])}")
