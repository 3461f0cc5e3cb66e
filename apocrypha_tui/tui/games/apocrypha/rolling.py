"""The difficulty, the roll and the reroll."""

from collections.abc import Sequence
from functools import partial

from apocrypha_tui.engine.args import Args
from apocrypha_tui.engine.command import Command, Word, command, quoted
from apocrypha_tui.engine.model import LARGEST
from apocrypha_tui.games.apocrypha.odds import OUTCOMES, reroll_odds
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import ask_words, offer
from apocrypha_tui.tui.games.apocrypha.panes import aimed_at, difficulty, reroll_chance, selected
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.presenter import percent


def _against(table: GmTable) -> list[str | int | Word]:
    foe = table.sight.target
    return ["vs", difficulty(table.sight), *(("at", quoted(foe.name)) if foe else ())]


def roll(table: GmTable, dice: Sequence[str]) -> Command:
    name, keyword, aim = table.name, selected(table.sight), aimed_at(table.sight)
    using = [quoted(keyword.name)] if keyword else []
    words = [*using, *_against(table), *([quoted(aim)] if aim else []), *dice]
    return command("roll", name, *words, text=table.cursor.stakes)


def call(table: GmTable) -> None:
    table.order("call", *_against(table), text=table.cursor.stakes)


def _stops(table: GmTable) -> list[int]:
    foe = table.sight.target
    return sorted(
        {*table.bus.rules.difficulty.presets.values(), *([foe.difficulty] if foe else [])}
    )


def more(table: GmTable) -> None:
    now, stops = difficulty(table.sight), _stops(table)
    table.cursor.amount = next((stop for stop in stops if stop > now), stops[0])


def less(table: GmTable) -> None:
    now, stops = difficulty(table.sight), _stops(table)[::-1]
    table.cursor.amount = next((stop for stop in stops if stop < now), stops[0])


def one_harder(table: GmTable) -> None:
    table.cursor.amount = min(difficulty(table.sight) + 1, LARGEST)


def one_easier(table: GmTable) -> None:
    table.cursor.amount = max(difficulty(table.sight) - 1, 1)


def set_difficulty(table: GmTable) -> None:
    def answer(typed: str) -> None:
        table.cursor.amount = Args([quoted(typed)], "a number, such as 15").number(
            "a difficulty", 1
        )

    table.desk.open(Ask("Difficulty:", answer))


def reroll_items(table: GmTable) -> list[Item]:
    rolled, price = table.open_roll, f"{table.bus.rules.hope.reroll} Hope"
    items = []
    for die, face in zip(("hope", "fear"), rolled.dice, strict=True):
        chance = f"{reroll_chance(table.sight, rolled, die)} to succeed · {price}"
        label = f"Reroll the {die.title()} die ({face})"
        chances = reroll_odds(table.bus.rules.dice.sides, rolled, die).items()
        about = ", ".join(f"{OUTCOMES[o].label.lower()} {percent(p)}" for o, p in chances if p)
        about = f"Replaces the first result with: {about}."
        items.append(offer(table, label, ("reroll", die), die[0], chance, about=about))
    return items


def amend(table: GmTable) -> None:
    rolled, items = table.open_roll, reroll_items(table)
    for die in ("Hope", "Fear"):
        words = ("reroll", die)
        typed = partial(ask_words, table, f"The {die} die now shows:", words)
        items.append(offer(table, f"Type in a real {die} die", words, die[0], about="", run=typed))
    if rolled.outcome == "failure_hope":
        label = "Forgo the Hope, for information or position"
        items.append(offer(table, label, ["forgo"], "g", ask="What do they gain? (optional)"))
    foe = next((f for f in table.table.foes if f.name == rolled.target), None)
    if foe and OUTCOMES[rolled.outcome].success:
        items += (
            offer(table, f"Put the stress on {part}", ("aim", quoted(part)), aside=now)
            for part, now in table.play.aims(table, foe)
        )
    items.append(Item("Overrule the outcome", partial(table.do, "overrule"), key="o"))
    table.desk.open(Menu(f"{rolled.name}'s roll", items, OUTCOMES[rolled.outcome].label.lower()))
