"""Level-ups, and the Experience that ends a session."""

from typing import Literal, get_args

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, PartId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import ASKS, FREE
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.table import part_by_id
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.story.rules import scenes as story
from apocrypha_tui.games.aprpg.rules.characters import (
    NewAspect,
    gain_aspect,
    improve_trait,
    read_new_aspect,
)
from apocrypha_tui.games.aprpg.rules.pack import Skill
from apocrypha_tui.games.aprpg.rules.reading import read_condition, read_skill, read_trait
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Context
from apocrypha_tui.games.aprpg.rules.tracks import (
    calm_stress,
    end_unstable,
    heal_harm,
)
from apocrypha_tui.games.aprpg.rules.wounds import set_severity

book = Rulebook("Growth")
Gain = Literal["skill", "trait", "improve", "lessen", "remove", "heal", "calm", "stabilize"]


class LevelUp(Command):
    who: CharacterId
    gain: Gain
    part: PartId = PartId("")
    """The skill to raise, the Trait to improve, or the Condition to lessen or remove."""
    trait: NewAspect | None = None
    """The Trait to gain."""


def _require_level_up(context: Context, who: Adventurer) -> None:
    name, needed = context.rules.experience.name, context.rules.experience.level_at
    context.require_means(
        who,
        enough=who.level_up_pending(context.rules),
        lack=f"{who.name} has {who.xp} {name}: a level-up comes at {needed}.",
        deed=f"used this roll's {name} to level up",
    )


def _read_level_up(context: Context, args: Args) -> LevelUp:
    who = read_character(context, args)
    command = LevelUp(who=who.id, gain=args.choice(*get_args(Gain)))
    _require_level_up(context, who)
    match command.gain:
        case "skill":
            return replace(command, part=read_skill(context, args).id)
        case "trait":
            return replace(command, trait=read_new_aspect(args, "trait"))
        case "improve":
            return replace(command, part=read_trait(context, args))
        case "lessen" | "remove":
            return replace(command, part=read_condition(context, args))
    return command


@book.rule(
    LevelUp,
    "advance WHO skill SKILL | trait NAME | improve TRAIT | lessen CONDITION | remove CONDITION "
    "| heal | calm | stabilize",
    "correct {pc} xp 5\nadvance {pc} skill sharp",
    read=_read_level_up,
    seats=True,
    assistant=ASKS,
    timely=True,
)
def advance(context: Context, command: LevelUp) -> None:
    """Make the one choice of a level-up. Then the Experience track is cleared."""
    who, rules = context.character(command.who), context.rules
    _require_level_up(context, who)
    context.say(f"{who.name} levels up")
    context.highlight(who.name, "levelled up")
    with context.waivable():
        _gain(context, who, command)
    xp = who.xp - rules.experience.level_at if rules.rulings.experience_carries_over else 0
    context.put(replace(context.sheet(who.id), xp=xp, level=who.level + 1))
    context.say(f"{rules.experience.name} {who.xp}→{xp}")


def _gain(context: Context, who: Adventurer, command: LevelUp) -> None:
    rules = context.rules
    match command.gain:
        case "skill":
            _raise_skill(context, who, context.table.skill(command.part))
        case "trait":
            if command.trait is None or command.trait.kind != "trait":
                raise Refusal("Name the Trait that the level-up gives.")
            gain_aspect(context, who, command.trait)
        case "improve":
            improve_trait(context, who, command.part)
        case "lessen" | "remove":
            held = part_by_id(who.conditions, command.part, "Condition")
            left = held.severity - rules.advance.lessen if command.gain == "lessen" else 0
            set_severity(context, who, held, left)
        case "heal":
            heal_harm(context, who, rules.advance.heal)
        case "calm":
            calm_stress(context, who, rules.advance.calm)
        case "stabilize":
            end_unstable(context, who)


def _raise_skill(context: Context, who: Adventurer, skill: Skill) -> None:
    value, most = who.value_of(skill), context.rules.skills.max
    if value >= most:
        raise Refusal(f"{skill.name} is at the most, {most:+d}, already: choose something else.")
    raised = min(value + context.rules.advance.skill, most)
    context.put(who.with_value(skill, raised))
    context.say(f"{skill.name} {value:+d}→{raised:+d}")


class EndSession(story.EndSession):
    yeses: tuple[int, ...] = ()
    """The questions that were answered with yes, counted from 1."""


def _read_yeses(context: Context, args: Args) -> EndSession:
    yeses: set[int] = set()
    while args.flag("yes") or (yeses and args.more):
        yeses.add(args.number("a question's number", 1, len(context.rules.experience.questions)))
    return EndSession(yeses=tuple(sorted(yeses)))


@book.rule(
    EndSession,
    "session end [yes QUESTION-NUMBER ...]",
    "session end yes 1 3 4",
    read=_read_yeses,
    assistant=FREE,
    traits=Trait.ENDS_SCENE,
)
def end_session(context: Context, command: EndSession) -> None:
    """End the evening. Everyone gains Experience for the questions answered with yes."""
    experience, yeses = context.rules.experience, sorted(set(command.yeses))
    story.end_session(context, command)
    for number in yeses:
        if not 1 <= number <= len(experience.questions):
            raise Refusal(f"There is no question {number}: look, and answer again.")
        context.say(f"{experience.questions[number - 1]} Yes")
    if award := experience.for_yeses[len(yeses)]:
        for who in context.party:
            context.mark("xp", award, who.id, named=True)
