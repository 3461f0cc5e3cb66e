"""How a game's campaigns are imported, exported and edited as text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, cast

from apocrypha_tui.exchange.document import Document
from apocrypha_tui.exchange.pages import ExportData, toml_files
from apocrypha_tui.exchange.parsed_import import Moment, ParsedImport
from apocrypha_tui.exchange.sheet_checks import Setting
from apocrypha_tui.exchange.sheet_markdown import markdown_sheet
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.storage.part_ids import fields_without_ids


class GameExchange(Generic[T, R, C, F]):
    """This serves any game as it is: sheets are written as Markdown, and as TOML to be imported.

    A game subclasses it to warn of what bends its rules, or to have Markdown files of its own.
    """

    hints: Mapping[str, str] = {}
    """The comment above each of this game's own fields in a TOML sheet."""
    settings: Sequence[Setting] = ()
    reads_markdown = False
    """Whether the game has Markdown files of its own to import. Any game takes notes as cards."""

    # Coming in

    def read(self, document: Document, rules: R, parsed: ParsedImport, *, named: bool) -> None:
        """A file that was `named` is read whatever it holds. One found in a folder may not be."""

    def character_warnings(self, who: C, rules: R) -> Iterable[str]:
        """How this character bends the rules."""
        return ()

    def foe_warnings(self, foe: F, rules: R) -> Iterable[str]:
        return ()

    def dated(self, who: C, old: C | None, table: Table, sessions: int, scenes: int) -> C:
        """A sheet for a table that is so many sessions and scenes on from where it was written."""
        return who

    def usual_difficulty(self, tier: object, rules: R) -> int | None:
        """For an adversary whose file gives none, in a game that has them."""
        return None

    # Going out

    def sheet(self, who: C, data: ExportData[T, R, C, F]) -> str:
        return markdown_sheet(who, cast("ExportData", data))

    def others(self, data: ExportData[T, R, C, F]) -> Mapping[str, str]:
        """The files besides sheets and journals, by name."""
        table = data.table
        head: dict[str, object] = {"system": data.game.id}
        sheets = (data.game.sheet(cast("C", who), table, data.rules) for who in table.characters)
        aged = any(item.burden and item.burden.since for sheet in sheets for item in sheet.items)
        dated = {**head, "as_of": dict(Moment.of(table))} if aged else head
        return {
            **toml_files(
                "party.toml", dated, "character", map(fields_without_ids, table.characters)
            ),
            **toml_files("enemies.toml", head, "foe", map(fields_without_ids, table.foes)),
        }
