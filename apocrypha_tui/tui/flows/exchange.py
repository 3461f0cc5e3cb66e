"""Importing and exporting from the table, and reading the prose that an import kept."""

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.search import Query, plain
from apocrypha_tui.exchange.exporting import export_campaign
from apocrypha_tui.exchange.importing import import_paths
from apocrypha_tui.exchange.landing import NamesTaken
from apocrypha_tui.exchange.placing import InTheWay
from apocrypha_tui.tui.cells import Row, paragraphs, rule, text, wrap
from apocrypha_tui.tui.dialogs.ask_path import AskPath
from apocrypha_tui.tui.dialogs.menu import Item, Menu
from apocrypha_tui.tui.dialogs.reader import Reader
from apocrypha_tui.tui.table.gm import GmTable


def import_files(table: GmTable) -> None:
    table.desk.open(AskPath("Import a folder or file:", partial(_import, table)))


def _import(table: GmTable, path: Path, *, replace: bool = False, keep: bool = False) -> None:
    try:
        report = import_paths(table.campaign, [path], replace=replace, keep=keep)
    except NamesTaken as taken:
        about, again = f"The files differ on {taken.names}.", partial(_import, table, path)
        items = [
            Item("Bring in only what is new", partial(again, keep=True), key="o", about=about),
            Item("Take the files' version", partial(again, replace=True), key="r", about=about),
            Item("Import nothing", lambda: None, key="n", about=about),
        ]
        table.desk.open(Menu("Some names are already here", items))
        return
    table.log_anchor = None
    undo = f"Back at the table, {table.keys.key('undo')} undoes all of it."
    _report(table, "Import", [*report, "", undo])
    table.show_notices()


def export_files(table: GmTable) -> None:
    def ask(*, players: bool) -> None:
        usual = f"{table.campaign.folder.path.name}-{'players' if players else 'export'}"
        export = partial(_export, table, players=players)
        table.desk.open(AskPath("Export to the folder:", export, usual))

    items = [
        Item("For the GM", partial(ask, players=False), key="g", about="With every secret."),
        Item(
            "For the players",
            partial(ask, players=True),
            key="p",
            about="Only what they have seen at the table.",
        ),
    ]
    table.desk.open(Menu("Export as Markdown", items))


def _export(table: GmTable, path: Path, *, players: bool, force: bool = False) -> None:
    try:
        report, unreadable = export_campaign(
            table.campaign.folder, path.absolute(), players=players, force=force
        )
    except InTheWay as files:
        about = f"Edited, or not written by this campaign's export: {files.names}."
        overwrite = partial(_export, table, path, players=players, force=True)
        # Undo cannot bring a file back, so a second Enter must not be the one that overwrites it.
        items = [
            Item("Export nothing", lambda: None, key="n", about=about),
            Item("Overwrite them", overwrite, key="y", about=about),
        ]
        table.desk.open(Menu("Other files are in the way", items))
        return
    _report(table, "Export", [*report, *(f"warning: {reason}" for reason in unreadable)])


def _report(table: GmTable, title: str, lines: Sequence[str]) -> None:
    @lru_cache(maxsize=1)
    def content(width: int, _: str) -> list[Row]:
        rows = [*paragraphs(lines[0], width, "title"), ()]
        for line in lines[1:]:
            warns = line.lstrip().startswith(("warning: ", "Skipped ", "Not part "))
            rows += wrap(text(line, "mixed" if warns else ""), width, 4)
        return rows

    table.desk.open(Reader(title, content))


def adventure_notes(table: GmTable) -> None:
    lore = table.table.lore
    if lore is None:
        raise Refusal("There are no adventure notes: they come with an imported adventure.")

    @lru_cache(maxsize=1)
    def content(width: int, typed: str) -> list[Row]:
        terms = Query(typed).terms
        rows: list[Row] = []
        for part, passages in lore:
            found = [p for p in passages if all(term in plain(p) for term in terms)]
            rows += [rule(text(part.title(), "title"), (), width)] * bool(found)
            for line in "".join(f"{passage}\n\n" for passage in found).splitlines():
                heads = line.startswith("#")
                rows += paragraphs(line.lstrip("# ") if heads else line, width, "bold" * heads)
        return rows or [text("Nothing matches.", "dim")]

    table.desk.open(Reader("Adventure notes", content, search=True))
