"""The clocks menu."""

from functools import partial

from apocrypha_tui.engine.command import Command, command, quoted
from apocrypha_tui.engine.table import Clock
from apocrypha_tui.tui.dialogs.form import NO_YES, Field, Values
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.flows.offers import offer, open_form, required
from apocrypha_tui.tui.table.gm import GmTable


def _figures(clock: Clock) -> str:
    return f"{'hidden ' * clock.hidden}{clock.filled}/{clock.segments}"


def clocks(table: GmTable) -> None:
    running = table.table.clocks
    if not running:
        _form(table)
        return
    items = [
        offer(table, f"Tick {c.name}", ("clock tick", quoted(c.name)), aside=_figures(c))
        for c in running
    ]
    items += [
        Item("New clock", partial(_form, table), key="n"),
        Item("Reveal, hide, wind back, edit or remove one", partial(_choose, table), key="e"),
    ]
    table.desk.open(Menu("Clocks", items))


def _choose(table: GmTable) -> None:
    items = [Item(c.name, partial(_manage, table, c), _figures(c)) for c in table.table.clocks]
    if len(items) == 1:
        items[0].run()
    else:
        table.desk.open(Menu("Which clock?", items))


def _manage(table: GmTable, clock: Clock) -> None:
    name = quoted(clock.name)
    items = [
        offer(table, "Reveal it to the players", ("clock reveal", name), "r")
        if clock.hidden
        else offer(table, "Hide it from the players", ("clock hide", name), "h"),
        offer(table, "Wind it back by one", ("clock tick", name, -1), "b"),
        Item("Rename or resize it", partial(_form, table, clock), key="e"),
        offer(table, "Remove it", ("clock remove", name), "x"),
    ]
    table.desk.open(Menu(clock.name, items, _figures(clock)))


def _form(table: GmTable, clock: Clock | None = None) -> None:
    def build(values: Values) -> Command:
        name, segments = required(values, "name", "the clock's name"), quoted(values["segments"])
        if clock:
            return command("clock edit", quoted(clock.name), "name", name, "segments", segments)
        return command("clock add", name, segments, "hidden" * (values["hidden"] == "yes"))

    fields = [
        Field("name", "Name", clock.name if clock else "", "What happens when it runs out?"),
        Field("segments", "Segments", str(clock.segments if clock else 6), "How many ticks?"),
        Field(
            "hidden", "Hidden", "", "Keep it from the players?", NO_YES, when=lambda _: not clock
        ),
    ]
    open_form(table, f"Edit {clock.name}" if clock else "New clock", fields, build)
