"""Marking and clearing Harm, Stress, Luck and Experience."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.party import correct
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules.state import Adventurer, Play, Skill

book = Rulebook("Wounds and minds")


def skill_of(context: Context, args: Args) -> Skill:
    skills = context.table.skills
    # A renamed Strange still answers to its first name, which scripts may use.
    renamed = context.table.strange.casefold() not in ("", "strange")
    key = args.pick("skill", skills, [Skill("strange", "Strange")] if renamed else []).key
    return next(skill for skill in skills if skill.key == key)


def _mark(context: Context, who: Adventurer, track: str, amount: int, boxes: int) -> Adventurer:
    held = getattr(context.by_id(who.id), track)
    now = max(0, min(held + amount, boxes))
    lost = held + amount - now if amount > 0 else 0
    full = f" (full: {lost} lost)" if lost else ""
    context.say(f"{track.title()} {held}→{now}{full}")
    context.tally[track] += max(now - held, 0)
    return context.put(who, **{track: now})


def mark_harm(context: Context, who: Adventurer, amount: int) -> Adventurer:
    was = context.by_id(who.id)
    now = _mark(context, who, "harm", amount, context.rules.harm.boxes)
    if now.dying(context.rules) and not was.dying(context.rules):
        context.say(f"{who.name} is DYING: only the GM confirms a death")
        context.highlight(f"{who.name} lay dying")
    return now


def mark_stress(context: Context, who: Adventurer, amount: int) -> None:
    was, rules = context.by_id(who.id), context.rules
    now = _mark(context, who, "stress", amount, rules.stress.boxes)
    if now.shaken(rules) and not was.shaken(rules):
        context.say(f"{who.name} is SHAKEN")
        context.highlight(f"{who.name} was Shaken")
    elif was.shaken(rules) and not now.shaken(rules):
        context.say(f"{who.name} is no longer Shaken")
        context.highlight(f"{who.name} stopped being Shaken")
    offer_scar(context, now)


def offer_scar(context: Context, who: Adventurer) -> None:
    mental = [c.name for c in who.conditions if c.kind == "mental"]
    if who.stress >= context.rules.stress.boxes and mental:
        context.say_to_gm(f'Stress is full: "scar" can turn {", ".join(mental)} into a Flaw')


def gain_experience(context: Context, who: Adventurer, amount: int, caption: str) -> None:
    was, rules = context.by_id(who.id), context.rules
    xp = was.xp + amount
    if not rules.rulings.experience_carries_over:
        xp = min(xp, max(rules.experience.level_at, was.xp))
    lost = was.xp + amount - xp
    line = f"{caption} {was.xp}→{xp}" + (f" ({lost} lost)" if lost else "")
    context.tally["experience"] += xp - was.xp
    levels = context.put(who, xp=xp).level_up_pending(rules) and not was.level_up_pending(rules)
    context.say(f"{line}: LEVEL UP" if levels else line)


def spend_luck(context: Context, who: Adventurer, on: str) -> None:
    held, cost = context.by_id(who.id).luck, context.rules.luck.cost
    if held < cost:
        raise Refusal(f"{who.name} has {held} Luck left, and Luck is never regained.")
    context.put(who, luck=held - cost)
    context.tally["luck"] += cost
    context.say(f"Luck {held}→{held - cost}")
    context.highlight(f"{who.name} spent Luck on {on}")
    if held == cost:
        context.say(f"{who.name} is DOOMED")
        context.highlight(f"{who.name} is out of Luck")


def heal_harm(context: Context, who: Adventurer, amount: int) -> None:
    if not who.harm:
        raise Refusal(f"{who.name} has no Harm to heal.")
    if mark_harm(context, who, -amount).unstable:
        context.say("still Unstable until stabilized")


def calm_stress(context: Context, who: Adventurer, amount: int) -> None:
    if not who.stress:
        raise Refusal(f"{who.name} has no Stress to remove.")
    mark_stress(context, who, -amount)


def end_unstable(context: Context, who: Adventurer) -> None:
    if not who.unstable:
        raise Refusal(f"{who.name} is not Unstable.")
    context.put(who, unstable=False)
    context.say(f"{who.name} is stabilized")
    context.highlight(f"{who.name} was stabilized")


@book.rule("heal WHO N", "harm {pc} 1\nheal {pc} 1")
def heal(context: Context, args: Args) -> None:
    """Heal Harm. This does not end being Unstable."""
    who = context.character(args)
    context.say(f"{who.name} heals")
    heal_harm(context, who, args.number("the Harm", 1, 99))


@book.rule("stabilize WHO", "harm {pc} 5\nstabilize {pc} -- A field dressing.")
def stabilize(context: Context, args: Args) -> None:
    """End being Unstable."""
    end_unstable(context, context.character(args))


@book.rule("stress WHO N", "stress {pc} 2", telltale="[0-9]+")
def stress(context: Context, args: Args) -> None:
    """Mark Stress."""
    who = context.character(args)
    context.say(f"{who.name} marks Stress")
    mark_stress(context, who, args.number("the Stress", 1, 99))


@book.rule("calm WHO N", "stress {pc} 2\ncalm {pc} 1")
def calm(context: Context, args: Args) -> None:
    """Remove Stress."""
    who = context.character(args)
    context.say(f"{who.name} calms down")
    calm_stress(context, who, args.number("the Stress", 1, 99))


@book.rule(
    "correct WHO [harm|stress|luck|xp|level|bonus|advantage N|+N|-N]... [SKILL N]... "
    "[unstable yes|no]",
    "correct {pc} luck 3 sharp 3 -- Copied wrongly from paper.",
)
def correct_numbers(context: Context, args: Args) -> None:
    """Correct any number on a sheet, with no side effects."""
    who, rules = context.anyone(args), context.rules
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
    while args.at(*tracks, "unstable") or args.wants(context.table.skills):
        if track := args.flag(*tracks):
            field, low, high = tracks[track]
            changes[field] = args.adjusted(f"{who.name}'s {track}", getattr(who, field), high, low)
        elif args.flag("unstable"):
            changes["unstable"] = args.choice("yes", "no") == "yes"
        else:
            skill = skill_of(context, args)
            skills = skills.replace(**{skill.key: args.number(skill.name, -99, rules.skills.max)})
    correct(context, who, {**changes, "skills": skills})
