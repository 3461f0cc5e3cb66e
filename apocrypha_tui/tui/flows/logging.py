"""Undo, notes, and the log pane."""

from apocrypha_tui.tui.flows.general import prompt
from apocrypha_tui.tui.table.gm import GmTable


def undo(table: GmTable) -> None:
    table.order("undo")


def redo(table: GmTable) -> None:
    table.order("redo")


def note(table: GmTable) -> None:
    prompt(table, "note -- ")


def secret(table: GmTable) -> None:
    prompt(table, "secret -- ")


def scroll_back(table: GmTable) -> None:
    table.scroll_log(-3)


def scroll_on(table: GmTable) -> None:
    table.scroll_log(3)
