"""Hope and Fear: gaining, paying, and the spends that change nothing else."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.apocrypha.rules.state import Hero, Play

book = Rulebook("Hope and Fear")


def _gain(context: Context, pool: str, held: int, amount: int, cap: int) -> int:
    now = max(held, min(held + amount, cap))
    if now != held:
        context.say(f"{pool} {held}→{now}")
    if lost := held + amount - now:
        context.say(f"{pool} is full at {cap}: {lost} lost")
    return now


def gain_hope(context: Context, who: Hero, amount: int) -> None:
    if amount:
        held = context.by_id(who.id).hope
        context.put(who, hope=_gain(context, "Hope", held, amount, context.rules.hope.max))
        context.tally["hope_lost"] += held + amount - context.by_id(who.id).hope


def gain_fear(context: Context, amount: int) -> None:
    if amount:
        held = context.table.fear
        context.update(fear=_gain(context, "Fear", held, amount, context.rules.fear.max))
        context.tally["fear_earned"] += context.table.fear - held
        context.tally["fear_lost"] += held + amount - context.table.fear


def pay_hope(context: Context, who: Hero, price: int, what: str) -> None:
    held = context.by_id(who.id).hope
    if held < price:
        raise Refusal(
            f"{what} costs {price} Hope and {who.name} has {held}: Hope comes from rolls with Hope."
        )
    context.put(who, hope=held - price)
    context.say(f"Hope {held}→{held - price}")


def pay_fear(context: Context, price: int, what: str, remedy: str = "wait for a roll with Fear") -> None:
    held = context.table.fear
    if held < price:
        raise Refusal(f"{what} costs {price} Fear and the pool holds {held}: {remedy}.")
    context.update(fear=held - price)
    context.tally["fear_spent"] += price
    context.say(f"Fear {held}→{held - price}")


@book.rule("declare WHO", "hope {pc} 2\ndeclare {pc} -- There is a skiff in the reeds.", seats=True)
def declare(context: Context, args: Args) -> None:
    """Spend Hope to declare something true about the scene."""
    who = context.character(args)
    context.say(f"{who.name} declares something true")
    pay_hope(context, who, context.rules.hope.declare, "A declaration")
    context.ask_gm("accept a declaration")
    if context.text:
        context.highlight(f"{who.name} declared: {context.text}")


@book.rule("complicate", "complicate -- The rope frays.")
def complicate(context: Context, args: Args) -> None:
    """Spend Fear on a complication outside a roll."""
    context.say("A complication")
    pay_fear(context, context.rules.fear.complicate, "A complication")


@book.rule("interrupt", "interrupt -- Horns on the causeway.")
def interrupt(context: Context, args: Args) -> None:
    """Spend Fear on an outside threat that interrupts the scene."""
    context.say("A threat interrupts the scene")
    pay_fear(context, context.rules.fear.interrupt, "An interruption")
    if context.text:
        context.highlight(context.text)


@book.rule("hope WHO N|+N|-N", "hope {pc} +1 -- I forgot a token.")
def correct_hope(context: Context, args: Args) -> None:
    """Correct a character's Hope."""
    who = context.anyone(args)
    hope = args.adjusted(f"{who.name}'s Hope", who.hope, context.rules.hope.max)
    context.put(who, hope=hope)
    context.say(f"Correction: {who.name}'s Hope {who.hope}→{hope}")


@book.rule("fear N|+N|-N", "fear 4")
def correct_fear(context: Context, args: Args) -> None:
    """Correct the Fear pool."""
    fear = args.adjusted("the Fear", context.table.fear, context.rules.fear.max)
    context.say(f"Correction: Fear {context.table.fear}→{fear}")
    context.update(fear=fear)
