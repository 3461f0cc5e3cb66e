"""The order of a fight."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.features.party.rules.reading import Who
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.resolution import mark_acted
from apocrypha_tui.games.aprpg.rules.state import AprpgTable, Combat, Context

book = Rulebook("Combat")


def _combat(context: Context) -> Combat:
    if context.table.combat is None:
        raise Refusal('No fight is on: begin one with "combat start".')
    return context.table.combat


class StartFight(Command):
    order: tuple[Who, ...] = ()


@book.rule(StartFight, "combat start [WHO ...]", "combat start {pc}", assistant=FREE)
def start(context: Context, command: StartFight) -> None:
    """Begin a fight, or reorder one, in the order the players chose. Those not named follow."""
    order = tuple(context.character(who).id for who in dict.fromkeys(command.order))
    running = context.table.combat
    context.table = replace(context.table, combat=replace(running or Combat(), order=order))
    names = ", ".join(who.name for who in context.table.fighters)
    context.say(f"{'The order changes' if running else 'A fight begins'}: {names}")


class MarkActed(Command):
    who: Who


@book.rule(MarkActed, "combat acted WHO", "combat acted {pc} -- She bars the door.", assistant=FREE)
def acted(context: Context, command: MarkActed) -> None:
    """Mark someone as having acted without a roll. A roll marks them by itself."""
    who = context.character(command.who)
    if who.id in _combat(context).acted:
        raise Refusal(f"{who.name} has acted in this round already.")
    context.say(f"{who.name} has acted")
    mark_acted(context, who.id)


class EndFight(Command):
    pass


@book.rule(EndFight, "combat end", "combat end", assistant=FREE)
def end(context: Context, command: EndFight) -> None:
    """End the fight."""
    context.say(f"The fight ends, in round {_combat(context).round}")
    context.table = replace(context.table, combat=None)


def fight_lines(table: AprpgTable, rules: AprpgRules) -> list[str]:
    order = ", ".join(who.name for who in table.fighters)
    return [f"Round {table.combat.round}: {order}"] if table.combat else []
