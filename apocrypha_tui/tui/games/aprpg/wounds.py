"""Harm, Stress and Conditions, and getting over them."""

from functools import partial

from apocrypha_tui.engine.command import Command, command, quoted
from apocrypha_tui.games.aprpg.state import Condition
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import offer, open_form, required
from apocrypha_tui.tui.table.gm import GmTable


def _how_much(table: GmTable, title: str, verb: str, track: str) -> None:
    items = [offer(table, f"{n} {track}", (verb, table.name, n)) for n in range(1, 8)]
    table.desk.open(Menu(f"{table.who.name} {title}", items))


def harm(table: GmTable) -> None:
    _how_much(table, "takes", "harm", "Harm")


def stress(table: GmTable) -> None:
    table.order("stress", table.name, 1)


def much_stress(table: GmTable) -> None:
    _how_much(table, "marks", "stress", "Stress")


def clear(table: GmTable) -> None:
    table.order("calm", table.name, 1)


def condition(table: GmTable) -> None:
    who = table.who

    def build(values: Values) -> Command:
        name = required(values, "name", "the Condition")
        return command("condition", quoted(who.name), name, values["kind"], values["severity"])

    kinds = "Stress can be marked in place of a physical one."
    fields = [
        Field("name", "Condition", question="Such as Twisted Ankle, or Dread."),
        Field("kind", "Kind", question=kinds, options=("physical", "mental")),
        Field("severity", "Severity", "1", "How bad is it?"),
    ]
    open_form(table, f"A Condition for {who.name}", fields, build)


def resolve(table: GmTable) -> None:
    who, name = table.who, table.name
    heal = partial(_how_much, table, "heals", "heal", "Harm")
    calm = partial(_how_much, table, "is rid of", "calm", "Stress")
    items = [
        offer(table, "Heal Harm", ("heal", name, 1), "h", about="", run=heal),
        offer(table, "Remove Stress", ("calm", name, 1), "c", about="", run=calm),
        offer(table, "Stabilize", ("stabilize", name), "s"),
    ]
    items += (
        Item(c.name, partial(_treat, table, c), f"{c.kind} {c.severity}, {c.age(table.table)}")
        for c in who.conditions
    )
    if who.dying(table.bus.rules):
        items.append(offer(table, "Confirm the death", ("pc die", name), "D", ask="How?"))
    table.desk.open(Menu(f"{who.name}'s recovery", items))


def _treat(table: GmTable, held: Condition) -> None:
    words = (table.name, quoted(held.name))

    def scar() -> None:
        def build(values: Values) -> Command:
            flaw = required(values, "name", "the Flaw")
            return command("scar", *words, flaw, text=values["about"])

        fields = [Field("name", "Flaw", held.name), Field("about", "Description")]
        open_form(table, f"{held.name} becomes a Flaw", fields, build)

    about = "For one left too long, or a mental one at full Stress."
    items = [
        offer(table, "Lessen it", ("severity", *words, "-1"), "l"),
        offer(table, "Worsen it", ("severity", *words, "+1"), "w"),
        offer(table, "Remove it", ("recover", *words), "r"),
        Item("Turn it into a Flaw", scar, key="f", about=about),
    ]
    table.desk.open(Menu(held.name, items, held.age(table.table)))
