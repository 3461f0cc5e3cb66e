"""Setting the numbers on a sheet by hand."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Self, cast

from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.replay.playing_again import SetsNumbers
from apocrypha_tui.core.rights import needs_trust
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.rules import Rules
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.party.rules.reading import read_anyone
from apocrypha_tui.features.party.rules.sheets import NothingChanges, sheet_in
from apocrypha_tui.games.aprpg.rules.pack import USUAL_SKILLS, AprpgRules
from apocrypha_tui.games.aprpg.rules.reading import read_skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context

book = Rulebook("Wounds and minds")
FigureName = Literal["harm", "stress", "luck", "xp", "level", "bonus", "advantage"]
LOWEST_SKILL = -99
_FIELDS: dict[FigureName, str] = {"bonus": "next roll", "advantage": "next attack"}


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


def _called(rules: AprpgRules, name: FigureName) -> str:
    """The word that the command has for it, unless the campaign has its own."""
    return rules.terms().get("Experience" if name == "xp" else name.title(), name)


def _adjusted(context: Context, who: Adventurer, name: FigureName, by: Adjustment) -> Adventurer:
    figure = figures(who, context.rules)[name]
    what = f"{who.name}'s {_called(context.rules, name)}"
    return figure.set_to(context.adjusted(by, what, figure.value, figure.high, figure.low))


class CorrectNumbers(SetsNumbers):
    who: CharacterId
    figures: dict[FigureName, Adjustment] = {}
    unstable: bool | None = None
    skills: dict[PartId, int] = {}

    def following(self, was: BaseTable, now: BaseTable, rules: Rules) -> Self:
        old, new = (
            figures(cast("Adventurer", sheet_in(table, self.who)), cast("AprpgRules", rules))
            for table in (was, now)
        )
        moved = {n: by.following(old[n].value, new[n].value) for n, by in self.figures.items()}
        return replace(self, figures=moved)


def _read_correction(context: Context, args: Args) -> CorrectNumbers:
    who, rules = read_anyone(context, args), context.rules
    names, command = figures(who, rules), CorrectNumbers(who=who.id)
    while args.at(*names, "unstable") or args.wants(context.table.skills):
        if name := args.flag(*names):
            adjustment = args.adjustment(f"{who.name}'s {name}")
            if adjustment.relative and name in command.figures:
                args.repeated(name)
            args.once(name, adjustment)
            command = replace(command, figures={**command.figures, name: adjustment})
        elif args.flag("unstable"):
            command = replace(
                command, unstable=args.once("unstable", args.choice("yes", "no")) == "yes"
            )
        else:
            skill = read_skill(context, args)
            value = args.once(skill.name, args.number(skill.name, LOWEST_SKILL, rules.skills.max))
            command = replace(command, skills={**command.skills, skill.id: value})
    return command


@book.rule(
    CorrectNumbers,
    "correct WHO [harm|stress|luck|xp|level|bonus|advantage N|+N|-N]... [SKILL N]... "
    "[unstable yes|no]",
    "correct {pc} luck 3 sharp 3 -- Copied wrongly from paper.",
    read=_read_correction,
    seats=True,
    assistant=needs_trust('use "harm", "heal", "stress", "calm" or "advance"'),
)
def correct_numbers(context: Context, command: CorrectNumbers) -> None:
    """Correct any number on a sheet, with no side effects."""
    was = now = context.editable(command.who)
    rules = context.rules
    context.say(f"{was.name}'s sheet is corrected")
    for name, adjustment in command.figures.items():
        old, now = now, _adjusted(context, now, name, adjustment)
        before, after = (figures(who, rules)[name].value for who in (old, now))
        if before != after:
            context.say(f"{_FIELDS.get(name) or _called(rules, name)} {before}→{after}")
    if command.unstable not in (None, now.unstable):
        now = replace(now, unstable=not now.unstable)
        context.say("now unstable" if now.unstable else "no longer unstable")
    most = rules.skills.max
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
    if now == was:
        raise NothingChanges
    context.put(now)
    context.ask_gm_for_change()
