"""All the campaigns in one data directory."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import platformdirs

from apocrypha_tui.core.grammar.names import find, require_unused
from apocrypha_tui.core.refusal import Refusal, usable_name
from apocrypha_tui.core.text import NAME_LIMIT, identity, listing, one_line, shorten
from apocrypha_tui.files import (
    move,
    refusing,
    slug,
    stamp,
    sync_folder,
    unused,
    write_whole,
)
from apocrypha_tui.storage.folder import BACKUPS, Folder
from apocrypha_tui.storage.game_files import StoredGames
from apocrypha_tui.storage.lock import Lock
from apocrypha_tui.storage.record.location import find_record, remove_record
from apocrypha_tui.storage.settings.house_rules import FILE
from apocrypha_tui.storage.sync.copies import own_copies, recorded_copies
from apocrypha_tui.storage.sync.vanished import Vanished, not_in_their_folders
from apocrypha_tui.storage.unsynced_folders import APP

if TYPE_CHECKING:
    from apocrypha_tui.storage.settings.shelf import Playable, Shelf


class Unreadable(NamedTuple):
    """A folder whose manifest cannot be read."""

    name: str
    reason: str
    path: Path


class CampaignLibrary:
    """Finds, makes, renames and deletes campaigns, and remembers the last one played."""

    def __init__(self, games: StoredGames, data_dir: Path | str | None = None) -> None:
        self.games = games
        chosen = data_dir or platformdirs.user_data_path(APP, appauthor=False)
        self.data_dir = Path(chosen).expanduser().absolute()
        self.campaigns_dir = self.data_dir / "campaigns"
        self._trash = self.data_dir / "trash"

    def everything(self) -> list[Folder | Unreadable]:
        return self._in(self.campaigns_dir)

    def _in(self, directory: Path) -> list[Folder | Unreadable]:
        with refusing("read", directory):
            paths = sorted(directory.iterdir()) if directory.exists() else []
            paths = [path for path in paths if not path.name.startswith(".") and path.is_dir()]
        found: list[Folder | Unreadable] = []
        for path in paths:
            try:
                found.append(Folder.read(path, self.games))
            except Refusal as refusal:
                found.append(Unreadable(one_line(path.name), str(refusal), path))
        return found

    def vanished(self, typed: str | None = None) -> list[Vanished]:
        """The campaigns that were played here and are gone, or those of them with that name."""
        found = [*not_in_their_folders(self.campaigns_dir, self.games)]
        if found:
            for item in self.everything():
                # This has a record follow a folder that was renamed.
                if isinstance(item, Folder):
                    find_record(item)
            deleted = {item.id for item in self._in(self._trash) if isinstance(item, Folder)}
            found = [v for v in found if stamp(v.record) and v.folder.id not in deleted]
        return [each for each in found if typed is None or each.is_called(typed)]

    def put_back(self, gone: Vanished) -> Folder:
        folder, files = gone.folder, gone.files()
        if gone.replaced or not folder.path.exists():
            taken = identity(folder.name) in (identity(item.name) for item in self.everything())
            name = self.unused_name(folder.name, "put back") if taken else folder.name
            return self.install(name, folder.system, files, campaign_id=folder.id)
        folder.write_manifest()
        for file, content in files.items():
            write_whole(folder.path / file, content)
        return folder

    def unused_name(self, name: str, remark: str) -> str:
        """The first that is free of "NAME (remark)", "NAME (remark 2)" and so on."""
        taken = {identity(item.name) for item in self.everything()}
        stem = shorten(name, NAME_LIMIT - 20)
        names = (f"{stem} ({remark}{f' {n}' if n > 1 else ''})" for n in count(1))
        return next(each for each in names if identity(each) not in taken)

    def look_up(self, typed: str) -> Folder | Unreadable:
        """By name, by folder name, or by the start of any word of the name."""
        everything = self.everything()
        if not everything:
            raise Refusal(f'There is no campaign "{typed}" yet: make it with "{APP} new NAME".')
        for matches in (
            [item for item in everything if identity(item.name) == identity(typed)],
            [item for item in everything if item.path.name == typed],
            [item for item in everything if item.path.name == slug(typed, typed)],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                # A folder that was copied by hand has the name of its original.
                if exact := [item for item in matches if item.path.name == typed]:
                    return exact[0]
                folders = listing((item.path.name for item in matches), "or")
                raise Refusal(f"Several campaigns have that name: give the folder, {folders}.")
        return find(typed, "campaign", everything)

    def find(self, typed: str) -> Folder:
        try:
            if isinstance(found := self.look_up(typed), Unreadable):
                raise Refusal(found.reason)
        except Refusal:
            if gone := self.vanished(typed):
                raise Refusal(str(gone[0])) from None
            raise
        return found

    @property
    def default_system(self) -> str:
        return next(iter(self.games))

    @property
    def shelf(self) -> "Shelf":
        from apocrypha_tui.storage.settings.shelf import Shelf

        return Shelf(self.games, self.data_dir)

    def create(self, name: str, system: "str | Path | Playable | None" = None) -> Folder:
        """`system` is a game's or a setting's id, or the path of its file."""
        from apocrypha_tui.storage.settings.first_files import first_files

        system = self.default_system if system is None else system
        playable = self.shelf.load(system) if isinstance(system, str | Path) else system
        return self.install(name, playable.system, first_files(playable, self.games))

    def install(
        self,
        name: str,
        system: str,
        files: dict[str, bytes],
        notebook_of: Folder | None = None,
        campaign_id: str = "",
    ) -> Folder:
        """Add a campaign. It is made aside and then renamed, so it appears whole or not at all."""
        import tempfile

        name = usable_name(name, "the campaign")
        require_unused(name, "a campaign", self.everything())
        with refusing("write to", self.campaigns_dir):
            self.campaigns_dir.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".new-", dir=self.campaigns_dir) as aside:
                new_id = campaign_id or os.urandom(8).hex()
                draft = Folder(Path(aside) / "campaign", name, system, self.games, new_id)
                draft.write_manifest()
                for file, content in files.items():
                    write_whole(draft.path / file, content)
                if notebook_of:
                    from apocrypha_tui.features.notebook.files.disk.folders import copy_notebook
                    from apocrypha_tui.features.pictures.files.copies import copy_all

                    copy_notebook(notebook_of.path, draft.path)
                    copy_all(notebook_of.path, draft.path)
                path = move(draft.path, unused(self.campaigns_dir / slug(name)))
            sync_folder(self.campaigns_dir)
        # Whoever gives a name out again knows that the campaign which had it is gone.
        for gone in not_in_their_folders(self.campaigns_dir, self.games):
            if gone.folder.path == path:
                with suppress(Refusal):
                    gone.decline()
        return replace(draft, path=path)

    def install_example(self, system: str) -> Folder:
        if system in self.games:
            name, place = self.games[system].game.title, self.games[system].files.example
        else:
            listed = self.shelf.find(system)
            name, place = listed.name, listed.example
        if place is None:
            raise Refusal(f'{name} has no example campaign: make one with "{APP} new NAME".')
        example = Folder.read(place, self.games)
        paths = (*map(example.session_path, example.sessions()), place / FILE)
        files = {path.name: path.read_bytes() for path in paths if stamp(path)}
        return self.install(example.name, example.system, files, notebook_of=example)

    def rename(self, folder: Folder, name: str) -> Folder:
        """The folder keeps its name, so that whatever has it open still finds it."""
        renamed = replace(folder, name=usable_name(name, "the campaign"))
        require_unused(renamed.name, "a campaign", (f for f in self.everything() if f != folder))
        renamed.write_manifest(folder.manifest_format())
        return renamed

    def delete(self, folder: Folder | Unreadable) -> Path:
        """Move a campaign to the trash folder, and return where it went.

        This computer's record of it is removed. Play that only the record holds goes along.
        """
        Lock(folder.path, folder.name).release()
        record = None
        if isinstance(folder, Folder) and (record := find_record(folder)):
            _back_up_recorded_play(folder, record)
        with refusing("move", folder.path):
            self._trash.mkdir(exist_ok=True)
            moved = move(folder.path, unused(self._trash / folder.path.name))
        if record:
            remove_record(record)
        return moved

    def last_played(self) -> Folder | None:
        """The campaign last opened in the app, or else the one last written to."""
        with suppress(OSError, ValueError):
            path = self.campaigns_dir / (self.data_dir / "last-played").read_text("utf-8").strip()
            if path.is_dir() and path != self.campaigns_dir:
                return Folder.read(path, self.games)
        folders = [item for item in self.everything() if isinstance(item, Folder)]
        return max(folders, key=_last_written, default=None)

    def remember(self, folder: Folder) -> None:
        # A convenience only: it must not keep a campaign from opening.
        with suppress(OSError):
            (self.data_dir / "last-played").write_text(folder.path.name, "utf-8")


def _back_up_recorded_play(folder: Folder, record: Path) -> None:
    for copy in recorded_copies(folder, record):
        own = own_copies(folder, copy.session or 0)
        if not (own and own[0].data.startswith(copy.data)):
            write_whole(unused(folder.path / BACKUPS / copy.path.name), copy.data)


def _last_written(folder: Folder) -> int:
    stamps = filter(None, map(stamp, folder.path.glob("*.toml")))
    return max((written for _, _, written in stamps), default=0)
