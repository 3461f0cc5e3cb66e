"""Where this computer keeps its own record of a campaign, out of any sync tool's reach.

A record is a folder, named for the campaign's id and the path of its folder, so a copy of a
campaign has a record of its own. Each kind of thing that is recorded has a subfolder.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli_w

from apocrypha_tui.core.entry import make_id
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_toml, refusing, stamp
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.game_files import FromFile
from apocrypha_tui.storage.unsynced_folders import records_dir

_LABEL = "campaign.toml"
_YEAR = 365 * 24 * 3600


class Label(NamedTuple):
    """Which campaign a record is of."""

    id: str
    name: str
    system: str
    path: str
    inode: str
    """That of the campaign's folder, which a move keeps and a copy does not."""
    from_file: str = ""
    """The name of the game or setting whose file it was made from, if any."""


def find_record(folder: Folder) -> Path | None:
    """The campaign's record, if this computer has one. It follows a folder that was renamed."""
    if not folder.recorded:
        return None
    label = _label_of(folder)
    if stamp(record := _place_of(label)):
        return record
    for other, was in labelled_records(folder.id):
        if _has_moved(was, label, folder):
            with suppress(OSError, Refusal):
                other = other.rename(record)
                _write_label(record, label)
            return other
    return None


def make_record(folder: Folder) -> Path | None:
    """The same, made if need be, or `Refusal`. A demo has none. Keep the result: it reads files."""
    if not folder.recorded:
        return None
    label = _label_of(folder)
    record = find_record(folder) or _place_of(label)
    if _read_label(record) != label:
        _write_label(record, label)
        _remove_abandoned()
    return record


def remove_record(record: Path) -> None:
    import shutil

    shutil.rmtree(record, ignore_errors=True)


def _remove_abandoned() -> None:
    """Those of campaigns that are nowhere to be seen, and have not been played for a year."""
    for record, label in labelled_records():
        if not stamp(Path(label.path)):
            with suppress(OSError):
                if time.time() - max(path.stat().st_mtime for path in record.rglob("*")) > _YEAR:
                    remove_record(record)


def labelled_records(campaign_id: str = "*") -> Iterator[tuple[Path, Label]]:
    with suppress(OSError):
        for record in sorted(records_dir().glob(f"{campaign_id}-*")):
            if label := _read_label(record):
                yield record, label


def _label_of(folder: Folder) -> Label:
    path = os.fsencode(folder.path.resolve()).decode(errors="replace")
    inode = (stamp(folder.path) or (0,))[0]
    file = folder.system.name if isinstance(folder.system, FromFile) else ""
    return Label(folder.id, folder.name, str(folder.system), path, str(inode), file)


def _place_of(label: Label) -> Path:
    return records_dir() / f"{label.id}-{make_id(label.path)}"


def _read_label(record: Path) -> Label | None:
    with suppress(Refusal, TypeError):
        return Label(**{key: str(value) for key, value in read_toml(record / _LABEL).items()})
    return None


def _write_label(record: Path, label: Label) -> None:
    """It is not synced to disk, so that no key waits for it. A lost one is written again."""
    with refusing("write to", record):
        record.mkdir(0o700, parents=True, exist_ok=True)
        (record / _LABEL).write_text(tomli_w.dumps(label._asdict()), "utf-8")


def _has_moved(was: Label, now: Label, folder: Folder) -> bool:
    """A folder elsewhere with another inode is a copy, such as of one on a drive that is out."""
    if was.inode != now.inode and Path(was.path).parent != Path(now.path).parent:
        return False
    with suppress(Refusal):
        return Folder.read(Path(was.path), folder.games).id != folder.id
    return not stamp(Path(was.path))
