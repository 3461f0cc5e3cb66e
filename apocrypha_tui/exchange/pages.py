"""The files of an export: where they go, and what they are made from."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple

import tomli_w

from apocrypha_tui.core.model import Json
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.rules.public import SeenFoe
from apocrypha_tui.files import TYPED_FILE_LIMIT

SHEETS = "characters"
"""The folder of character sheets."""
PICTURES = "pictures"
JOURNALS = "journals"
SHARED_TOML, SHARED_PAGE = "shared.toml", "shared.md"
"""The party's things and its groups: to import, and to read."""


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


def toml_table(key: str, fields: Json) -> str:
    """One `[[key]]`. tomli-w would write a short list of tables inline."""
    return tomli_w.dumps({key: fields}, multiline_strings=True).replace(f"[{key}]", f"[[{key}]]", 1)


def toml_files(name: str, head: Json, key: str, rows: Iterable[Json]) -> dict[str, str]:
    """Each file begins with `head`. There are none without rows."""
    files = in_files(name, (toml_table(key, fields) for fields in rows))
    return {file: "\n".join([tomli_w.dumps(head), *part]) for file, part in files.items() if part}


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
