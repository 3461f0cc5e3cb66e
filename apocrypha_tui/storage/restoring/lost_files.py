"""Noticing that a card, a player's file or the house rules have lost something, and restoring it.

A file's versions are followed from the last that was good. A change that the app made is good,
and so is one from outside that looks like an edit. Any other is a loss, which stands until it is
restored or declined, or the file is put right from outside.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.card import Place
from apocrypha_tui.features.notebook.files.disk.card_files import (
    change_file,
    content_of,
    writable_mode,
)
from apocrypha_tui.features.notebook.files.earlier_versions import FileVersion
from apocrypha_tui.features.notebook.files.moved_cards import MovedCards
from apocrypha_tui.features.notebook.files.reader import NotebookReader
from apocrypha_tui.files import Stamp, stamp
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.players.files import OWNER_ONLY, PLAYERS, player_files
from apocrypha_tui.storage.record.file_versions import History, Versions
from apocrypha_tui.storage.restoring.file_kinds import (
    MISSING,
    WRITTEN_OVER,
    PlayersFile,
    TypedFile,
    kind_of,
    plain_bytes,
)
from apocrypha_tui.storage.settings import house_rules

_NEW_CARDS_AT_ONCE = 30


class Loss(NamedTuple):
    file: TypedFile
    cause: str
    good: bytes
    """What this computer can put back."""
    at: float
    """When that was written."""

    @property
    def title(self) -> str:
        return self.file.title(self.good)

    @property
    def headline(self) -> str:
        return f"{self.title[0].upper()}{self.title[1:]} {self.cause}"


class LostFiles:
    def __init__(self, folder: Folder, versions: Versions, notebook: NotebookReader) -> None:
        self._folder, self._versions, self._notebook = folder, versions, notebook
        self._open: dict[Path, tuple[Stamp | None, Loss]] = {}
        self._cards_seen: int | None = None
        """The notebook's version when its files were last looked at."""
        self._moved = MovedCards(notebook)
        self._met: set[Path | Place] = set()
        """The files that are known to be in the record."""

    @property
    def open(self) -> list[Loss]:
        """As last seen."""
        return [self._open[path][1] for path in sorted(self._open)]

    # Looking

    def find(self) -> list[Loss]:
        """Look at every file, and record nothing."""
        self._moved = MovedCards(self._notebook)
        self._open = {}
        for path in filter(self._is_watched, self._versions.changed()):
            with suppress(Refusal):
                now, data = stamp(path), content_of(path)
                versions, good = self._versions.history(path)
                history = History([*versions, FileVersion(sys.maxsize, 0, False, data)], good)
                if loss := self._judge(path, history)[0]:
                    self._open[path] = now, loss
        return self.open

    def follow(self) -> None:
        """Record what has changed. Cards are looked at only once the notebook has seen a change."""
        if not (self._folder.recorded and self._folder.path.is_dir()):
            return
        notebook, self._moved = self._notebook, MovedCards(self._notebook)
        if cards_changed := notebook.ready and notebook.version != self._cards_seen:
            self._cards_seen = notebook.version
        starts = [""] if cards_changed else [PLAYERS, house_rules.FILE]
        changed = {path for start in starts for path in self._versions.changed(start)}
        for path in sorted(changed | self._open.keys()):
            if not self._is_watched(path):
                self._open.pop(path, None)
            elif cards_changed or path not in self._open or self._open[path][0] != stamp(path):
                self._look_at(path)
        for path in self._not_yet_met():
            if not self._versions.history(path).versions:
                self._look_at(path)

    def _not_yet_met(self) -> list[Path]:
        """Files may have come from elsewhere, as by sync. A vault's are not the app's."""
        others = (self._folder.path / house_rules.FILE, *player_files(self._folder))
        paths = [path for path in others if path not in self._met and stamp(path)]
        cards = self._notebook.cards() if self._notebook.ready else ()
        new = (card for card in cards if not card.in_vault and card.place not in self._met)
        some_new = {card.place: card.path for card in islice(new, _NEW_CARDS_AT_ONCE)}
        self._met.update(paths, some_new)
        return [*paths, *some_new.values()]

    def _is_watched(self, path: Path) -> bool:
        """A vault that is unlinked, or on a drive that is out, has lost nothing."""
        if path.is_relative_to(self._folder.path):
            return True
        vault = self._notebook.vault
        return bool(vault and path.is_relative_to(vault) and vault.is_dir())

    def _look_at(self, path: Path) -> None:
        now = stamp(path)
        try:
            data = content_of(path)
        except Refusal:
            # Whatever needs the file says why it cannot be read.
            return
        self._versions.saw(path, data, now)
        loss, good, moved_to = self._judge(path, self._versions.history(path))
        self._versions.set_good(path, good)
        self._open.pop(path, None)
        if loss:
            self._open[path] = now, loss
        elif moved_to and self._versions.moved(path, moved_to):
            self._look_at(moved_to)

    def _judge(self, path: Path, history: History) -> tuple[Loss | None, int | None, Path | None]:
        """The loss, the id of the last good version, and the new path of a card that was moved."""
        file, cause, moved_to = kind_of(path, self._folder), "", None
        earlier = [each.data for each in history.versions if each.data and each.id < history.good]
        since = [each for each in history.versions if each.id >= history.good]
        if not since:
            return None, None, None
        good = since[0]
        for version in since[1:]:
            moved_to = None
            if version.by_app and cause and good.data and version.data is not None:
                # Writing to a file that has lost something does not bring that back.
                repaired, cause = file.repaired(good.data, version.data), WRITTEN_OVER
                if repaired != version.data:
                    good = good._replace(data=repaired)
                    continue
            cause = ""
            if good.data and not version.by_app:
                cause = file.what_is_wrong(good.data, version.data, earlier)
            if cause == MISSING and good.data and type(file) is TypedFile:
                moved_to = self._new_path(path, good.data, version.id)
                cause = "" if moved_to or self._moved.is_in_a_trash(path, good.data) else cause
            if not cause:
                earlier += [good.data] if good.data else []
                good = version
        loss = Loss(file, cause, good.data, good.at) if cause and good.data else None
        return loss, good.id, moved_to

    def _new_path(self, path: Path, data: bytes, gone_since: int) -> Path | None:
        """A card that was already there beside this one is another, however like it."""
        for other in self._moved.likely_paths(path, data):
            if all(each.id > gone_since for each in self._versions.history(other).versions):
                return other
        return None

    # Choosing

    def earlier_versions(self, path: Path) -> list[FileVersion]:
        """Each other text that the file has had, the latest first."""
        seen, found = {b"", plain_bytes(content_of(path) or b"")}, []
        for version in reversed(self._versions.history(path).versions):
            if (text := plain_bytes(version.data or b"")) not in seen:
                seen.add(text)
                found.append(version)
        return found

    def restore(self, path: Path, data: bytes) -> None:
        """What the file holds now is kept as a version first."""
        file, seen, now = kind_of(path, self._folder), stamp(path), content_of(path)
        self._versions.saw(path, now, seen)
        mode = writable_mode(path) or (OWNER_ONLY if file.is_private else 0o666)
        change_file(path, now, repaired := file.repaired(data, now), mode)
        self._versions.wrote(path, now, repaired)
        self.decline(path)
        self._notebook.expire()

    def decline(self, path: Path) -> None:
        """Take the file as it is. Its earlier versions are still kept."""
        seen = stamp(path)
        self._versions.saw(path, content_of(path), seen)
        self._versions.set_good(path)
        self._open.pop(path, None)


def damaged_player_files(folder: Folder) -> Iterator[Path]:
    """For `check`, which names them even if this computer has no earlier version."""
    for path in player_files(folder):
        try:
            if PlayersFile(path).read(content_of(path)):
                continue
        except Refusal:
            pass
        yield path
