"""Rolls and attacks, and what amends them."""

from collections.abc import Sequence
from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.games.aprpg.state import may_pick
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import ask_words, offer
from apocrypha_tui.tui.games.aprpg.panes import attack_harm, selected
from apocrypha_tui.tui.table.gm import GmTable


def roll(table: GmTable, dice: Sequence[str]) -> Command:
    name, sight = table.name, table.sight
    words = [name, quoted(selected(sight).name)]
    if sight.target is None:
        return command("roll", *words, *dice, text=table.cursor.stakes)
    at = ("at", quoted(sight.target.name), "harm", attack_harm(sight))
    return command("attack", *words, *at, *dice, text=table.cursor.stakes)


def more(table: GmTable, step: int = 1) -> None:
    if table.sight.target is None:
        raise Refusal(f"Only an attack deals Harm: {table.keys.key('target')} chooses an enemy.")
    table.cursor.blows[table.who.id] = max(0, min(attack_harm(table.sight) + step, 99))


def less(table: GmTable) -> None:
    more(table, -1)


def _name(table: GmTable, who_id: int) -> Word:
    return quoted(next(c.name for c in table.table.characters if c.id == who_id))


def _options(table: GmTable) -> list[Item]:
    rolled, rules = table.table.open_roll, table.bus.rules.combat
    if not (rolled and may_pick(rolled)):
        return []
    options = {
        "vicious": f"Deal +{rules.vicious} Harm",
        "guard": f"Take {rules.guard} less Harm",
        "advantage": f"+{rules.advantage} on their own next attack",
        "force": "Force the enemy to a position",
    }
    items = [offer(table, label, ("pick", o), o[0], o) for o, label in options.items()]
    return items + [
        offer(table, label, ("pick reveal", quoted(ally.name)), aside="reveal")
        for ally in table.sight.party
        if ally.id != rolled.who and (label := f"+{rules.reveal} on {ally.name}'s next roll")
    ]


def _luck(table: GmTable) -> list[Item]:
    rolled, wound, rules = table.table.open_roll, table.table.open_wound, table.bus.rules.luck
    price, items = f"{rules.cost} Luck", []
    if rolled:
        words = ("luck", _name(table, rolled.who), "roll")
        items.append(offer(table, f"Luck: make the roll a {rules.total}", words, "l", price))
    if wound:
        words = ("luck", _name(table, wound.who), "wound")
        items.append(offer(table, "Luck: cancel the wound", words, "w", price))
    return items


def _endure(table: GmTable) -> list[Item]:
    wound = table.table.open_wound
    if wound is None:
        return []
    words, items = ("endure", _name(table, wound.who)), []
    if physical := [c for c in wound.conditions if c.kind == "physical"]:
        label = f"Mark Stress in place of {physical[-1].name}"
        items.append(offer(table, label, words, "s", f"{physical[-1].severity} Stress"))
    label, key = "Mark Stress in place of Unstable", "u" if items else "s"
    ask = partial(ask_words, table, "Its severity, to mark as Stress:", (*words, "unstable"))
    item = offer(table, label, (*words, "unstable 1"), key, about="", run=ask)
    return items if item.why_not else [*items, item]


def amend(table: GmTable) -> None:
    items = [*_options(table), *_luck(table), *_endure(table)]
    if not items:
        raise Refusal("No roll or wound is open: one can be amended until the next action.")
    if table.table.open_roll:
        items.append(Item("Invoke an Aspect", partial(invoke, table), key="i"))
        items.append(Item("Overrule the outcome", partial(table.do, "overrule"), key="o"))
    table.desk.open(Menu("Amend", items))


def luck(table: GmTable) -> None:
    if not (items := _luck(table)):
        raise Refusal("Luck changes a roll or a wound just made, and none is open.")
    table.desk.open(Menu("Luck is never regained", items))


def invoke(table: GmTable) -> None:
    rolled = table.table.open_roll
    who = next((c for c in table.sight.party if rolled and c.id == rolled.who), table.who)
    ask = "How does it help? (optional)"
    uses = [("Raise the roll with", "raise")] * bool(rolled) + [("Just invoke", "")]
    items = [
        offer(
            table,
            f"{label} {aspect.title}",
            ("invoke", quoted(who.name), quoted(aspect.name), word),
            aside=aspect.kind,
            ask=ask,
            about=None if word else aspect.description,
        )
        for label, word in uses
        for aspect in who.aspects
    ]
    table.desk.open(Menu(f"{who.name}'s Aspects", items))
