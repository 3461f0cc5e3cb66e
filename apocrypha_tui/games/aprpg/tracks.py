"""Marking and clearing Harm, Stress, Luck and Experience."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.party import correct
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.state import Adventurer, Play, Skill

book = Rulebook("Wounds and minds")


def skill_of(turn: Play, args: Args) -> Skill:
    skills = turn.table.skills
    # A renamed Strange still answers to its first name, which scripts may use.
    renamed = turn.table.strange.casefold() not in ("", "strange")
    key = args.pick("skill", skills, [Skill("strange", "Strange")] if renamed else []).key
    return next(skill for skill in skills if skill.key == key)


def _mark(turn: Play, who: Adventurer, track: str, amount: int, boxes: int) -> Adventurer:
    held = getattr(turn.by_id(who.id), track)
    now = max(0, min(held + amount, boxes))
    lost = held + amount - now if amount > 0 else 0
    full = f" (full: {lost} lost)" if lost else ""
    turn.say(f"{track.title()} {held}→{now}{full}")
    turn.tally[track] += max(now - held, 0)
    return turn.put(who, **{track: now})


def mark_harm(turn: Play, who: Adventurer, amount: int) -> Adventurer:
    was = turn.by_id(who.id)
    now = _mark(turn, who, "harm", amount, turn.rules.harm.boxes)
    if now.dying(turn.rules) and not was.dying(turn.rules):
        turn.say(f"{who.name} is DYING: only the GM confirms a death")
        turn.highlight(f"{who.name} lay dying")
    return now


def mark_stress(turn: Play, who: Adventurer, amount: int) -> None:
    was, rules = turn.by_id(who.id), turn.rules
    now = _mark(turn, who, "stress", amount, rules.stress.boxes)
    if now.shaken(rules) and not was.shaken(rules):
        turn.say(f"{who.name} is SHAKEN")
        turn.highlight(f"{who.name} was Shaken")
    elif was.shaken(rules) and not now.shaken(rules):
        turn.say(f"{who.name} is no longer Shaken")
        turn.highlight(f"{who.name} stopped being Shaken")
    offer_scar(turn, now)


def offer_scar(turn: Play, who: Adventurer) -> None:
    mental = [c.name for c in who.conditions if c.kind == "mental"]
    if who.stress >= turn.rules.stress.boxes and mental:
        turn.whisper(f'Stress is full: "scar" can turn {", ".join(mental)} into a Flaw')


def gain_experience(turn: Play, who: Adventurer, amount: int, caption: str) -> None:
    was, rules = turn.by_id(who.id), turn.rules
    xp = was.xp + amount
    if not rules.rulings.experience_carries_over:
        xp = min(xp, max(rules.experience.level_at, was.xp))
    lost = was.xp + amount - xp
    line = f"{caption} {was.xp}→{xp}" + (f" ({lost} lost)" if lost else "")
    turn.tally["experience"] += xp - was.xp
    levels = turn.put(who, xp=xp).level_up_pending(rules) and not was.level_up_pending(rules)
    turn.say(f"{line}: LEVEL UP" if levels else line)


def spend_luck(turn: Play, who: Adventurer, on: str) -> None:
    held, cost = turn.by_id(who.id).luck, turn.rules.luck.cost
    if held < cost:
        raise Refusal(f"{who.name} has {held} Luck left, and Luck is never regained.")
    turn.put(who, luck=held - cost)
    turn.tally["luck"] += cost
    turn.say(f"Luck {held}→{held - cost}")
    turn.highlight(f"{who.name} spent Luck on {on}")
    if held == cost:
        turn.say(f"{who.name} is DOOMED")
        turn.highlight(f"{who.name} is out of Luck")


def heal_harm(turn: Play, who: Adventurer, amount: int) -> None:
    if not who.harm:
        raise Refusal(f"{who.name} has no Harm to heal.")
    if mark_harm(turn, who, -amount).unstable:
        turn.say("still Unstable until stabilized")


def calm_stress(turn: Play, who: Adventurer, amount: int) -> None:
    if not who.stress:
        raise Refusal(f"{who.name} has no Stress to remove.")
    mark_stress(turn, who, -amount)


def end_unstable(turn: Play, who: Adventurer) -> None:
    if not who.unstable:
        raise Refusal(f"{who.name} is not Unstable.")
    turn.put(who, unstable=False)
    turn.say(f"{who.name} is stabilized")
    turn.highlight(f"{who.name} was stabilized")


@book.rule("heal WHO N", "harm {pc} 1\nheal {pc} 1")
def heal(turn: Play, args: Args) -> None:
    """Heal Harm. This does not end being Unstable."""
    who = turn.character(args)
    turn.say(f"{who.name} heals")
    heal_harm(turn, who, args.number("the Harm", 1, 99))


@book.rule("stabilize WHO", "harm {pc} 5\nstabilize {pc} -- A field dressing.")
def stabilize(turn: Play, args: Args) -> None:
    """End being Unstable."""
    end_unstable(turn, turn.character(args))


@book.rule("stress WHO N", "stress {pc} 2", telltale="[0-9]+")
def stress(turn: Play, args: Args) -> None:
    """Mark Stress."""
    who = turn.character(args)
    turn.say(f"{who.name} marks Stress")
    mark_stress(turn, who, args.number("the Stress", 1, 99))


@book.rule("calm WHO N", "stress {pc} 2\ncalm {pc} 1")
def calm(turn: Play, args: Args) -> None:
    """Remove Stress."""
    who = turn.character(args)
    turn.say(f"{who.name} calms down")
    calm_stress(turn, who, args.number("the Stress", 1, 99))


@book.rule(
    "correct WHO [harm|stress|luck|xp|level|bonus|advantage N|+N|-N]... [SKILL N]... "
    "[unstable yes|no]",
    "correct {pc} luck 3 sharp 3 -- Copied wrongly from paper.",
)
def correct_numbers(turn: Play, args: Args) -> None:
    """Correct any number on a sheet, with no side effects."""
    who, rules = turn.anyone(args), turn.rules
    tracks = {
        "harm": ("harm", 0, rules.harm.boxes),
        "stress": ("stress", 0, rules.stress.boxes),
        "luck": ("luck", 0, rules.luck.points),
        "xp": ("xp", 0, max(rules.experience.level_at, who.xp)),
        "level": ("level", 1, 999),
        "bonus": ("next_roll", 0, 99),
        "advantage": ("next_attack", 0, 99),
    }
    changes: dict[str, object] = {}
    skills = who.skills
    while args.at(*tracks, "unstable") or args.wants(turn.table.skills):
        if track := args.flag(*tracks):
            field, low, high = tracks[track]
            changes[field] = args.adjusted(f"{who.name}'s {track}", getattr(who, field), high, low)
        elif args.flag("unstable"):
            changes["unstable"] = args.choice("yes", "no") == "yes"
        else:
            skill = skill_of(turn, args)
            skills = skills.replace(**{skill.key: args.number(skill.name, -99, rules.skills.max)})
    correct(turn, who, {**changes, "skills": skills})
