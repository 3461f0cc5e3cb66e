"""The adversary menu and the bestiary."""

from functools import partial
from typing import Any

from apocrypha_tui.engine.command import Command, command, quoted
from apocrypha_tui.engine.commands.foes import MANNERS
from apocrypha_tui.engine.table import Foe
from apocrypha_tui.tui.cells import Row, paragraphs
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu, confirm
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.flows.offers import REASON, Words, foe_digits, offer, open_form
from apocrypha_tui.tui.table.gm import GmTable

_ORDER = ("in_play", "waiting", "defeated")
_WHERE = ("in play", "waiting")


def closing_fields(foe: Foe | None, *, waiting: bool) -> list[Field]:
    """What ends the form of any game's adversary."""
    return [
        Field("description", "Description", foe.description if foe else "", "Players can read it."),
        Field("notes", "GM notes", foe.notes if foe else "", "For you alone. Optional."),
        *([REASON] if foe else _placing_fields(waiting=waiting)),
    ]


def closing_words(values: Values, foe: Foe | None) -> Words:
    prose = [word for name in ("description", "notes") for word in (name, quoted(values[name]))]
    return prose if foe else [*prose, *_placing(values)]


def _placing_fields(*, waiting: bool) -> list[Field]:
    return [
        Field("count", "How many", "1", "A group gets numbered labels."),
        Field("where", "Where", _WHERE[waiting], "Players cannot see one that waits.", _WHERE),
    ]


def _placing(values: Values) -> Words:
    return ["count", quoted(values["count"] or "1"), "waiting" * (values["where"] == "waiting")]


def _figures(table: GmTable, foe: Foe) -> str:
    return table.bus.game.foe_lines(foe, table.bus.rules)[0].removeprefix(f"{foe.name} · ")


def _summary(table: GmTable, foe: Foe) -> str:
    details = " · ".join(table.bus.game.foe_lines(foe, table.bus.rules)[1:])
    return "\n".join(filter(None, (foe.description, details)))


def adversaries(table: GmTable) -> None:
    everyone = sorted(table.table.foes, key=lambda foe: _ORDER.index(foe.status))
    waiting = [quoted(foe.name) for foe in everyone if foe.status == "waiting" and not foe.beaten]
    items = [
        Item("Write one up, into play", partial(table.play.foe_form, table, None, False), key="n"),
        Item("Prepare one, out of sight", partial(table.play.foe_form, table, None, True), key="p"),
        Item("Take one from the bestiary", partial(bestiary, table), key="b"),
    ]
    if waiting:
        items.append(offer(table, "Bring in all that wait", ["foe enter", *waiting], "e"))
    digits = foe_digits(everyone)
    items += (
        Item(
            foe.name,
            partial(_manage, table, foe),
            _figures(table, foe) if foe.status == "in_play" else foe.manner or foe.status,
            digits[foe.id],
        )
        for foe in everyone
    )
    table.desk.open(Menu(table.presenter.foes_title, items))


def _manage(table: GmTable, foe: Foe) -> None:
    name = quoted(foe.name)
    items = (
        [
            Item("Target it", partial(table.aim_at, foe.id), key="t", about=_summary(table, foe)),
            offer(table, "Withdraw it, out of sight", ("foe withdraw", name), "w"),
        ]
        if foe.status == "in_play"
        else [offer(table, "Bring it into play", ("foe enter", name), "p")]
    )
    items += table.play.foe_items(table, foe)
    if foe.status != "waiting":
        items.append(Item("Say how it is defeated", partial(defeat, table, foe), key="d"))
    items += [
        Item("Read its sheet and notes", partial(_read, table, foe), key="i"),
        Item("Edit it", partial(table.play.foe_form, table, foe, False), key="e"),
        offer(table, "Add an unhurt copy", ("foe copy", name), "c"),
        Item("Save it to the bestiary", partial(_save, table, foe), key="b"),
        offer(table, "Remove it from the campaign", ("foe remove", name), "x"),
    ]
    table.desk.open(Menu(foe.name, items, _figures(table, foe)))


def defeat(table: GmTable, foe: Any) -> None:
    items = [
        offer(table, manner.capitalize(), ("foe defeat", quoted(foe.name), manner), manner[0])
        for manner in MANNERS
    ]
    table.desk.open(Menu(f"How is {foe.name} defeated?", items))


def _read(table: GmTable, foe: Foe) -> None:
    headline, *details = table.bus.game.foe_lines(foe, table.bus.rules)
    parts = [(headline, "bold"), (foe.description, "told")]
    parts += [("\n".join(f"- {line}" for line in details), ""), (foe.notes, "fear")]

    def content(width: int, _: str) -> list[Row]:
        return [r for words, role in parts if words for r in (*paragraphs(words, width, role), ())]

    table.desk.open(Reader(foe.name, content))


def _save(table: GmTable, foe: Foe) -> None:
    words = ("bestiary save", quoted(foe.name))
    if table.bus.why_not(command(*words)):
        replace = partial(table.order, *words, "replace")
        table.desk.open(confirm("The bestiary has one of that name", "Replace it", replace))
    else:
        table.order(*words)


def bestiary(table: GmTable) -> None:
    entries = table.bus.world.bestiary.entries()
    items = [
        Item(e.name, partial(_summon, table, e), _figures(table, e), about=_summary(table, e))
        for e in entries
    ]
    items.append(Item("Remove one of your own entries…", partial(_discard, table)))
    table.desk.open(Menu("Bestiary", items, search=True))


def _summon(table: GmTable, entry: Foe) -> None:
    def build(values: Values) -> Command:
        return command("foe summon", quoted(entry.name), *_placing(values))

    open_form(table, entry.name, _placing_fields(waiting=False), build)


def _discard(table: GmTable) -> None:
    def ask(name: str) -> None:
        remove = partial(table.order, "bestiary remove", quoted(name))
        table.desk.open(confirm(f"Remove {name}?", "Remove it", remove, "This cannot be undone."))

    items = [Item(e.name, partial(ask, e.name)) for e in table.bus.world.bestiary.entries()]
    table.desk.open(Menu("Remove from the bestiary", items, search=True))
