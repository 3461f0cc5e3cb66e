"""Setting the numbers on a sheet by hand."""

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.model import PartId, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import Rulebook, needs_trust
from apocrypha_tui.features.tracks.rules.corrections import (
    CorrectNumbers,
    correcting,
    read_figures,
    read_whose,
)
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS
from apocrypha_tui.games.aprpg.rules.skills import read_skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context

book = Rulebook("Wounds and minds")
LOWEST_SKILL = -99


class CorrectSheet(CorrectNumbers):
    other_numbers = (
        Track("level", "level", 999, least=1, field="level"),
        Track("bonus", "next roll bonus", 99, field="next_roll"),
        Track("advantage", "next attack bonus", 99, field="next_attack"),
    )

    unstable: bool | None = None
    skills: dict[PartId, int] = {}


def _read_correction(context: Context, args: Args) -> CorrectSheet:
    command = read_figures(context, args, CorrectSheet(who=read_whose(context, args)))
    while command.who and (args.at("unstable") or args.wants(context.table.skills)):
        if args.flag("unstable"):
            unstable = args.once("unstable", args.choice("yes", "no")) == "yes"
            command = replace(command, unstable=unstable)
        else:
            skill, most = read_skill(context, args), context.rules.skills.max
            value = args.once(skill.name, args.number(skill.name, LOWEST_SKILL, most))
            command = replace(command, skills={**command.skills, skill.id: value})
        command = read_figures(context, args, command)
    return command


@book.rule(
    CorrectSheet,
    "correct WHO [harm|stress|luck|xp|level|bonus|advantage N|+N|-N]... [SKILL N]... "
    "[unstable yes|no]",
    "correct {pc} luck 3 sharp 3 -- Copied wrongly from paper.",
    read=_read_correction,
    seats=True,
    assistant=needs_trust('use "harm", "heal", "stress", "calm" or "advance"'),
)
def correct_numbers(context: Context, command: CorrectSheet) -> None:
    """Correct any number on a sheet, with no side effects."""
    with correcting(context, command):
        if command.who:
            context.put(_with_own_changes(context, context.sheet(command.who), command))


def _with_own_changes(context: Context, now: Adventurer, command: CorrectSheet) -> Adventurer:
    if command.unstable not in (None, now.unstable):
        now = replace(now, unstable=not now.unstable)
        context.say("now unstable" if now.unstable else "no longer unstable")
    most = context.rules.skills.max
    for wanted, value in command.skills.items():
        skill = context.table.skill(wanted)
        if not LOWEST_SKILL <= value <= most:
            raise Refusal(
                f"{value} is out of range: {skill.name} is from {LOWEST_SKILL} to {most}."
            )
        if value != now.value_of(skill):
            called = skill.id if skill in USUAL_SKILLS else skill.name
            context.say(f"{called} {now.value_of(skill)}→{value}")
            now = now.with_value(skill, value)
    return now
