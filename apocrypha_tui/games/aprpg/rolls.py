"""Rolls and attacks, and the ways to amend them."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Roll
from apocrypha_tui.engine.text import listing
from apocrypha_tui.games.aprpg.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.aprpg.resolution import resolve
from apocrypha_tui.games.aprpg.state import PICKS, SKILLS, Adventurer, Enemy, Play, Skill, picked
from apocrypha_tui.games.aprpg.tracks import skill_of
from apocrypha_tui.games.aprpg.wounds import cancel_wound

book = Rulebook("Rolls")


def _throw(turn: Play, args: Args, who: Adventurer, skill: Skill, foe: Enemy | None) -> None:
    rules, real, harm = turn.rules, None, turn.rules.combat.harm
    while args.at("dice", *(["harm"] if foe and not turn.seat else [])):
        if args.at("dice"):
            real = turn.faces(args, rules.dice.sides)
        elif args.flag("harm"):
            harm = args.number("the Harm", 0, 99)
    args.end()
    waiting = [c.name for c in turn.party if c.level_up_pending(rules)]
    if waiting and rules.rulings.level_up_stops_play:
        raise Refusal(f'Play waits for a level-up: choose for {listing(waiting)} with "advance".')
    dice = turn.throw(args, rules.dice.sides, real)
    modifier = who.skills.of(skill) + who.bonus(attack=foe is not None)
    thrown = Roll(
        entry=turn.n,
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
    turn.say(
        f"{who.name} {'attacks with' if foe else 'rolls'} {skill.name}: {dice[0]} + {dice[1]} "
        f"{modifier:+d} = {thrown.total} {OUTCOMES[thrown.outcome].label}"
    )
    if foe and thrown.outcome == "failure":
        turn.say(f"at {foe.name}")
    if real and turn.seat:
        turn.say("real dice")
    resolve(turn, thrown)


@book.rule(
    "roll WHO SKILL [dice A B]",
    "roll {pc} sharp -- Or the trail goes cold.",
    seats=True,
    telltale="|".join(SKILLS),
)
def roll(turn: Play, args: Args) -> None:
    """Roll 2d6 and a skill. A failure gives Experience."""
    _throw(turn, args, turn.character(args), skill_of(turn, args), None)


@book.rule(
    "attack WHO SKILL at FOE [harm N] [dice A B]", "attack {pc} strong at {foe} harm 2", seats=True
)
def attack(turn: Play, args: Args) -> None:
    """Roll against an enemy, and exchange Harm."""
    who, skill = turn.character(args), skill_of(turn, args)
    args.choice("at")
    _throw(turn, args, who, skill, turn.foe(args))


@book.rule(
    "pick vicious|guard|advantage|force|reveal [WHO]",
    "attack {pc} strong at {foe} dice 6 6\npick vicious",
    seats=True,
)
def pick(turn: Play, args: Args) -> None:
    """After a full success in an attack: more Harm, less Harm, a +1 for later, or position."""
    option = mark = args.choice(*PICKS)
    ally = turn.teammate(args) if option == "reveal" else None
    first = turn.open_roll()
    if not first.target or first.outcome != "full_success":
        raise Refusal("An option is picked only after a full success in an attack.")
    if earlier := picked(first)[0]:
        raise Refusal(f'"{earlier}" is already picked for this attack: undo it to pick another.')
    if ally and ally.id == first.who:
        raise Refusal('"reveal" helps another player: for their own next attack, pick advantage.')
    if ally:
        mark = f"{option} {ally.id}"
    turn.say(f"{first.name} picks {option}")
    resolve(turn, first.replace(marks=(*first.marks, mark)), turn.rewind())


@book.rule(
    "invoke WHO ASPECT [raise]", "roll {pc} sharp dice 1 2\ninvoke {pc} {aspect} raise", seats=True
)
def invoke(turn: Play, args: Args) -> None:
    """Invoke an Aspect. With `raise`, the open roll goes up one tier, once."""
    who = turn.character(args)
    aspect = args.pick(f"Aspect of {who.name}", who.aspects)
    if not args.flag("raise"):
        turn.flow = "aside"
        turn.say(f"{who.name} invokes {aspect.name}")
        return
    first = turn.open_roll(who)
    if not turn.rules.rulings.invoking_raises:
        raise Refusal('By house rule an invocation is only logged: leave out "raise".')
    if "raise" in first.marks or first.outcome == "full_success":
        raise Refusal("A roll is raised once only, and no higher than a full success.")
    turn.ask_gm(f"raise the roll with {aspect.name}")
    outcome = "mixed_success" if first.outcome == "failure" else "full_success"
    raised = first.replace(outcome=outcome, marks=(*first.marks, "raise"))
    turn.say(f"{who.name} invokes {aspect.name}: raised to a {OUTCOMES[outcome].label}")
    resolve(turn, raised, turn.rewind())


@book.rule("luck WHO roll|wound", "roll {pc} sharp dice 1 2\nluck {pc} roll", seats=True)
def luck(turn: Play, args: Args) -> None:
    """Spend Luck to make the open roll a 12, or to cancel the latest wound."""
    who = turn.character(args)
    if args.choice("roll", "wound") == "wound":
        cancel_wound(turn, who)
        return
    first, total = turn.open_roll(who), turn.rules.luck.total
    if first.outcome == "full_success" or "luck" in first.marks:
        raise Refusal("Luck can do no more for this roll: keep the point.")
    outcome = outcome_of(turn.rules.dice, total)
    lucky = first.replace(total=total, outcome=outcome, marks=(*first.marks, "luck"))
    turn.say(f"{who.name} spends Luck on the roll: {first.total}→{total} {OUTCOMES[outcome].label}")
    resolve(turn, lucky, turn.rewind())


@book.rule(
    "overrule OUTCOME -- REASON",
    "roll {pc} sharp dice 1 2\noverrule mixed_success -- The door was ajar.",
    telltale="|".join(OUTCOMES),
)
def overrule(turn: Play, args: Args) -> None:
    """Give the open roll another outcome, whatever the dice say."""
    outcome = args.choice(*OUTCOMES)
    first = turn.open_roll()
    turn.needs_text("the reason")
    turn.say(f"{first.name}'s roll is overruled: {OUTCOMES[outcome].label}")
    turn.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    resolve(turn, first.replace(outcome=outcome), turn.rewind())
