"""The roll, and the ways to amend it."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.engine.table import Call, Roll
from apocrypha_tui.games.apocrypha.adversaries import deal_stress
from apocrypha_tui.games.apocrypha.amendments import say_what_changed
from apocrypha_tui.games.apocrypha.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.apocrypha.pools import gain_fear, gain_hope, pay_hope
from apocrypha_tui.games.apocrypha.state import Adversary, ApocryphaTable, Play

book = Rulebook("Rolls")
_CLAUSES = ("vs", "at", "dice")


def _difficulty(turn: Play, args: Args) -> int:
    if args.at_number():
        return args.number("a difficulty", 1)
    presets = turn.rules.difficulty.presets
    return presets[args.choice(*presets)]


def _called(turn: Play) -> tuple[int, Adversary | None]:
    """The difficulty and target that the GM has declared for the players."""
    call = turn.table.call
    if call is None or call.difficulty is None:
        raise Refusal("The GM has not declared a difficulty yet: ask for one.")
    foe = next((f for f in turn.foes if f.id == call.target and f.status == "in_play"), None)
    if call.target is not None and foe is None:
        raise Refusal("The declared target is out of play: ask the GM to declare again.")
    turn.text = turn.text or call.stakes
    return call.difficulty, foe


@book.rule(
    "roll WHO [KEYWORD] [vs NUMBER|PRESET] [at FOE [FOE-KEYWORD]] [dice A B]",
    "roll {pc} {keyword} vs hard -- Or the cargo sinks.\nroll {pc} at {foe} dice 10 4",
    seats=True,
)
def roll(turn: Play, args: Args) -> None:
    """Roll Hope and Fear with a keyword. With real dice, give the Hope die first."""
    who = turn.character(args)
    clauses = ("dice",) if turn.seat else _CLAUSES
    keyword = difficulty = foe = real = None
    aim = ""
    if args.wants(who.keywords, before=clauses) and not args.at(*_CLAUSES):
        keyword = args.pick(f"keyword of {who.name}", who.keywords)
    if turn.seat and args.more and args.at("vs", "at"):
        raise Refusal("The GM declares the difficulty and the target: just name your keyword.")
    while args.at(*clauses):
        if args.at("dice"):
            real = turn.faces(args, turn.rules.dice.sides)
        elif args.flag("vs", "at") == "vs":
            difficulty = _difficulty(turn, args)
        else:
            foe = turn.foe(args)
            if args.wants(foe.keywords, before=_CLAUSES):
                aim = args.pick(f"keyword of {foe.name}", foe.keywords).name
    if turn.seat:
        difficulty, foe = _called(turn)
    thrown = Roll(
        entry=turn.n,
        who=who.id,
        name=who.name,
        using=keyword.name if keyword else "",
        dice=turn.throw(args, turn.rules.dice.sides, real),
        modifier=keyword.effective(turn.rules) if keyword else 0,
        difficulty=difficulty or (foe.difficulty if foe else turn.rules.difficulty.usual),
        target=foe.name if foe else "",
        aim=aim,
    )
    scored = _scored(thrown)
    turn.say(f"{who.name} rolls {_sum(scored)}")
    if keyword:
        turn.say(f"with {keyword.name}")
    if foe and not turn.rules.outcomes[scored.outcome].stress:
        turn.say(f"at {foe.name}")
    if real and turn.seat:
        turn.say("real dice")
    _apply(turn, scored)


def _scored(roll: Roll) -> Roll:
    outcome = outcome_of(*roll.dice, roll.modifier, roll.difficulty or 0)
    return roll.replace(total=sum(roll.dice) + roll.modifier, outcome=outcome)


def _sum(roll: Roll) -> str:
    """Short enough that, after a name, the outcome stays on the first row of 80 columns."""
    return (
        f"Hope {roll.dice[0]} Fear {roll.dice[1]} {roll.modifier:+d} "
        f"= {roll.total} vs {roll.difficulty} {OUTCOMES[roll.outcome].label}"
    )


def _resolve_again(turn: Play, roll: Roll, left: ApocryphaTable) -> None:
    """Apply a roll to the table as it was before it. `left` holds the result that it replaces."""
    with turn.quietly():
        _apply(turn, roll)
    say_what_changed(turn, roll, left)


def _apply(turn: Play, roll: Roll) -> None:
    turn.roll = roll
    who, gives = turn.by_id(roll.who), turn.rules.outcomes[roll.outcome]
    if roll.spent:
        pay_hope(turn, who, roll.spent, "A reroll")
    if "forgo" not in roll.marks:
        gain_hope(turn, who, gives.hope)
    gain_fear(turn, gives.fear)
    if roll.target and gives.stress:
        deal_stress(turn, turn.foe_named(roll.target), gives.stress, roll.aim)
    if roll.outcome.startswith("critical"):
        using = f" with {roll.using}" if roll.using else ""
        turn.highlight(f"{who.name} had a {OUTCOMES[roll.outcome].label.lower()}{using}")


@book.rule("reroll hope|fear [FACE]", "roll {pc} dice 3 9\nreroll hope 11", seats=True)
def reroll(turn: Play, args: Args) -> None:
    """Spend Hope to throw one die of the open roll again. The first result is taken back."""
    die, sides = args.choice("hope", "fear"), turn.rules.dice.sides
    face = args.maybe_number("a die's face", 0, 1, sides)
    args.end()
    first = turn.open_roll()
    if "reroll" in first.marks and not turn.rules.rulings.rerolls_repeat:
        raise Refusal("By house rule a roll is rerolled once only: this result stands.")
    left = turn.rewind()
    price, spare = turn.rules.hope.reroll, turn.by_id(first.who).hope - first.spent
    if spare < price:
        raise Refusal(
            f"A reroll costs {price} Hope and {first.name} has {spare} to spend: "
            "Hope from this very roll cannot pay for it."
        )
    turn.require_rolling()
    real = " (a real die)" if face and turn.seat else ""
    face = face or turn.die(sides)
    hope, fear = first.dice
    was, dice = (hope, (face, fear)) if die == "hope" else (fear, (hope, face))
    again = _scored(first.replace(dice=dice, spent=first.spent + price, marks=("reroll",)))
    turn.say(f"{first.name} rerolls {_sum(again)}")
    turn.say(f"the {die.title()} die was {was}{real}")
    _resolve_again(turn, again, left)


@book.rule("forgo", "roll {pc} dice 5 2\nforgo -- She spots the other door.", seats=True)
def forgo(turn: Play, args: Args) -> None:
    """Trade the Hope of a failure with Hope for information or position. The roll is final."""
    first = turn.open_roll()
    if first.outcome != "failure_hope" or "forgo" in first.marks:
        raise Refusal("Only the Hope of a failure with Hope can be forgone, and only once.")
    traded = first.replace(marks=(*first.marks, "forgo"), final=turn.rules.rulings.forgo_is_final)
    turn.say(f"{first.name} forgoes the Hope, for information or position")
    _resolve_again(turn, traded, turn.rewind())


@book.rule("aim FOE-KEYWORD", "roll {pc} at {foe} dice 12 9\naim {foe_keyword}")
def aim(turn: Play, args: Args) -> None:
    """Move the open roll's stress to another keyword of its target."""
    first = turn.open_roll()
    if not first.target:
        raise Refusal("The open roll has no target: roll at an adversary first.")
    foe = turn.foe_named(first.target)
    if turn.rules.tiers[foe.tier].pooled:
        raise Refusal(f"{foe.name} keeps its stress as one pool: there is nothing to aim at.")
    keyword = args.pick(f"keyword of {foe.name}", foe.keywords)
    turn.say(f"{first.name}'s blow lands elsewhere on {foe.name}")
    _resolve_again(turn, first.replace(aim=keyword.name), turn.rewind())


@book.rule(
    "overrule OUTCOME -- REASON",
    "roll {pc} dice 3 9\noverrule success_fear -- The door was ajar.",
    telltale="|".join(OUTCOMES),
)
def overrule(turn: Play, args: Args) -> None:
    """Give the open roll another outcome, whatever the dice say."""
    outcome = args.choice(*OUTCOMES)
    first = turn.open_roll()
    turn.needs_text("the reason")
    marks = tuple(mark for mark in first.marks if mark != "forgo")
    turn.say(f"{first.name}'s roll is overruled: {OUTCOMES[outcome].label}")
    turn.say(f"it was a {OUTCOMES[first.outcome].label.lower()}")
    _resolve_again(turn, first.replace(outcome=outcome, marks=marks), turn.rewind())


@book.rule(
    "call [vs NUMBER|PRESET] [at FOE] [off]", "call vs hard -- Or the alarm sounds.", aside=True
)
def call(turn: Play, args: Args) -> None:
    """Declare the difficulty, target and stakes against which players roll from their seats."""
    if args.flag("off"):
        turn.update(call=None)
        turn.say("The GM withdraws the call")
        return
    difficulty = foe = None
    while clause := args.flag("vs", "at"):
        if clause == "vs":
            difficulty = _difficulty(turn, args)
        else:
            foe = turn.foe(args)
    difficulty = difficulty or (foe.difficulty if foe else turn.rules.difficulty.usual)
    turn.update(call=Call(difficulty=difficulty, target=foe.id if foe else None, stakes=turn.text))
    turn.say(f"The GM calls for a roll against {difficulty}" + (f", at {foe.name}" if foe else ""))
