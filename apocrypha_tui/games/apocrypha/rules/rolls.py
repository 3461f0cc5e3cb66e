"""The roll, and what its outcome does."""

from collections.abc import Sequence

from apocrypha_tui.core.command import RollCommand
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import Named
from apocrypha_tui.core.ids import FoeId, PartId
from apocrypha_tui.core.model import Count, given, replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import ROLLS
from apocrypha_tui.core.rolls import Roll
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.adversaries.rules.reading import read_foe
from apocrypha_tui.features.party.rules.reading import read_character
from apocrypha_tui.features.rolls.rules.reading import read_faces
from apocrypha_tui.games.apocrypha.rules.adversaries import (
    NO_AIM,
    deal_stress,
    read_aim,
    require_aim,
)
from apocrypha_tui.games.apocrypha.rules.calls import (
    Terms,
    called_foe,
    own_terms,
    read_versus,
    seat_terms,
)
from apocrypha_tui.games.apocrypha.rules.odds import OUTCOMES, outcome_of
from apocrypha_tui.games.apocrypha.rules.state import Context
from apocrypha_tui.games.apocrypha.rules.stress import keyword_of, read_keyword

book = Rulebook("Rolls")
_CLAUSES = ("vs", "at", "dice")
_ADJUSTMENTS = ("for", "tokenless")
"""These and a signed number give way to any name that they could be part of."""
_GM_DECLARES = "The GM declares the difficulty and the target: just name your keyword."
FORGONE = "forgo"
REROLLED = "reroll"
TOKENLESS = "tokenless"
"""These three are what a roll's `marks` may hold."""


class RollDice(RollCommand):
    keyword: PartId | None = None
    difficulty: Count | None = None
    foe: FoeId | None = None
    aim: PartId = NO_AIM
    """The target's keyword that takes the stress first."""
    untargeted: bool = False
    """It does not take the target of a call."""
    tokenless: bool = False


def _at_clause(context: Context, args: Args) -> bool:
    if context.seat and not args.more:
        return args.at("dice")
    if args.at(*_CLAUSES):
        return True
    return (args.at(*_ADJUSTMENTS) or args.at_signed_number()) and not args.within_name


def _at_keyword(context: Context, args: Args, keywords: Sequence[Named]) -> bool:
    args.offer(keywords)
    if not args.more or args.at(*_CLAUSES):
        return False
    return args.at_name(keywords) or not _at_clause(context, args)


def _read_clause(context: Context, args: Args, command: RollDice) -> RollDice:
    if args.at_signed_number():
        return replace(command, bonus=args.once("+N", args.number("a modifier", -99, 99)))
    if args.at("dice"):
        sides = context.rules.dice.sides
        return replace(command, faces=args.once("dice", read_faces(args, sides, sides)))
    clause = args.choice("vs", "at", "for", "tokenless")
    if clause == "tokenless":
        return replace(command, tokenless=True)
    if clause == "for":
        return replace(command, reason=args.once(clause, one_line(args.word("the reason"))))
    if context.seat:
        raise Refusal(_GM_DECLARES)
    if clause == "vs":
        return replace(command, difficulty=args.once(clause, read_versus(context.rules, args)))
    foe = read_foe(context, args)
    command = replace(command, foe=args.once(clause, foe.id))
    if _at_keyword(context, args, foe.keywords):
        aim = read_aim(args, foe)
        if command.aim not in (NO_AIM, aim):
            args.repeated(clause)
        command = replace(command, aim=aim)
    return command


def _read_roll(context: Context, args: Args) -> RollDice:
    who = read_character(context, args)
    command = RollDice(who=who.id)
    if _at_keyword(context, args, who.keywords):
        command = replace(command, keyword=read_keyword(context, args))
    while _at_clause(context, args):
        command = _read_clause(context, args, command)
    if command.reason and not command.bonus:
        args.fail('"for" gives the reason for a modifier, such as: +1 for "a rope"')
    return command


def _terms(context: Context, command: RollDice) -> Terms:
    """A player's are the call's. So are the GM's, where the command gives none of its own."""
    if context.seat:
        if command.difficulty is not None or command.foe is not None or command.aim:
            raise Refusal(_GM_DECLARES)
        if command.tokenless or command.reason or command.bonus:
            raise Refusal("Only the GM gives a modifier, or makes a roll tokenless: ask for that.")
        return seat_terms(context, context.sheet(command.who))
    call = context.call_for(command.who)
    # A roll that is played again already holds all that its call supplied.
    if call is None or context.replay.heard:
        return own_terms(context, command.difficulty, command.foe)
    difficulty, target = command.difficulty, command.foe
    if target is None and not command.untargeted and called_foe(context, call):
        target = call.target
    if call.target is None or target in (None, call.target):
        difficulty = given(difficulty, call.difficulty)
    return own_terms(context, difficulty, target)


@book.rule(
    RollDice,
    "roll WHO [KEYWORD] [vs NUMBER|PRESET] [at FOE [FOE-KEYWORD]] "
    '[+N|-N [for "REASON"]] [tokenless] [dice A B]',
    "roll {pc} {keyword} vs hard -- Or the cargo sinks.\n"
    'roll {pc} at {foe} +1 for "the high ground" dice 10 4',
    read=_read_roll,
    seats=True,
    assistant=ROLLS,
)
def roll(context: Context, command: RollDice) -> None:
    """Roll Hope and Fear with a keyword. With real dice, give the Hope die first."""
    who, sides = context.character(command.who), context.rules.dice.sides
    keyword = None if command.keyword is None else keyword_of(who, command.keyword)
    difficulty, foe = _terms(context, command)
    aim = require_aim(foe, command.aim) if foe else NO_AIM
    resolved = replace(command, difficulty=difficulty, foe=foe.id if foe else None, aim=aim)
    thrown = Roll(
        entry=context.n,
        who=who.id,
        name=who.name,
        option=keyword.id if keyword else PartId(""),
        using=keyword.name if keyword else "",
        dice=context.throw(resolved, (sides, sides)),
        modifier=(keyword.effective(context.rules) if keyword else 0) + command.bonus,
        bonus=command.bonus,
        reason=command.reason,
        difficulty=difficulty,
        foe=resolved.foe,
        target=foe.name if foe else "",
        aim=aim,
        held=who.hope,
        marks=(TOKENLESS,) if command.tokenless else (),
    )
    made = context.as_heard(scored(thrown))
    context.say(f"{who.name} rolls {sum_of(made)}")
    if keyword:
        context.say(f"with {keyword.name}", role="roll")
    if foe and not context.rules.outcomes[made.outcome].stress:
        context.say(f"at {foe.name}", role="roll")
    if made.bonus:
        context.say(f"{made.bonus:+d} for {made.reason or 'this roll'}")
    if command.tokenless:
        context.say("tokenless")
    if context.own_dice:
        context.say("real dice")
    apply(context, made)


def scored(roll: Roll) -> Roll:
    hope, fear = roll.dice
    outcome = outcome_of(hope, fear, roll.modifier, roll.difficulty or 0)
    return replace(roll, total=hope + fear + roll.modifier, outcome=outcome)


def sum_of(roll: Roll) -> str:
    """Short enough that, after a name, the outcome stays on the first row of 80 columns."""
    return (
        f"Hope {roll.dice[0]} Fear {roll.dice[1]} {roll.modifier:+d} "
        f"= {roll.total} vs {roll.difficulty} {OUTCOMES[roll.outcome].label}"
    )


def apply(context: Context, roll: Roll) -> None:
    """Do all that a roll does, to the table as it is before it."""
    context.roll = roll
    who, gives = context.sheet(roll.who), context.rules.outcomes[roll.outcome]
    if roll.spent:
        context.pay("hope", roll.spent, "A reroll", who.id)
    if TOKENLESS not in roll.marks:
        context.add("hope", 0 if FORGONE in roll.marks else gives.hope, who.id)
        context.add("fear", gives.fear)
    # After an amendment of an earlier roll, its target may be down already.
    if roll.target and gives.stress and (foe := context.target_of(roll)).status != "defeated":
        deal_stress(context, foe, gives.stress, roll.aim)
    if roll.outcome in ("critical_success", "critical_failure"):
        using = f" with {roll.using}" if roll.using else ""
        context.highlight(who.name, f"had a {OUTCOMES[roll.outcome].label.lower()}{using}")
