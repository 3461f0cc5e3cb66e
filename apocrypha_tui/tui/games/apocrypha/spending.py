"""Stress, and what Hope and Fear buy."""

from functools import partial

from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.games.apocrypha.state import Ability, Adversary
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import REASON, offer, open_form, tell
from apocrypha_tui.tui.games.apocrypha.panes import selected
from apocrypha_tui.tui.games.apocrypha.rolling import reroll_items
from apocrypha_tui.tui.table.gm import GmTable

_SOURCE = "What is its source?"
_STORY = "Tell it (optional):"


def _keyword(table: GmTable) -> tuple[Word, Word]:
    name, keyword = table.name, selected(table.sight)
    if keyword is None:
        raise Refusal(f"Stress sits on a keyword: {table.keys.key('next_row')} selects one.")
    return name, quoted(keyword.name)


def stress(table: GmTable) -> None:
    table.order("stress", *_keyword(table), "light")


def free_stress(table: GmTable) -> None:
    table.order("stress", *_keyword(table), "light free")


def deep_stress(table: GmTable, free: str = "") -> None:
    name, keyword = _keyword(table)
    question = f"Source of deep stress on {shorten(keyword.text, 20)}:"
    tell(table, question, ("stress", name, keyword, "deep", free))


def free_deep_stress(table: GmTable) -> None:
    deep_stress(table, "free")


def clear(table: GmTable) -> None:
    table.order("soothe", *_keyword(table))


def resolve(table: GmTable) -> None:
    tell(table, "How was it resolved?", ("resolve", *_keyword(table)))


def _correction(table: GmTable, what: str, held: int, *words: str | Word) -> Item:
    def build(values: Values) -> Command:
        return command(*words, quoted(values["to"]), text=values["reason"])

    fields = [Field("to", what, str(held), "A number, or +1 or -1."), REASON]
    form = partial(open_form, table, f"Correct the {what}", fields, build)
    return Item(f"Correct the {what}", form, key="=")


def hope(table: GmTable) -> None:
    who, prices = table.who, table.bus.rules.hope
    rolled = table.table.open_roll
    items = reroll_items(table) if rolled and rolled.who == who.id else []
    price = f"{prices.soothe} Hope"
    items += (
        offer(table, label, ("soothe", table.name, quoted(k.name)), aside=price, ask=_STORY)
        for k in who.keywords
        if k.light and (label := f"Clear light stress on {k.name}")
    )
    if not any(k.light for k in who.keywords):
        items.append(Item("Clear light stress", print, price, " ", why_not="There is none."))
    words, price = ("declare", table.name), f"{prices.declare} Hope"
    items.append(offer(table, "Declare something true", words, "d", price, ask="What is true?"))
    items.append(_correction(table, "Hope", who.hope, "hope", table.name))
    table.desk.open(Menu(f"{who.name}'s Hope", items, f"{who.hope} of {prices.max}"))


def fear(table: GmTable) -> None:
    prices, items = table.bus.rules.fear, []
    if table.sight.who and (keyword := selected(table.sight)):
        for depth, key, ask in (("light", "s", _STORY), ("deep", "S", _SOURCE)):
            label = f"{depth.title()} stress on {table.who.name}'s {keyword.name}"
            words, price = ("stress", *_keyword(table), depth), f"{getattr(prices, depth)} Fear"
            items.append(offer(table, label, words, key, price, ask=ask))
    for label, verb in (("A complication", "complicate"), ("A threat interrupts", "interrupt")):
        price = f"{getattr(prices, verb)} Fear"
        items.append(offer(table, label, [verb], verb[0], price, ask="What happens?"))
    items += (
        _ability(table, foe, ability)
        for foe in table.table.foes
        if foe.status == "in_play"
        for ability in foe.abilities
    )
    items.append(_correction(table, "Fear", table.table.fear, "fear"))
    table.desk.open(Menu("Fear", items, f"{table.table.fear} of {prices.max}"))


def _ability(table: GmTable, foe: Adversary, ability: Ability) -> Item:
    words = ("ability", quoted(foe.name), quoted(ability.name))
    label, price = f"{foe.name}: {ability.name}", f"{ability.cost} Fear"
    if ability.does not in ("light", "deep"):
        return offer(table, label, words, aside=price, about=ability.effect or None, ask=_STORY)

    def choose() -> None:
        chosen = table.who
        victims = [
            offer(
                table,
                f"{who.name}: {k.name}",
                (*words, quoted(who.name), quoted(k.name)),
                aside=f"{k.effective(table.bus.rules):+d}",
                ask=_STORY,
            )
            for who in sorted(table.sight.party, key=lambda c: c.id != chosen.id)
            for k in who.keywords
        ]
        menu = table.desk.open(Menu(f"{ability.name}: {ability.does} stress on", victims))
        if keyword := selected(table.sight):
            menu.at = chosen.keywords.index(keyword)

    held = table.table.fear
    short = f"{ability.name} costs {price} and the pool holds {held}." * (held < ability.cost)
    return Item(label, choose, price, about=ability.effect, why_not=short)


def rest(table: GmTable) -> None:
    items = [
        offer(table, "The party rests", ["rest"], "r"),
        offer(table, f"Only {table.who.name} rests", ("rest", table.name), "o"),
        offer(table, "A montage", ["montage"], "m", ask="How does the time pass? (optional)"),
    ]
    table.desk.open(Menu("Rest", items))
