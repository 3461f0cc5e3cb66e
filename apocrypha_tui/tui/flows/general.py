"""The prompt, the palette, and the app's own switches."""

from functools import partial

from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.dialogs.prompt import Prompt
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.view import TableView


def prompt(table: GmTable, begun: str = "") -> None:
    table.desk.open(Prompt(table.bus, table.send, table.history, begun))


def palette(table: GmTable) -> None:
    actions = [
        Item(action.help, partial(table.do, name), table.keys.key(name))
        for name, action in table.keys.actions.items()
        if name != "palette"
    ]
    commands = [
        Item(f": {verb}", partial(prompt, table, f"{verb} "), about=rule.summary)
        for rule in table.bus.game.rulebook.rules.values()
        if (verb := " ".join(rule.verb))
    ]
    table.desk.open(Menu("Palette", actions + commands, search=True))


def next_pane(table: TableView) -> None:
    table.pane = (table.pane + 1) % len(table.PANES)


def next_theme(table: GmTable) -> None:
    table.desk.look = table.desk.look.with_next_theme()
    theme = table.desk.look.theme
    table.desk.say(f'The {theme} theme. To keep it, put theme = "{theme}" in config.toml.')


def lock_rolling(table: GmTable) -> None:
    table.order("rolling", "unlock" if table.table.locked else "lock")


def leave(table: GmTable) -> None:
    table.desk.host.leave()
