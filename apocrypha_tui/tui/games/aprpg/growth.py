"""The level-up's choices, and the questions that end a session."""

from functools import partial

from apocrypha_tui.engine.command import quoted
from apocrypha_tui.games.aprpg.state import Adventurer
from apocrypha_tui.tui.dialogs.menu import Item, LiveMenu, Menu
from apocrypha_tui.tui.flows.offers import offer
from apocrypha_tui.tui.games.aprpg.characters import aspect_form, aspects
from apocrypha_tui.tui.table.gm import GmTable


def level_up(table: GmTable, who: Adventurer) -> None:
    rules = table.bus.rules
    if not who.level_up_pending(rules):
        aspects(table, who, f"{who.xp} of {rules.experience.level_at} Experience to a level-up")
        return
    advance, gives = ("advance", quoted(who.name)), rules.advance

    def submenu(label: str, key: str, items: list[Item], none: str = "") -> Item:
        opening = partial(table.desk.open, Menu(label, items))
        return Item(label, opening, key=key, why_not="" if items else none)

    skills = [
        offer(table, s.name, (*advance, "skill", quoted(s.name)), aside=f"{who.skills.of(s):+d}")
        for s in table.table.skills
    ]
    traits = [
        offer(table, a.title, (*advance, "improve", quoted(a.name)), ask="And now? (optional)")
        for a in who.aspects
        if a.kind == "trait"
    ]
    conditions = [
        offer(table, f"{verb.title()} {c.name}", (*advance, verb, quoted(c.name)))
        for c in who.conditions
        for verb in ("remove", "lessen")
    ]
    items = [
        submenu(f"+{gives.skill} to a skill", "s", skills),
        Item("A new Trait", partial(aspect_form, table, "trait", (*advance, "trait")), key="t"),
        submenu("Improve a Trait", "i", traits, f"{who.name} has no Trait."),
        submenu("Lessen or remove a Condition", "c", conditions, f"{who.name} has no Condition."),
        offer(table, f"Heal {gives.heal} Harm", (*advance, "heal"), "h"),
        offer(table, f"Remove {gives.calm} Stress", (*advance, "calm"), "r"),
        offer(table, "Stabilize", (*advance, "stabilize"), "z"),
    ]
    table.desk.open(Menu(f"{who.name} levels up", items, "choose one"))


def end_session(table: GmTable) -> None:
    experience = table.bus.rules.experience
    yeses: set[int] = set()

    def toggle(number: int) -> None:
        yeses.symmetric_difference_update({number})
        menu.at = len(experience.questions)

    def end() -> None:
        menu.close()
        table.order("session end", "yes" * bool(yeses), *sorted(yeses))

    def items() -> list[Item]:
        award = f"+{experience.for_yeses[len(yeses)]} Experience each"
        return [
            Item(f"{'■' if number in yeses else '□'} {question}", partial(toggle, number))
            for number, question in enumerate(experience.questions, 1)
        ] + [Item("End the session", end, award, "e")]

    menu: LiveMenu = LiveMenu("Tick each question answered with yes", items)
    table.desk.open(menu)
