"""The order of a fight, and enemies."""

from functools import partial

from apocrypha_tui.engine.command import Command, command, quoted
from apocrypha_tui.games.aprpg.state import Enemy
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, LiveMenu, Menu
from apocrypha_tui.tui.flows.foes import closing_fields, closing_words
from apocrypha_tui.tui.flows.offers import ask_words, offer, open_form, required
from apocrypha_tui.tui.table.gm import GmTable


def fight(table: GmTable) -> None:
    who, running = table.who, table.table.combat
    label = "Change the order" if running else "Start a fight"
    items = [Item(label, partial(_order, table), key="s", about="The players choose their order.")]
    if running:
        items.append(offer(table, f"{who.name} has acted", ("combat acted", table.name), "a"))
        items.append(offer(table, "End the fight", ["combat end"], "e"))
    items += (
        offer(table, f"{foe.name} strikes {who.name}", ("strike", quoted(foe.name), table.name))
        for foe in table.table.foes
        if foe.status == "in_play"
    )
    table.desk.open(Menu("Fight", items, f"round {running.round}" if running else ""))


def _order(table: GmTable) -> None:
    chosen: list[str] = []

    def begin() -> None:
        menu.close()
        table.order("combat start", *map(quoted, chosen))
        table.cursor.who = table.table.fighters[0].id

    def toggle(name: str) -> None:
        (chosen.remove if name in chosen else chosen.append)(name)
        menu.at = len(table.sight.party)

    def items() -> list[Item]:
        places = {name: f"turn {place}" for place, name in enumerate(chosen, 1)}
        party = [
            Item(c.name, partial(toggle, c.name), places.get(c.name, "")) for c in table.sight.party
        ]
        return [*party, Item("Begin: those not chosen follow", begin, key="b")]

    menu: LiveMenu = LiveMenu("Who goes first, and who next?", items)
    table.desk.open(menu).at = len(table.sight.party)


def by_hand(table: GmTable, foe: Enemy) -> list[Item]:
    def item(label: str, verb: str, key: str) -> Item:
        words = ("foe", verb, quoted(foe.name))
        ask = partial(ask_words, table, "How much Harm?", words)
        return offer(table, label, (*words, 1), key, about="", run=ask)

    return [item("Harm it by hand", "harm", "s"), item("Heal it", "heal", "h")]


def enemy_form(table: GmTable, foe: Enemy | None, waiting: bool) -> None:
    def build(values: Values) -> Command:
        name = required(values, "name", "the name")
        words = ("takes", quoted(values["takes"]), "deals", quoted(values["deals"]))
        start = ("foe edit", quoted(foe.name), "name", name) if foe else ("foe add", name)
        return command(*start, *words, *closing_words(values, foe), text=values.get("reason", ""))

    fields = [
        Field("name", "Name", foe.name if foe else "", "What do the players call it?"),
        Field("takes", "Harm it takes", str(foe.takes if foe else 3), "How much Harm defeats it?"),
        Field("deals", "Harm it deals", str(foe.deals if foe else 1), "0 if it cannot fight back."),
        *closing_fields(foe, waiting=waiting),
    ]
    open_form(table, f"Edit {foe.name}" if foe else "An enemy", fields, build)
