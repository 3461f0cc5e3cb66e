"""Sample files, and what importing them gives."""

from pathlib import Path

import pytest

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.exporting.exporter import export_campaign
from apocrypha_tui.exchange.importing.importer import import_paths
from apocrypha_tui.exchange.sheet_toml import sheet_text
from apocrypha_tui.storage.part_ids import without_ids
from apocrypha_tui.wiring import GAMES

SAMPLES = Path(__file__).with_name("samples")
ADVENTURE = SAMPLES / "adventure"


def sample(name):
    return next(SAMPLES.rglob(name)).read_text(encoding="utf-8")


def saved(game, name, content):
    path = game.library.data_dir.with_name("typed") / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def exchange_of(folder):
    return GAMES[folder.system].exchange()


def import_into(game, paths, **how):
    """The text of each line of the report."""
    report = import_paths(game.campaign, exchange_of(game.folder), paths, **how)
    return [line.text for line in report]


def export(folder, directory, **how):
    return export_campaign(folder, exchange_of(folder), directory, **how)


def tried(game, name, content):
    """The table that one file gives, and the report. The import is undone again."""
    report = import_into(game, [saved(game, name, content)])
    table = game.table
    game.do("undo")
    return table, "\n".join(report)


def refused(game, *paths, **how):
    """Check that an import is refused and changes nothing, and return the reason."""
    before = game.table, len(game.bus.journal.entries)
    with pytest.raises(Refusal) as refusal:
        import_into(game, paths, **how)
    assert (game.table, len(game.bus.journal.entries)) == before
    return str(refusal.value)


def sheets(table):
    """The party and the adversaries, without the ids that a table knows them by."""
    return [without_ids(replace(sheet, id=0)) for sheet in (*table.characters, *table.foes)]


def contents(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {p.relative_to(directory).as_posix(): p.read_text(encoding="utf-8") for p in files}


def text_of(game, who):
    """A character's sheet, as the editor is given it."""
    return sheet_text(exchange_of(game.folder), who, game.bus.game.tracks(game.bus.rules))
