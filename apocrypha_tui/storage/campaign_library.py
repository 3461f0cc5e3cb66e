"""All the campaigns in one data directory."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import platformdirs

from apocrypha_tui.engine.names import find, require_unused
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import fold, identity, listing, one_line
from apocrypha_tui.files import move, refusing, stamp, sync_folder, unused, write_whole
from apocrypha_tui.storage.folder import Folder, campaign_name
from apocrypha_tui.storage.game_files import StoredGame, StoredGames
from apocrypha_tui.storage.lock import Lock
from apocrypha_tui.storage.packs import usual_rules
from apocrypha_tui.storage.record import APP
from apocrypha_tui.storage.session_file import opening_text

__all__ = ["APP", "CampaignLibrary", "Unreadable", "slug"]

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


def slug(name: str, otherwise: str = "campaign") -> str:
    """A name that is safe as a file name on any system, and cannot leave its folder."""
    text = re.sub(r"[\W_]+", "-", re.sub("['’]", "", fold(name))).strip("-")[:50].strip("-")
    return f"{text}-{otherwise}" if _RESERVED_ON_WINDOWS.fullmatch(text) else text or otherwise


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

    def everything(self) -> list[Folder | Unreadable]:
        with refusing("read", self.campaigns_dir):
            paths = sorted(self.campaigns_dir.iterdir()) if self.campaigns_dir.exists() else []
            paths = [path for path in paths if not path.name.startswith(".") and path.is_dir()]
        found: list[Folder | Unreadable] = []
        for path in paths:
            try:
                found.append(Folder.read(path, self.games))
            except Refusal as refusal:
                found.append(Unreadable(one_line(path.name), str(refusal), path))
        return found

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
        if isinstance(found := self.look_up(typed), Unreadable):
            raise Refusal(found.reason)
        return found

    @property
    def default_system(self) -> str:
        return next(iter(self.games))

    def _game(self, system: str) -> StoredGame:
        if system not in list(self.games):
            raise Refusal(f'There is no game "{system}": choose {listing(self.games, "or")}.')
        return self.games[system]

    def create(self, name: str, system: str | None = None) -> Folder:
        system = self.default_system if system is None else system
        stored = self._game(system)
        table = stored.game.new_table(usual_rules(stored))
        return self.install(name, system, {"session-001.toml": opening_text(table).encode()})

    def install(
        self, name: str, system: str, files: dict[str, bytes], notebook_of: Folder | None = None
    ) -> Folder:
        """Add a campaign. It is made aside and then renamed, so it appears whole or not at all."""
        import tempfile

        name = campaign_name(name)
        require_unused(name, "a campaign", self.everything())
        with refusing("write to", self.campaigns_dir):
            self.campaigns_dir.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".new-", dir=self.campaigns_dir) as aside:
                new_id = os.urandom(8).hex()
                draft = Folder(Path(aside) / "campaign", name, system, self.games, new_id)
                draft.write_manifest()
                for file, content in files.items():
                    write_whole(draft.path / file, content)
                if notebook_of:
                    from apocrypha_tui.notebook.folders import copy_notebook

                    copy_notebook(notebook_of.path, draft.path)
                path = move(draft.path, unused(self.campaigns_dir / slug(name)))
            sync_folder(self.campaigns_dir)
        return replace(draft, path=path)

    def install_example(self, system: str) -> Folder:
        stored = self._game(system)
        if stored.files.example is None:
            raise Refusal(
                f'{stored.game.title} has no example campaign: make one with "{APP} new NAME".'
            )
        example = Folder.read(stored.files.example, self.games)
        paths = map(example.session_path, example.sessions())
        files = {path.name: path.read_bytes() for path in paths}
        return self.install(example.name, system, files, notebook_of=example)

    def rename(self, folder: Folder, name: str) -> Folder:
        """The folder keeps its name, so that whatever has it open still finds it."""
        renamed = replace(folder, name=campaign_name(name))
        require_unused(renamed.name, "a campaign", (f for f in self.everything() if f != folder))
        renamed.write_manifest(folder.manifest_format())
        return renamed

    def delete(self, folder: Folder | Unreadable) -> Path:
        """Move a campaign to the trash folder, and return where it went."""
        Lock(folder.path, folder.name).release()
        trash = self.data_dir / "trash"
        with refusing("move", folder.path):
            trash.mkdir(exist_ok=True)
            return move(folder.path, unused(trash / folder.path.name))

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


def _last_written(folder: Folder) -> int:
    stamps = filter(None, map(stamp, folder.path.glob("*.toml")))
    return max((written for _, _, written in stamps), default=0)
