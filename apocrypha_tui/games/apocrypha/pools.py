"""Hope and Fear: gaining, paying, and the spends that change nothing else."""

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.apocrypha.state import Hero, Play

book = Rulebook("Hope and Fear")


def _gain(turn: Play, pool: str, held: int, amount: int, cap: int) -> int:
    now = max(held, min(held + amount, cap))
    if now != held:
        turn.say(f"{pool} {held}→{now}")
    if lost := held + amount - now:
        turn.say(f"{pool} is full at {cap}: {lost} lost")
    return now


def gain_hope(turn: Play, who: Hero, amount: int) -> None:
    if amount:
        held = turn.by_id(who.id).hope
        turn.put(who, hope=_gain(turn, "Hope", held, amount, turn.rules.hope.max))
        turn.tally["hope_lost"] += held + amount - turn.by_id(who.id).hope


def gain_fear(turn: Play, amount: int) -> None:
    if amount:
        held = turn.table.fear
        turn.update(fear=_gain(turn, "Fear", held, amount, turn.rules.fear.max))
        turn.tally["fear_earned"] += turn.table.fear - held
        turn.tally["fear_lost"] += held + amount - turn.table.fear


def pay_hope(turn: Play, who: Hero, price: int, what: str) -> None:
    held = turn.by_id(who.id).hope
    if held < price:
        raise Refusal(
            f"{what} costs {price} Hope and {who.name} has {held}: Hope comes from rolls with Hope."
        )
    turn.put(who, hope=held - price)
    turn.say(f"Hope {held}→{held - price}")


def pay_fear(turn: Play, price: int, what: str, remedy: str = "wait for a roll with Fear") -> None:
    held = turn.table.fear
    if held < price:
        raise Refusal(f"{what} costs {price} Fear and the pool holds {held}: {remedy}.")
    turn.update(fear=held - price)
    turn.tally["fear_spent"] += price
    turn.say(f"Fear {held}→{held - price}")


@book.rule("declare WHO", "hope {pc} 2\ndeclare {pc} -- There is a skiff in the reeds.", seats=True)
def declare(turn: Play, args: Args) -> None:
    """Spend Hope to declare something true about the scene."""
    who = turn.character(args)
    turn.say(f"{who.name} declares something true")
    pay_hope(turn, who, turn.rules.hope.declare, "A declaration")
    turn.ask_gm("accept a declaration")
    if turn.text:
        turn.highlight(f"{who.name} declared: {turn.text}")


@book.rule("complicate", "complicate -- The rope frays.")
def complicate(turn: Play, args: Args) -> None:
    """Spend Fear on a complication outside a roll."""
    turn.say("A complication")
    pay_fear(turn, turn.rules.fear.complicate, "A complication")


@book.rule("interrupt", "interrupt -- Horns on the causeway.")
def interrupt(turn: Play, args: Args) -> None:
    """Spend Fear on an outside threat that interrupts the scene."""
    turn.say("A threat interrupts the scene")
    pay_fear(turn, turn.rules.fear.interrupt, "An interruption")
    if turn.text:
        turn.highlight(turn.text)


@book.rule("hope WHO N|+N|-N", "hope {pc} +1 -- I forgot a token.")
def correct_hope(turn: Play, args: Args) -> None:
    """Correct a character's Hope."""
    who = turn.anyone(args)
    hope = args.adjusted(f"{who.name}'s Hope", who.hope, turn.rules.hope.max)
    turn.put(who, hope=hope)
    turn.say(f"Correction: {who.name}'s Hope {who.hope}→{hope}")


@book.rule("fear N|+N|-N", "fear 4")
def correct_fear(turn: Play, args: Args) -> None:
    """Correct the Fear pool."""
    fear = args.adjusted("the Fear", turn.table.fear, turn.rules.fear.max)
    turn.say(f"Correction: Fear {turn.table.fear}→{fear}")
    turn.update(fear=fear)
