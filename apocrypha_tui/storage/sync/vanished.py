"""Campaigns that were played on this computer, and whose whole folder has gone."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, identity, one_line
from apocrypha_tui.files import move, refusing, stamp, unused
from apocrypha_tui.storage.folder import MANIFEST, Folder
from apocrypha_tui.storage.game_files import FromFile, StoredGames
from apocrypha_tui.storage.record.location import labelled_records
from apocrypha_tui.storage.record.sessions import EARLIER, RETIRED, SESSIONS, numbered_copies
from apocrypha_tui.storage.sync.copies import recorded_copies


class Vanished(NamedTuple):
    folder: Folder
    """As it was."""
    record: Path
    replaced: bool
    """Whether another campaign has taken its folder."""

    def __str__(self) -> str:
        command = f"{self.folder.check_command} --keep"
        held = {number for number, _ in self._copies()}
        lacked = max(held, default=0) - len(held)
        but = f" The record lacks {counted(lacked, 'session')}, so the log will have a gap."
        return one_line(
            f"{self.folder.name} was played on this computer, and is gone from "
            f"{self.folder.path.parent}. Put its sessions back with: {command} both. "
            f"If it is meant to be gone: {command} table.{but if lacked else ''}"
        )

    def _copies(self) -> list[tuple[int, Path]]:
        return [*numbered_copies(self.record / EARLIER), *numbered_copies(self.record / SESSIONS)]

    def is_called(self, typed: str) -> bool:
        return identity(typed) in map(identity, (self.folder.name, self.folder.path.name))

    def files(self) -> dict[str, bytes]:
        """The longest copy of each session. Any other is then offered as lost play."""
        copies = sorted(recorded_copies(self.folder, self.record), key=lambda c: len(c.data))
        return {self.folder.session_path(c.session).name: c.data for c in copies if c.session}

    def decline(self) -> None:
        with refusing("move", self.record):
            (self.record / RETIRED).mkdir(exist_ok=True)
            for _, copy in self._copies():
                move(copy, unused(self.record / RETIRED / copy.name))


def not_in_their_folders(campaigns_dir: Path, games: StoredGames) -> Iterator[Vanished]:
    """Some of these may only have been moved."""
    for record, label in labelled_records():
        path = Path(label.path)
        system = FromFile(label.system, label.from_file) if label.from_file else label.system
        if path.parent != campaigns_dir.resolve() or not (label.from_file or system in games):
            continue
        replaced = False
        with suppress(Refusal):
            replaced = bool(stamp(path / MANIFEST)) and Folder.read(path, games).id != label.id
        if (replaced or not _has_sessions(path)) and _has_sessions(record / SESSIONS):
            folder = Folder(campaigns_dir / path.name, label.name, system, games, label.id)
            yield Vanished(folder, record, replaced)


def _has_sessions(directory: Path) -> bool:
    with suppress(OSError):
        return any(directory.glob("session-*.toml"))
    return False
