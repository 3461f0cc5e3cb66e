"""Enemies, and the order of a fight."""

from typing import Annotated

from pydantic import Field

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.ids import CharacterId, FoeId
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import given, replace
from apocrypha_tui.core.reading import Number
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rights import FREE, NUMBERS_STAND
from apocrypha_tui.core.rulebook import Rulebook
from apocrypha_tui.core.text import Name, Text
from apocrypha_tui.features.adversaries.rules.placing import (
    PlacingCommand,
    bring,
    correct_foe,
    read_placing,
    settle_change,
)
from apocrypha_tui.features.adversaries.rules.reading import AnyFoe, FoeInPlay, read_any_foe
from apocrypha_tui.features.party.rules.reading import Who, read_character
from apocrypha_tui.games.aprpg.rules.resolution import harm_enemy, mark_acted
from apocrypha_tui.games.aprpg.rules.state import Combat, Context, Enemy

book = Rulebook("Combat")
MOST_ENEMY_HARM = 999
Takes = Annotated[int, Field(ge=1, le=MOST_ENEMY_HARM)]
Deals = Annotated[int, Field(ge=0, le=MOST_ENEMY_HARM)]
EnemyHarm = Annotated[int, Number("the Harm", 1, MOST_ENEMY_HARM)]


def _read_fields(args: Args, *labels: str) -> tuple[dict[str, str], dict[str, int]]:
    """An enemy's texts and numbers by their labels, in any order."""
    texts: dict[str, str] = {}
    numbers: dict[str, int] = {}
    while True:
        for label, text in args.texts("description", "notes", *labels).items():
            texts[label] = args.once(label, text)
        if figure := args.flag("takes", "deals"):
            least = 1 if figure == "takes" else 0
            number = args.number(f"the Harm it {figure}", least, MOST_ENEMY_HARM)
            numbers[figure] = args.once(figure, number)
        else:
            return texts, numbers


class AddEnemy(PlacingCommand):
    name: Name
    takes: Takes
    deals: Deals
    description: Text = ""
    notes: Text = ""


def _read_enemy(context: Context, args: Args) -> AddEnemy:
    name, (texts, numbers) = args.name("the enemy's name"), _read_fields(args)
    for label in ("takes", "deals"):
        if label not in numbers:
            args.fail(f'Missing: the Harm it {label}, as "{label} N"')
    count, waiting = read_placing(args)
    return AddEnemy(
        name=name,
        takes=numbers["takes"],
        deals=numbers["deals"],
        description=texts.get("description", ""),
        notes=texts.get("notes", ""),
        count=count,
        waiting=waiting,
    )


@book.rule(
    AddEnemy,
    'foe add NAME takes N deals N [description "TEXT"] [notes "TEXT"] [count N] [waiting]',
    'foe add "Rat Swarm" takes 2 deals 1 count 2',
    read=_read_enemy,
    assistant=FREE,
    traits=Trait.SECRET_NAMES,
)
def add(context: Context, command: AddEnemy) -> None:
    """Put an enemy in play, or with `waiting` prepare it out of the players' sight."""
    enemy = Enemy(
        name=command.name,
        takes=command.takes,
        deals=command.deals,
        description=command.description,
        notes=command.notes,
    )
    bring(context, enemy, command)


class EditEnemy(Command):
    foe: FoeId
    name: Name | None = None
    takes: Takes | None = None
    deals: Deals | None = None
    description: Text | None = None
    notes: Text | None = None


def _read_edit(context: Context, args: Args) -> EditEnemy:
    foe, (texts, numbers) = read_any_foe(context, args), _read_fields(args, "name")
    return EditEnemy(
        foe=foe.id,
        name=texts.get("name"),
        takes=numbers.get("takes"),
        deals=numbers.get("deals"),
        description=texts.get("description"),
        notes=texts.get("notes"),
    )


@book.rule(
    EditEnemy,
    'foe edit FOE [name NEW] [takes N] [deals N] [description "TEXT"] [notes "TEXT"]',
    "foe edit {foe} deals 0 -- Disarmed.",
    read=_read_edit,
    assistant=NUMBERS_STAND,
    traits=Trait.SECRET_NAMES,
)
def edit(context: Context, command: EditEnemy) -> None:
    """Correct an enemy."""
    old = context.any_foe(command.foe)
    new = replace(
        old,
        name=given(command.name, old.name),
        takes=given(command.takes, old.takes),
        deals=given(command.deals, old.deals),
        description=given(command.description, old.description),
        notes=given(command.notes, old.notes),
    )
    settle_change(context, old, correct_foe(context, new))


class HarmEnemy(Command):
    foe: FoeInPlay
    amount: EnemyHarm


@book.rule(
    HarmEnemy, "foe harm FOE N", "foe harm {foe} 1", assistant=FREE, traits=Trait.SECRET_NAMES
)
def harm_by_hand(context: Context, command: HarmEnemy) -> None:
    """Harm an enemy without a roll."""
    harm_enemy(context, context.foe(command.foe), command.amount)


class HealEnemy(Command):
    foe: AnyFoe
    amount: EnemyHarm


@book.rule(
    HealEnemy,
    "foe heal FOE N",
    "foe harm {foe} 1\nfoe heal {foe} 1",
    assistant=FREE,
    traits=Trait.SECRET_NAMES,
)
def heal_by_hand(context: Context, command: HealEnemy) -> None:
    """Heal an enemy. A defeated one that can take more is back in the fight."""
    foe = context.any_foe(command.foe)
    if not foe.harm:
        raise Refusal(f"{foe.name} has no {context.rules.harm.name} to heal.")
    harm_enemy(context, foe, -command.amount)


def _combat(context: Context) -> Combat:
    if context.table.combat is None:
        raise Refusal('No fight is on: begin one with "combat start".')
    return context.table.combat


class StartFight(Command):
    order: tuple[CharacterId, ...] = ()


def _read_order(context: Context, args: Args) -> StartFight:
    order = []
    while args.wants(context.party):
        order.append(read_character(context, args).id)
    return StartFight(order=tuple(order))


@book.rule(
    StartFight, "combat start [WHO ...]", "combat start {pc}", read=_read_order, assistant=FREE
)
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
