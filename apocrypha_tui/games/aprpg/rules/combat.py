"""Enemies, and the order of a fight."""

from typing import Any

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.commands.foes import bring, correct, settle_change
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.rulebook import Rulebook
from apocrypha_tui.games.aprpg.rules.resolution import harm_enemy, mark_acted
from apocrypha_tui.games.aprpg.rules.state import Combat, Enemy, Play

book = Rulebook("Combat")


def _read(args: Args, **texts: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    while True:
        fields |= args.texts(description="description", notes="notes", **texts)
        field = args.flag("takes", "deals")
        if field is None:
            return fields
        fields[field] = args.number(f"the Harm it {field}", int(field == "takes"), 999)


@book.rule(
    'foe add NAME takes N deals N [description "TEXT"] [notes "TEXT"] [count N] [waiting]',
    'foe add "Rat Swarm" takes 2 deals 1 count 2',
)
def add(context: Context, args: Args) -> None:
    """Put an enemy in play, or with `waiting` prepare it out of the players' sight."""
    name, fields = args.name("the enemy's name"), _read(args)
    for field in ("takes", "deals"):
        if field not in fields:
            args.fail(f'Missing: the Harm it {field}, as "{field} N"')
    bring(context, args, Enemy(name=name, **fields))


@book.rule(
    'foe edit FOE [name NEW] [takes N] [deals N] [description "TEXT"] [notes "TEXT"]',
    "foe edit {foe} deals 0 -- Disarmed.",
)
def edit(context: Context, args: Args) -> None:
    """Correct an enemy."""
    foe = context.any_foe(args)
    settle_change(context, foe, correct(context, foe, _read(args, name="name")))


@book.rule("foe harm FOE N", "foe harm {foe} 1")
def harm_by_hand(context: Context, args: Args) -> None:
    """Harm an enemy without a roll."""
    harm_enemy(context, context.foe(args), args.number("the Harm", 1, 999))


@book.rule("foe heal FOE N", "foe harm {foe} 1\nfoe heal {foe} 1")
def heal_by_hand(context: Context, args: Args) -> None:
    """Heal an enemy. A defeated one that can take more is back in the fight."""
    foe, amount = context.any_foe(args), args.number("the Harm", 1, 999)
    if not foe.harm:
        raise Refusal(f"{foe.name} has no Harm to heal.")
    harm_enemy(context, foe, -amount)


def _combat(context: Context) -> Combat:
    if context.table.combat is None:
        raise Refusal('No fight is on: begin one with "combat start".')
    return context.table.combat


@book.rule("combat start [WHO ...]", "combat start {pc}")
def start(context: Context, args: Args) -> None:
    """Begin a fight, or reorder one, in the order the players chose. Those not named follow."""
    order = []
    while args.wants(context.party):
        order.append(context.character(args).id)
    running = context.table.combat
    context.update(combat=(running or Combat()).replace(order=tuple(dict.fromkeys(order))))
    names = ", ".join(who.name for who in context.table.fighters)
    context.say(f"{'The order changes' if running else 'A fight begins'}: {names}")


@book.rule("combat acted WHO", "combat acted {pc} -- She bars the door.")
def acted(context: Context, args: Args) -> None:
    """Mark someone as having acted without a roll. A roll marks them by itself."""
    who = context.character(args)
    if who.id in _combat(context).acted:
        raise Refusal(f"{who.name} has acted in this round already.")
    context.say(f"{who.name} has acted")
    mark_acted(context, who)


@book.rule("combat end", "combat end")
def end(context: Context, args: Args) -> None:
    """End the fight."""
    context.say(f"The fight ends, in round {_combat(context).round}")
    context.update(combat=None)
