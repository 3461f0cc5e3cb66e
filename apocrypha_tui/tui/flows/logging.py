"""Undo, notes, and the log pane."""

from apocrypha_tui.tui.flows.general import prompt
from apocrypha_tui.tui.table.gm import GmTable
from apocrypha_tui.tui.table.view import TableView


def undo(table: GmTable) -> None:
    table.order("undo")


def redo(table: GmTable) -> None:
    table.order("redo")


def note(table: GmTable) -> None:
    prompt(table, "note -- ")


def secret(table: GmTable) -> None:
    prompt(table, "secret -- ")


def scroll_back(table: TableView) -> None:
    table.scroll_log(-3)


def scroll_on(table: TableView) -> None:
    table.scroll_log(3)
