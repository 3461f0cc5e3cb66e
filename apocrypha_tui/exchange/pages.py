"""The files of an export: where they go, and what they are made from."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.rules.game import Game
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


class ExportData(NamedTuple, Generic[T, R, C, F]):
    """All that an export may draw on. For the players it holds no secret."""

    name: str
    game: Game[T, R, C, F]
    table: T
    rules: R
    seen_foes: Sequence[SeenFoe]
    """In place of the table's adversaries, for the players."""
    acts: Sequence[str]
    """Each act's retrospective, as Markdown."""
    stems: Sequence[str]
    """The sheets' file names, in the party's order."""
    players: bool
