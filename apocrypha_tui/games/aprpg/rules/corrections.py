"""Setting the numbers on a sheet by hand."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from apocrypha_tui.engine.args import Adjustment, Args
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.corrections import differences
from apocrypha_tui.engine.ids import CharacterId, PartId
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.reading import read_anyone
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.reading import read_skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context

book = Rulebook("Wounds and minds")
FigureName = Literal["harm", "stress", "luck", "xp", "level", "bonus", "advantage"]
LOWEST_SKILL = -99


class Figure(NamedTuple):
    """A number on a sheet, with its range."""

    value: int
    low: int
    high: int
    set_to: Callable[[int], Adventurer]


def figures(who: Adventurer, rules: AprpgRules) -> dict[FigureName, Figure]:
    most_xp = max(rules.experience.level_at, who.xp)
    return {
        "harm": Figure(who.harm, 0, rules.harm.boxes, lambda n: replace(who, harm=n)),
        "stress": Figure(who.stress, 0, rules.stress.boxes, lambda n: replace(who, stress=n)),
        "luck": Figure(who.luck, 0, rules.luck.points, lambda n: replace(who, luck=n)),
        "xp": Figure(who.xp, 0, most_xp, lambda n: replace(who, xp=n)),
        "level": Figure(who.level, 1, 999, lambda n: replace(who, level=n)),
        "bonus": Figure(who.next_roll, 0, 99, lambda n: replace(who, next_roll=n)),
        "advantage": Figure(who.next_attack, 0, 99, lambda n: replace(who, next_attack=n)),
    }


def _adjusted(who: Adventurer, rules: AprpgRules, name: FigureName, by: Adjustment) -> Adventurer:
    figure = figures(who, rules)[name]
    return figure.set_to(by.applied(f"{who.name}'s {name}", figure.value, figure.high, figure.low))


class CorrectNumbers(Command):
    who: CharacterId
    figures: dict[FigureName, Adjustment] = {}
    unstable: bool | None = None
    skills: dict[PartId, int] = {}


def _read_correction(context: Context, args: Args) -> CorrectNumbers:
    who, rules = read_anyone(context, args), context.rules
    names, command = figures(who, rules), CorrectNumbers(who=who.id)
    while args.at(*names, "unstable") or args.wants(context.table.skills):
        if name := args.flag(*names):
            adjustment = args.adjustment(f"{who.name}'s {name}")
            _adjusted(who, rules, name, adjustment)  # A later value does not excuse this one.
            command = replace(command, figures={**command.figures, name: adjustment})
        elif args.flag("unstable"):
            command = replace(command, unstable=args.choice("yes", "no") == "yes")
        else:
            skill = read_skill(context, args)
            value = args.number(skill.name, LOWEST_SKILL, rules.skills.max)
            command = replace(command, skills={**command.skills, skill.id: value})
    return command


@book.rule(
    CorrectNumbers,
    "correct WHO [harm|stress|luck|xp|level|bonus|advantage N|+N|-N]... [SKILL N]... "
    "[unstable yes|no]",
    "correct {pc} luck 3 sharp 3 -- Copied wrongly from paper.",
    read=_read_correction,
)
def correct_numbers(context: Context, command: CorrectNumbers) -> None:
    """Correct any number on a sheet, with no side effects."""
    was = now = context.anyone(command.who)
    context.say(f"{was.name}'s sheet is corrected")
    for name, adjustment in command.figures.items():
        now = _put(context, _adjusted(now, context.rules, name, adjustment))
    if command.unstable is not None:
        now = _put(context, replace(now, unstable=command.unstable))
    skills, most = now.skills, context.rules.skills.max
    for wanted, value in command.skills.items():
        skill = context.table.skill(wanted)
        if not LOWEST_SKILL <= value <= most:
            raise Refusal(
                f"{value} is out of range: {skill.name} is from {LOWEST_SKILL} to {most}."
            )
        skills = skills.with_value(skill, value)
    if _put(context, replace(now, skills=skills)) == was:
        raise Refusal("Nothing would change: give a field and a new value for it.")


def _put(context: Context, new: Adventurer) -> Adventurer:
    """One change at a time, so that the receipt lists them as they were given."""
    old = context.sheet(new.id)
    if new != old:
        for line in differences(old, new):
            context.say(line)
    return context.put(new)
