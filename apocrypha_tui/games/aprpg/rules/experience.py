"""What a level-up can give, and the Experience that ends a session."""

from typing import Annotated

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.reading import Reads, always
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.core.table import Option
from apocrypha_tui.features.advancement.rules import Adds, Advance, Advancement, Gain, Picks
from apocrypha_tui.features.story.rules import scenes as story
from apocrypha_tui.games.aprpg.rules.aspects import (
    ASPECT_QUESTIONS,
    NewAspect,
    gain_aspect,
    improve_trait,
)
from apocrypha_tui.games.aprpg.rules.harm_and_stress import clear, end_unstable
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.sheet import CONDITIONS, TRAITS
from apocrypha_tui.games.aprpg.rules.skills import read_skill
from apocrypha_tui.games.aprpg.rules.state import Adventurer, AprpgTable, Context, Enemy

book = Rulebook("Growth")


class LevelUp(Advance):
    trait: NewAspect | None = None
    """The Trait to gain."""


def _skills(who: Adventurer, table: AprpgTable) -> list[Option]:
    return [Option(skill.id, skill.name, f"{who.value_of(skill):+d}") for skill in table.skills]


def _raise_skill(context: Context, who: Adventurer, command: Advance) -> None:
    skill = context.table.skill(command.part)
    value, most = who.value_of(skill), context.rules.skills.max
    if value >= most:
        raise Refusal(f"{skill.name} is at the most, {most:+d}, already: choose something else.")
    raised = min(value + context.rules.advance.skill, most)
    context.put(who.with_value(skill, raised))
    context.say(f"{skill.name} {value:+d}→{raised:+d}")


def _trait_fields(name: str, about: str | None) -> Json:
    return {"trait": NewAspect(kind="trait", name=name, about=about)}


def _gain_trait(context: Context, who: Adventurer, command: Advance) -> None:
    if not isinstance(command, LevelUp) or command.trait is None or command.trait.kind != "trait":
        raise Refusal("Name the Trait that the level-up gives.")
    gain_aspect(context, who, command.trait)


def _traits(who: Adventurer, table: AprpgTable) -> list[Option]:
    return [Option(trait.id, trait.title) for trait in who.traits]


def _conditions(who: Adventurer, table: AprpgTable) -> list[Option]:
    return [Option(held.id, held.name) for held in who.conditions]


def _treat(context: Context, who: Adventurer, command: Advance) -> None:
    from apocrypha_tui.games.aprpg.rules.conditions import set_severity

    held = CONDITIONS.find(who, command.part)
    left = held.severity - context.rules.advance.lessen if command.gain == "lessen" else 0
    set_severity(context, who, held, left)


_TREATING = "Lessen or remove a Condition"
ADVANCEMENT = Advancement[AprpgTable, AprpgRules, Adventurer, Enemy](
    track="xp",
    stops_play=lambda rules: rules.rulings.level_up_stops_play,
    gains=(
        Gain(
            "skill",
            "s",
            lambda rules: f"+{rules.advance.skill} to a skill",
            _raise_skill,
            Picks("skill", "Raise", _skills, lambda context, args: read_skill(context, args).id),
        ),
        Gain(
            "trait",
            "t",
            "A new Trait",
            _gain_trait,
            adds=Adds("Trait", ASPECT_QUESTIONS["trait"], _trait_fields),
        ),
        Gain(
            "improve",
            "i",
            "Improve a Trait",
            lambda context, who, command: improve_trait(context, who, command.part),
            Picks("Trait", "Improve", _traits, TRAITS.read),
            asks="And now? (optional)",
        ),
        Gain("remove", "c", _TREATING, _treat, Picks("Condition", "Remove", _conditions)),
        Gain("lessen", "c", _TREATING, _treat, Picks("Condition", "Lessen", _conditions)),
        Gain(
            "heal",
            "h",
            lambda rules: f"Heal {rules.advance.heal} {rules.harm.name}",
            lambda context, who, _: clear(context, "harm", context.rules.advance.heal, who),
        ),
        Gain(
            "calm",
            "r",
            lambda rules: f"Remove {rules.advance.calm} {rules.stress.name}",
            lambda context, who, _: clear(context, "stress", context.rules.advance.calm, who),
        ),
        Gain("stabilize", "z", "Stabilize", lambda context, who, _: end_unstable(context, who)),
    ),
    command_type=LevelUp,
    example="correct {pc} xp 5\nadvance {pc} skill sharp",
)


def _read_yeses(context: Context, args: Args) -> tuple[int, ...]:
    yeses: set[int] = set()
    while args.flag("yes") or (yeses and args.more):
        yeses.add(args.number("a question's number", 1, len(context.rules.experience.questions)))
    return tuple(sorted(yeses))


class EndSession(story.EndSession):
    yeses: Annotated[tuple[int, ...], Reads(_read_yeses, at=always)] = ()
    """The questions that were answered with yes, counted from 1."""


@book.rule(
    EndSession,
    "session end [yes QUESTION-NUMBER ...]",
    "session end yes 1 3 4",
    assistant=FREE,
    traits=Trait.ENDS_SCENE,
)
def end_session(context: Context, command: EndSession) -> None:
    """End the evening. Everyone gains Experience for the questions answered with yes, counted
    from 1 as the rules list them under Experience."""
    experience, yeses = context.rules.experience, sorted(set(command.yeses))
    story.end_session(context, command)
    for number in yeses:
        if not 1 <= number <= len(experience.questions):
            raise Refusal(f"There is no question {number}: look, and answer again.")
        context.say(f"{experience.questions[number - 1]} Yes")
    if award := experience.for_yeses[len(yeses)]:
        for who in context.party:
            context.mark("xp", award, who.id, named=True)
