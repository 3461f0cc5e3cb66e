"""The roll, and the ways to amend it."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Call, Roll
from apocrypha_tui.games.apocrypha.rules.adversaries import deal_stress
from apocrypha_tui.games.apocrypha.rules.amendments import say_what_changed
from apocrypha_tui.games.apocrypha.rules.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.apocrypha.rules.pools import gain_fear, gain_hope, pay_hope
from apocrypha_tui.games.apocrypha.rules.state import Adversary, ApocryphaTable, Play

book = Rulebook("Rolls")
_CLAUSES = ("vs", "at", "dice")


def _difficulty(context: Context, args: Args) -> int:
    if args.at_number():
        return args.number("a difficulty", 1)
    presets = context.rules.difficulty.presets
    return presets[args.choice(*presets)]


def _called(context: Context) -> tuple[int, Adversary | None]:
    """The difficulty and target that the GM has declared for the players."""
    call = context.table.call
    if call is None or call.difficulty is None:
        raise Refusal("The GM has not declared a difficulty yet: ask for one.")
    foe = next((f for f in context.foes if f.id == call.target and f.status == "in_play"), None)
    if call.target is not None and foe is None:
        raise Refusal("The declared target is out of play: ask the GM to declare again.")
    context.text = context.text or call.stakes
    return call.difficulty, foe


@book.rule(
    "roll WHO [KEYWORD] [vs NUMBER|PRESET] [at FOE [FOE-KEYWORD]] [dice A B]",
    "roll {pc} {keyword} vs hard -- Or the cargo sinks.\nroll {pc} at {foe} dice 10 4",
    seats=True,
)
def roll(context: Context, args: Args) -> None:
    """Roll Hope and Fear with a keyword. With real dice, give the Hope die first."""
    who = context.character(args)
    clauses = ("dice",) if context.seat else _CLAUSES
    keyword = difficulty = foe = real = None
    aim = ""
    if args.wants(who.keywords, before=clauses) and not args.at(*_CLAUSES):
        keyword = args.pick(f"keyword of {who.name}", who.keywords)
    if context.seat and args.more and args.at("vs", "at"):
        raise Refusal("The GM declares the difficulty and the target: just name your keyword.")
    while args.at(*clauses):
        if args.at("dice"):
            real = context.faces(args, context.rules.dice.sides)
        elif args.flag("vs", "at") == "vs":
            difficulty = _difficulty(context, args)
        else:
            foe = context.foe(args)
            if args.wants(foe.keywords, before=_CLAUSES):
                aim = args.pick(f"keyword of {foe.name}", foe.keywords).name
    if context.seat:
        difficulty, foe = _called(context)
    thrown = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        using=keyword.name if keyword else "",
        dice=context.throw(args, context.rules.dice.sides, real),
        modifier=keyword.effective(context.rules) if keyword else 0,
        difficulty=difficulty or (foe.difficulty if foe else context.rules.difficulty.usual),
        target=foe.name if foe else "",
        aim=aim,
    )
    scored = _scored(thrown)
    context.say(f"{who.name} rolls {_sum(scored)}")
    if keyword:
        context.say(f"with {keyword.name}")
    if foe and not context.rules.outcomes[scored.outcome].stress:
        context.say(f"at {foe.name}")
    if real and context.seat:
        context.say("real dice")
    _apply(context, scored)


def _scored(roll: Roll) -> Roll:
    outcome = outcome_of(*roll.dice, roll.modifier, roll.difficulty or 0)
    return roll.replace(total=sum(roll.dice) + roll.modifier, outcome=outcome)


def _sum(roll: Roll) -> str:
    """Short enough that, after a name, the outcome stays on the first row of 80 columns."""
    return (
        f"Hope {roll.dice[0]} Fear {roll.dice[1]} {roll.modifier:+d} "
        f"= {roll.total} vs {roll.difficulty} {OUTCOMES[roll.outcome].label}"
    )


def _resolve_again(context: Context, roll: Roll, left: ApocryphaTable) -> None:
    """Apply a roll to the table as it was before it. `left` holds the result that it replaces."""
    with context.quietly():
        _apply(context, roll)
    say_what_changed(context, roll, left)


def _apply(context: Context, roll: Roll) -> None:
    context.roll = roll
    who, gives = context.by_id(roll.who), context.rules.outcomes[roll.outcome]
    if roll.spent:
        pay_hope(context, who, roll.spent, "A reroll")
    if "forgo" not in roll.marks:
        gain_hope(context, who, gives.hope)
    gain_fear(context, gives.fear)
    if roll.target and gives.stress:
        deal_stress(context, context.foe_named(roll.target), gives.stress, roll.aim)
    if roll.outcome.startswith("critical"):
        using = f" with {roll.using}" if roll.using else ""
        context.highlight(f"{who.name} had a {OUTCOMES[roll.outcome].label.lower()}{using}")


@book.rule("reroll hope|fear [FACE]", "roll {pc} dice 3 9\nreroll hope 11", seats=True)
def reroll(context: Context, args: Args) -> None:
    """Spend Hope to throw one die of the open roll again. The first result is taken back."""
    die, sides = args.choice("hope", "fear"), context.rules.dice.sides
    face = args.maybe_number("a die's face", 0, 1, sides)
    args.end()
    first = context.open_roll()
    if "reroll" in first.marks and not context.rules.rulings.rerolls_repeat:
        raise Refusal("By house rule a roll is rerolled once only: this result stands.")
    left = context.rewind()
    price, spare = context.rules.hope.reroll, context.by_id(first.who).hope - first.spent
    if spare < price:
        raise Refusal(
            f"A reroll costs {price} Hope and {first.name} has {spare} to spend: "
            "Hope from this very roll cannot pay for it."
        )
    context.require_rolling()
    real = " (a real die)" if face and context.seat else ""
    face = face or context.die(sides)
    hope, fear = first.dice
    was, dice = (hope, (face, fear)) if die == "hope" else (fear, (hope, face))
    again = _scored(first.replace(dice=dice, spent=first.spent + price, marks=("reroll",)))
    context.say(f"{first.name} rerolls {_sum(again)}")
    context.say(f"the {die.title()} die was {was}{real}")
    _resolve_again(context, again, left)


@book.rule("forgo", "roll {pc} dice 5 2\nforgo -- She spots the other door.", seats=True)
def forgo(context: Context, args: Args) -> None:
    """Trade the Hope of a failure with Hope for information or position. The roll is final."""
    first = context.open_roll()
    if first.outcome != "failure_hope" or "forgo" in first.marks:
        raise Refusal("Only the Hope of a failure with Hope can be forgone, and only once.")
    traded = first.replace(marks=(*first.marks, "forgo"), final=context.rules.rulings.forgo_is_final)
    context.say(f"{first.name} forgoes the Hope, for information or position")
    _resolve_again(context, traded, context.rewind())


@book.rule("aim FOE-KEYWORD", "roll {pc} at {foe} dice 12 9\naim {foe_keyword}")
def aim(context: Context, args: Args) -> None:
    """Move the open roll's stress to another keyword of its target."""
    first = context.open_roll()
    if not first.target:
        raise Refusal("The open roll has no target: roll at an adversary first.")
    foe = context.foe_named(first.target)
    if context.rules.tiers[foe.tier].pooled:
        raise Refusal(f"{foe.name} keeps its stress as one pool: there is nothing to aim at.")
    keyword = args.pick(f"keyword of {foe.name}", foe.keywords)
    context.say(f"{first.name}'s blow lands elsewhere on {foe.name}")
    _resolve_again(context, first.replace(aim=keyword.name), context.rewind())


@book.rule(
    "overrule OUTCOME -- REASON",
    "roll {pc} dice 3 9\noverrule success_fear -- The door was ajar.",
    telltale="|".join(OUTCOMES),
)
def overrule(context: Context, args: Args) -> None:
    """Give the open roll another outcome, whatever the dice say."""
    outcome = args.choice(*OUTCOMES)
    first = context.open_roll()
    context.needs_text("the reason")
    marks = tuple(mark for mark in first.marks if mark != "forgo")
    context.say(f"{first.name}'s roll is overruled: {OUTCOMES[outcome].label}")
    context.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    _resolve_again(context, first.replace(outcome=outcome, marks=marks), context.rewind())


@book.rule(
    "call [vs NUMBER|PRESET] [at FOE] [off]", "call vs hard -- Or the alarm sounds.", aside=True
)
def call(context: Context, args: Args) -> None:
    """Declare the difficulty, target and stakes against which players roll from their seats."""
    if args.flag("off"):
        context.update(call=None)
        context.say("The GM withdraws the call")
        return
    difficulty = foe = None
    while clause := args.flag("vs", "at"):
        if clause == "vs":
            difficulty = _difficulty(context, args)
        else:
            foe = context.foe(args)
    difficulty = difficulty or (foe.difficulty if foe else context.rules.difficulty.usual)
    context.update(call=Call(difficulty=difficulty, target=foe.id if foe else None, stakes=context.text))
    context.say(f"The GM calls for a roll against {difficulty}" + (f", at {foe.name}" if foe else ""))
