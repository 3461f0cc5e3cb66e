"""Level-ups, and the Experience that ends a session."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands import story
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules.characters import gain_aspect, improve_trait
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Play
from apocrypha_tui.games.aprpg.rules.tracks import (
    calm_stress,
    end_unstable,
    gain_experience,
    heal_harm,
    skill_of,
)
from apocrypha_tui.games.aprpg.rules.wounds import condition_of, set_severity

book = Rulebook("Growth")


@book.rule(
    "advance WHO skill SKILL | trait NAME | improve TRAIT | lessen CONDITION | remove CONDITION "
    "| heal | calm | stabilize",
    "correct {pc} xp 5\nadvance {pc} skill sharp",
    seats=True,
)
def advance(context: Context, args: Args) -> None:
    """Make the one choice of a level-up. Then the Experience track is cleared."""
    who, rules = context.character(args), context.rules
    choice = args.choice(
        "skill", "trait", "improve", "lessen", "remove", "heal", "calm", "stabilize"
    )
    if not who.level_up_pending(rules):
        needed = rules.experience.level_at
        raise Refusal(f"{who.name} has {who.xp} Experience: a level-up comes at {needed}.")
    context.say(f"{who.name} levels up")
    context.highlight(f"{who.name} levelled up")
    match choice:
        case "skill":
            _raise_skill(context, args, who)
        case "trait":
            gain_aspect(context, args, who, "trait")
        case "improve":
            improve_trait(context, args, who)
        case "lessen" | "remove":
            held = condition_of(args, who)
            left = held.severity - rules.advance.lessen if choice == "lessen" else 0
            set_severity(context, who, held, left)
        case "heal":
            heal_harm(context, who, rules.advance.heal)
        case "calm":
            calm_stress(context, who, rules.advance.calm)
        case _:
            end_unstable(context, who)
    xp = who.xp - rules.experience.level_at if rules.rulings.experience_carries_over else 0
    context.put(who, xp=xp, level=who.level + 1)
    context.say(f"Experience {who.xp}→{xp}")


def _raise_skill(context: Context, args: Args, who: Adventurer) -> None:
    skill, most = skill_of(context, args), context.rules.skills.max
    value = who.skills.of(skill)
    if value >= most:
        raise Refusal(f"{skill.name} is at the most, {most:+d}, already: choose something else.")
    raised = min(value + context.rules.advance.skill, most)
    context.put(who, skills=who.skills.replace(**{skill.key: raised}))
    context.say(f"{skill.name} {value:+d}→{raised:+d}")


@book.rule("session end [yes QUESTION-NUMBER ...]", "session end yes 1 3 4")
def end_session(context: Context, args: Args) -> None:
    """End the evening. Everyone gains Experience for the questions answered with yes."""
    experience = context.rules.experience
    yeses: set[int] = set()
    while args.flag("yes") or (yeses and args.more):
        yeses.add(args.number("a question's number", 1, len(experience.questions)))
    story.end_session(context, args)
    for number in sorted(yeses):
        context.say(f"{experience.questions[number - 1]} Yes")
    if award := experience.for_yeses[len(yeses)]:
        for who in context.party:
            gain_experience(context, who, award, f"{who.name}'s Experience")
