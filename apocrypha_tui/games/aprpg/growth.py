"""Level-ups, and the Experience that ends a session."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands import story
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.characters import gain_aspect, improve_trait
from apocrypha_tui.games.aprpg.state import Adventurer, Play
from apocrypha_tui.games.aprpg.tracks import (
    calm_stress,
    end_unstable,
    gain_experience,
    heal_harm,
    skill_of,
)
from apocrypha_tui.games.aprpg.wounds import condition_of, set_severity

book = Rulebook("Growth")


@book.rule(
    "advance WHO skill SKILL | trait NAME | improve TRAIT | lessen CONDITION | remove CONDITION "
    "| heal | calm | stabilize",
    "correct {pc} xp 5\nadvance {pc} skill sharp",
    seats=True,
)
def advance(turn: Play, args: Args) -> None:
    """Make the one choice of a level-up. Then the Experience track is cleared."""
    who, rules = turn.character(args), turn.rules
    choice = args.choice(
        "skill", "trait", "improve", "lessen", "remove", "heal", "calm", "stabilize"
    )
    if not who.level_up_pending(rules):
        needed = rules.experience.level_at
        raise Refusal(f"{who.name} has {who.xp} Experience: a level-up comes at {needed}.")
    turn.say(f"{who.name} levels up")
    turn.highlight(f"{who.name} levelled up")
    match choice:
        case "skill":
            _raise_skill(turn, args, who)
        case "trait":
            gain_aspect(turn, args, who, "trait")
        case "improve":
            improve_trait(turn, args, who)
        case "lessen" | "remove":
            held = condition_of(args, who)
            left = held.severity - rules.advance.lessen if choice == "lessen" else 0
            set_severity(turn, who, held, left)
        case "heal":
            heal_harm(turn, who, rules.advance.heal)
        case "calm":
            calm_stress(turn, who, rules.advance.calm)
        case _:
            end_unstable(turn, who)
    xp = who.xp - rules.experience.level_at if rules.rulings.experience_carries_over else 0
    turn.put(who, xp=xp, level=who.level + 1)
    turn.say(f"Experience {who.xp}→{xp}")


def _raise_skill(turn: Play, args: Args, who: Adventurer) -> None:
    skill, most = skill_of(turn, args), turn.rules.skills.max
    value = who.skills.of(skill)
    if value >= most:
        raise Refusal(f"{skill.name} is at the most, {most:+d}, already: choose something else.")
    raised = min(value + turn.rules.advance.skill, most)
    turn.put(who, skills=who.skills.replace(**{skill.key: raised}))
    turn.say(f"{skill.name} {value:+d}→{raised:+d}")


@book.rule("session end [yes QUESTION-NUMBER ...]", "session end yes 1 3 4")
def end_session(turn: Play, args: Args) -> None:
    """End the evening. Everyone gains Experience for the questions answered with yes."""
    experience = turn.rules.experience
    yeses: set[int] = set()
    while args.flag("yes") or (yeses and args.more):
        yeses.add(args.number("a question's number", 1, len(experience.questions)))
    story.end_session(turn, args)
    for number in sorted(yeses):
        turn.say(f"{experience.questions[number - 1]} Yes")
    if award := experience.for_yeses[len(yeses)]:
        for who in turn.party:
            gain_experience(turn, who, award, f"{who.name}'s Experience")
