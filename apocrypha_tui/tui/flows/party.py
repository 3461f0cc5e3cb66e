"""The party menu, character sheets and level-ups."""

from functools import partial
from typing import Any

from apocrypha_tui.engine.command import Command, command, quoted
from apocrypha_tui.engine.table import Character
from apocrypha_tui.tui.cells import Row, paragraphs, rule, text
from apocrypha_tui.tui.dialogs.form import Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, LiveMenu, Menu, confirm
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.flows.editing import edit_outside
from apocrypha_tui.tui.flows.offers import offer, open_form, required
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.view import TableView


def new_character(table: GmTable) -> None:
    table.play.new_character(table)


def party(table: GmTable) -> None:
    items = _menu_for(table, table.who) if table.sight.who else []
    items.append(Item("Make a new character", partial(new_character, table), key="n"))
    items += (
        Item(who.name, partial(_out_of_play, table, who), who.status, about="Bring back or remove.")
        for who in table.table.characters
        if who.status != "active"
    )
    table.desk.open(Menu(table.who.name if table.sight.who else "The party", items))


def _menu_for(table: GmTable, who: Character) -> list[Item]:
    name = quoted(who.name)
    return [
        Item("Read the sheet", partial(sheet, table), key="i"),
        *_changes(table, who),
        offer(table, "Bench, while the player is away", ("pc bench", name), "b"),
        offer(table, "Death", ("pc die", name), "D", ask=f"How does {who.name} die?"),
        _removal(table, who),
    ]


def _changes(table: GmTable, who: Character) -> list[Item]:
    return [
        Item("Edit the name, concept and notes", partial(_edit, table, who), key="e"),
        *table.play.sheet_items(table, who),
        Item("Level up", partial(table.play.grow, table, who), key="g"),
        Item("Edit the whole sheet in $EDITOR", partial(_edit_outside, table, who), key="E"),
    ]


def _removal(table: GmTable, who: Character) -> Item:
    remove = partial(table.order, "pc remove", quoted(who.name))
    question = confirm(f"Remove {who.name}?", "Remove them", remove, "Undo brings them back.")
    return Item("Remove from the campaign", partial(table.desk.open, question), key="X")


def _out_of_play(table: GmTable, who: Character) -> None:
    items = [
        offer(table, "Bring back into play", ("pc return", quoted(who.name)), "b"),
        Item("Read the sheet", partial(_read, table, who.id), key="i"),
        _removal(table, who),
    ]
    table.desk.open(Menu(who.name, items, who.status))


def _edit(table: GmTable, who: Character) -> None:
    def build(values: Values) -> Command:
        return command(
            *("pc edit", quoted(who.name), "name", required(values, "name", "the name")),
            *("concept", quoted(values["concept"]), "notes", quoted(values["notes"])),
        )

    about = "Appearance, personality, goals, backstory. The player can read these."
    fields = [
        Field("name", "Name", who.name),
        Field("concept", "Concept", who.concept, "Who are they, in a sentence?"),
        Field("notes", "Notes", who.notes, about, multiline=True),
    ]
    open_form(table, f"Edit {who.name}", fields, build)


def _edit_outside(table: GmTable, who: Character) -> None:
    from apocrypha_tui.exchange.sheet_toml import apply_sheet, sheet_text

    def apply(edited: str) -> None:
        apply_sheet(table.campaign, who.id, edited, since=who)
        table.desk.say(table.bus.journal.entries[-1].line)

    edit_outside(table.desk, sheet_text(table.bus.game, who), apply)


def sheet(table: GmTable) -> None:
    _read(table, table.who.id)


def sheet_rows(table: TableView, who: Character, width: int) -> list[Row]:
    sight = table.sight
    rows = paragraphs(sight.game.character_lines(who, sight.table, sight.rules)[0], width, "bold")
    rows += paragraphs(who.concept, width, "told") if who.concept else []
    rows += [(), *table.presenter.sheet(sight, who, width)]
    rows += [(), rule(text("Notes", "title"), (), width)]
    return rows + paragraphs(who.notes or "None yet.", width, "" if who.notes else "dim")


def _read(table: GmTable, who_id: int) -> None:
    def current() -> Any:
        return next(c for c in table.table.characters if c.id == who_id)

    def content(width: int, _: str) -> list[Row]:
        return sheet_rows(table, current(), width)

    def change() -> None:
        table.desk.open(Menu(current().name, _changes(table, current())))

    actions = [
        Item("change", change, key="e"),
        Item("notes", lambda: _edit(table, current()), key="n"),
        Item("$EDITOR", lambda: _edit_outside(table, current()), key="E"),
    ]
    table.desk.open(Reader("Character sheet", content, actions))


def level_up(table: GmTable) -> None:
    waiting = table.presenter.must_grow(table.sight)
    table.play.grow(table, waiting[0] if waiting and table.who not in waiting else table.who)


def growth(table: GmTable, title: str) -> None:
    """The party, to level up one after another."""
    before = {who.id: who for who in table.sight.party}

    def grow(place: int, who: Any) -> None:
        table.play.grow(table, who)
        menu.at = place + 1

    def items() -> list[Item]:
        return [
            Item(
                who.name,
                partial(grow, place, who),
                "✓ grown" if who != before.get(who.id) else "",
            )
            for place, who in enumerate(table.sight.party)
        ] + [Item("Done", lambda: menu.close(), key="d")]

    menu: LiveMenu = LiveMenu(title, items)
    table.desk.open(menu)
