"""Setting up the next roll, and making it."""

import re
from functools import partial

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.tui.dialogs.ask import Ask
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import ask_words, foe_digits, offer
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.view import TableView


def _require_growth(table: GmTable) -> None:
    """The rule's own refusal would name a command, and here there is a key."""
    if table.presenter.must_grow(table.sight) and table.bus.why_not(table.play.roll(table, ())):
        raise Refusal(
            f"A level-up comes before the next roll: {table.keys.key('level_up')} opens it."
        )


def roll(table: GmTable, *dice: str) -> None:
    _require_growth(table)
    table.send(table.play.roll(table, dice))
    table.cursor.stakes = ""


def two_faces(typed: str, sides: int) -> list[str]:
    faces = re.split(r"[\s,;/+]+", typed)
    if sides < 10 and re.fullmatch(r"[0-9]{2}", typed):
        faces = [*typed]
    if len(faces) != 2 or not all(face.isdecimal() for face in faces):
        raise Refusal("Type two faces with a space between them, such as: 5 3")
    return faces


def real_dice(table: GmTable) -> None:
    _require_growth(table)
    table.bus.rehearse(table.play.roll(table, ()))

    def answer(typed: str) -> None:
        roll(table, "dice", *two_faces(typed, table.bus.rules.dice.sides))

    table.desk.open(Ask(table.play.faces, answer))


def next_row(table: TableView) -> None:
    table.move_row(1)


def previous_row(table: TableView) -> None:
    table.move_row(-1)


def next_character(table: GmTable, step: int = 1) -> None:
    party = table.sight.party
    table.cursor.who = party[(party.index(table.who) + step) % len(party)].id


def previous_character(table: GmTable) -> None:
    next_character(table, -1)


def target(table: GmTable) -> None:
    foes = [foe for foe in table.table.foes if foe.status == "in_play"]
    if not foes:
        raise Refusal(f"No adversary is in play: {table.keys.key('adversaries')} brings one in.")
    letters = iter("abcdefghilmnopqrstuvwxyz")
    digits = foe_digits(foes)
    items = []
    for foe in foes:
        figures = "".join(words for words, _ in table.presenter.foe(table.sight, foe))
        items.append(Item(foe.name, partial(table.aim_at, foe.id), figures, digits[foe.id]))
        items += (
            Item(f"  {part}", partial(table.aim_at, foe.id, part), now, next(letters, " "))
            for part, now in table.play.aims(table, foe)
        )
    items.append(Item("No target", partial(table.aim_at, None), key="0"))
    table.desk.open(Menu("Target", items))


def stakes(table: GmTable) -> None:
    def answer(typed: str) -> None:
        table.cursor.stakes = typed

    table.desk.open(Ask("What is at stake?", answer, table.cursor.stakes))


def overrule(table: GmTable) -> None:
    rolled = table.open_roll
    items = [
        offer(table, outcome.label.capitalize(), ("overrule", name), ask="Why?")
        for name, outcome in table.bus.game.outcomes.items()
        if name != rolled.outcome
    ]
    table.desk.open(Menu(f"Overrule {rolled.name}'s roll", items))


def loose_dice(table: GmTable) -> None:
    ask_words(table, "Loose dice, such as 2d6+1:", ["dice"])
