"""The interface to a game's Markdown files."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from apocrypha_tui.exchange.document import Document
from apocrypha_tui.exchange.parsed_import import ParsedImport
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.rules.public import SeenFoe
from apocrypha_tui.files import TYPED_FILE_LIMIT

SHEETS = "characters"
"""The folder of character sheets."""
JOURNALS = "journals"


def in_files(name: str, blocks: Iterable[str]) -> dict[str, list[str]]:
    """The blocks of `world.md`, with what an import would not take in `world_02.md` onward."""
    stem, _, suffix = name.partition(".")
    files: dict[str, list[str]] = {name: []}
    size = 0
    for block in blocks:
        length = len(block.encode()) + 2
        if size and size + length > TYPED_FILE_LIMIT * 0.8:
            name, size = f"{stem}_{len(files) + 1:02}.{suffix}", 0
        files.setdefault(name, []).append(block)
        size += length
    return files


class ExportData(NamedTuple, Generic[T, R]):
    """All that an export may draw on. For the players it holds no secret."""

    name: str
    table: T
    rules: R
    seen_foes: Sequence[SeenFoe]
    """In place of the table's adversaries, for the players."""
    acts: Sequence[str]
    """Each act's retrospective, as Markdown."""
    stems: Sequence[str]
    """The sheets' file names, in the party's order."""
    players: bool


class Pages(ABC, Generic[T, R, C, F]):
    readable = False
    """Whether the game has Markdown files of its own to import. Any game takes notes as cards."""

    @abstractmethod
    def sheet(self, who: C, data: ExportData[T, R]) -> str: ...

    @abstractmethod
    def others(self, data: ExportData[T, R]) -> Mapping[str, str]:
        """The files besides sheets and journals, by name."""

    def read(self, document: Document, rules: R, parsed: ParsedImport, *, named: bool) -> None:
        """A file that was `named` is read whatever it holds. One found in a folder may not be."""
