"""Rolls and attacks, and the ways to amend them."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.engine.text import listing
from apocrypha_tui.games.aprpg.rules.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.aprpg.rules.resolution import resolve
from apocrypha_tui.games.aprpg.rules.state import PICKS, SKILLS, Adventurer, Enemy, Play, Skill, picked
from apocrypha_tui.games.aprpg.rules.tracks import skill_of
from apocrypha_tui.games.aprpg.rules.wounds import cancel_wound

book = Rulebook("Rolls")


def _throw(context: Context, args: Args, who: Adventurer, skill: Skill, foe: Enemy | None) -> None:
    rules, real, harm = context.rules, None, context.rules.combat.harm
    while args.at("dice", *(["harm"] if foe and not context.seat else [])):
        if args.at("dice"):
            real = context.faces(args, rules.dice.sides)
        elif args.flag("harm"):
            harm = args.number("the Harm", 0, 99)
    args.end()
    waiting = [c.name for c in context.party if c.level_up_pending(rules)]
    if waiting and rules.rulings.level_up_stops_play:
        raise Refusal(f'Play waits for a level-up: choose for {listing(waiting)} with "advance".')
    dice = context.throw(args, rules.dice.sides, real)
    modifier = who.skills.of(skill) + who.bonus(attack=foe is not None)
    thrown = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        using=skill.name,
        dice=dice,
        modifier=modifier,
        total=sum(dice) + modifier,
        outcome=outcome_of(rules.dice, sum(dice) + modifier),
        target=foe.name if foe else "",
        harm=harm if foe else 0,
    )
    context.say(
        f"{who.name} {'attacks with' if foe else 'rolls'} {skill.name}: {dice[0]} + {dice[1]} "
        f"{modifier:+d} = {thrown.total} {OUTCOMES[thrown.outcome].label}"
    )
    if foe and thrown.outcome == "failure":
        context.say(f"at {foe.name}")
    if real and context.seat:
        context.say("real dice")
    resolve(context, thrown)


@book.rule(
    "roll WHO SKILL [dice A B]",
    "roll {pc} sharp -- Or the trail goes cold.",
    seats=True,
    telltale="|".join(SKILLS),
)
def roll(context: Context, args: Args) -> None:
    """Roll 2d6 and a skill. A failure gives Experience."""
    _throw(context, args, context.character(args), skill_of(context, args), None)


@book.rule(
    "attack WHO SKILL at FOE [harm N] [dice A B]", "attack {pc} strong at {foe} harm 2", seats=True
)
def attack(context: Context, args: Args) -> None:
    """Roll against an enemy, and exchange Harm."""
    who, skill = context.character(args), skill_of(context, args)
    args.choice("at")
    _throw(context, args, who, skill, context.foe(args))


@book.rule(
    "pick vicious|guard|advantage|force|reveal [WHO]",
    "attack {pc} strong at {foe} dice 6 6\npick vicious",
    seats=True,
)
def pick(context: Context, args: Args) -> None:
    """After a full success in an attack: more Harm, less Harm, a +1 for later, or position."""
    option = mark = args.choice(*PICKS)
    ally = context.teammate(args) if option == "reveal" else None
    first = context.open_roll()
    if not first.target or first.outcome != "full_success":
        raise Refusal("An option is picked only after a full success in an attack.")
    if earlier := picked(first)[0]:
        raise Refusal(f'"{earlier}" is already picked for this attack: undo it to pick another.')
    if ally and ally.id == first.who:
        raise Refusal('"reveal" helps another player: for their own next attack, pick advantage.')
    if ally:
        mark = f"{option} {ally.id}"
    context.say(f"{first.name} picks {option}")
    resolve(context, first.replace(marks=(*first.marks, mark)), context.rewind())


@book.rule(
    "invoke WHO ASPECT [raise]", "roll {pc} sharp dice 1 2\ninvoke {pc} {aspect} raise", seats=True
)
def invoke(context: Context, args: Args) -> None:
    """Invoke an Aspect. With `raise`, the open roll goes up one tier, once."""
    who = context.character(args)
    aspect = args.pick(f"Aspect of {who.name}", who.aspects)
    if not args.flag("raise"):
        context.flow = "aside"
        context.say(f"{who.name} invokes {aspect.name}")
        return
    first = context.open_roll(who)
    if not context.rules.rulings.invoking_raises:
        raise Refusal('By house rule an invocation is only logged: leave out "raise".')
    if "raise" in first.marks or first.outcome == "full_success":
        raise Refusal("A roll is raised once only, and no higher than a full success.")
    context.ask_gm(f"raise the roll with {aspect.name}")
    outcome = "mixed_success" if first.outcome == "failure" else "full_success"
    raised = first.replace(outcome=outcome, marks=(*first.marks, "raise"))
    context.say(f"{who.name} invokes {aspect.name}: raised to a {OUTCOMES[outcome].label}")
    resolve(context, raised, context.rewind())


@book.rule("luck WHO roll|wound", "roll {pc} sharp dice 1 2\nluck {pc} roll", seats=True)
def luck(context: Context, args: Args) -> None:
    """Spend Luck to make the open roll a 12, or to cancel the latest wound."""
    who = context.character(args)
    if args.choice("roll", "wound") == "wound":
        cancel_wound(context, who)
        return
    first, total = context.open_roll(who), context.rules.luck.total
    if first.outcome == "full_success" or "luck" in first.marks:
        raise Refusal("Luck can do no more for this roll: keep the point.")
    outcome = outcome_of(context.rules.dice, total)
    lucky = first.replace(total=total, outcome=outcome, marks=(*first.marks, "luck"))
    context.say(f"{who.name} spends Luck on the roll: {first.total}→{total} {OUTCOMES[outcome].label}")
    resolve(context, lucky, context.rewind())


@book.rule(
    "overrule OUTCOME -- REASON",
    "roll {pc} sharp dice 1 2\noverrule mixed_success -- The door was ajar.",
    telltale="|".join(OUTCOMES),
)
def overrule(context: Context, args: Args) -> None:
    """Give the open roll another outcome, whatever the dice say."""
    outcome = args.choice(*OUTCOMES)
    first = context.open_roll()
    context.needs_text("the reason")
    context.say(f"{first.name}'s roll is overruled: {OUTCOMES[outcome].label}")
    context.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    resolve(context, first.replace(outcome=outcome), context.rewind())
