"""The folders that hold a campaign's cards: its own, and the vault that it is linked to."""

import os
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

import tomli_w

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, one_line
from apocrypha_tui.features.notebook.files.card import CARD_SIZE_LIMIT, OWN, Place, Problem
from apocrypha_tui.features.notebook.files.disk.folder_uses import (
    USES,
    FolderUses,
    Use,
    folders_above,
)
from apocrypha_tui.files import Stamp, read_bytes, read_toml, refusing, stamp, write_whole
from apocrypha_tui.markdown.links import SUFFIX

NOTEBOOK = "notebook"
TRASH = ".trash"
"""The name of the notebook's trash, and of Obsidian's in a vault."""
VAULT_FILE = ".vault.toml"
NOT_LINKED = "No folder is linked to this notebook."


class Vault(NamedTuple):
    key: str
    """It stays the same when the folder is moved, or lies elsewhere on another computer."""
    paths: tuple[str, ...]
    """Where it has been linked from, the latest first."""
    uses: Mapping[str, Use]
    """The GM's choices, by each folder's path in the vault."""

    @property
    def path(self) -> Path:
        paths = [Path(os.path.expanduser(path)) for path in self.paths]  # noqa: PTH111
        return next(filter(os.path.isdir, paths), paths[0])


class Folders:
    def __init__(self, campaign: Path) -> None:
        self.own = campaign / NOTEBOOK
        self._setting = self.own / VAULT_FILE
        self._read: tuple[Stamp | None, Vault | None] = None, None

    def vault(self) -> Vault | None:
        """Refuses if the file that names it is damaged."""
        if (now := stamp(self._setting)) != self._read[0]:
            self._read = now, (self._read_vault() if now else None)
        return self._read[1]

    def _read_vault(self) -> Vault:
        stored = read_toml(self._setting)
        key, paths = stored.get("key"), stored.get("folders")
        listed = isinstance(paths, list) and all(isinstance(p, str) and p for p in paths)
        if not (key and isinstance(key, str) and paths and listed):
            raise Refusal(f"{self._setting} names no folder: link the vault again.")
        uses = stored.get("uses", {})
        if not isinstance(uses, dict) or any(use not in USES for use in uses.values()):
            raise Refusal(
                f"In {self._setting}, each of the uses must be one of: {', '.join(USES)}."
            )
        return Vault(key, tuple(paths), uses)

    def _write_vault(self, vault: Vault) -> None:
        uses = {"uses": vault.uses} if vault.uses else {}
        write_whole(
            self._setting, tomli_w.dumps({"key": vault.key, "folders": vault.paths, **uses})
        )

    def _vault_if_sound(self) -> Vault | None:
        try:
            return self.vault()
        except Refusal:
            return None

    def roots(self) -> dict[str, Path]:
        """Each folder, by the `Place.root` of its cards."""
        vault = self._vault_if_sound()
        return {OWN: self.own} | ({vault.key: vault.path} if vault else {})

    def link(self, folder: Path) -> None:
        with refusing("read", folder):
            folder = Path(os.path.realpath(os.path.expanduser(folder)))  # noqa: PTH111
            if folder.is_file():
                raise Refusal(f"{folder} is a file: give the folder that holds your notes.")
            os.scandir(folder).close()
        if folder.is_relative_to(self.own.resolve()):
            raise Refusal(f"{folder} is in the notebook already: there is no need to link it.")
        if one_line(str(folder)) != str(folder):
            raise Refusal(f"The name of {folder} cannot be written down: rename the folder.")
        written, home = folder.as_posix(), Path.home().resolve()
        if folder.is_relative_to(home):
            written = f"~/{folder.relative_to(home).as_posix()}"
        old = self._vault_if_sound()
        if old and (written in old.paths or not old.path.is_dir()):
            elsewhere = (path for path in old.paths if path != written)
            self._write_vault(old._replace(paths=(written, *elsewhere)))
        else:
            self._write_vault(Vault(f"{zlib.crc32(written.encode()):08x}", (written,), {}))

    def uses(self) -> FolderUses | None:
        """As the settings are now. None if no vault is linked."""
        vault = self._vault_if_sound()
        return FolderUses(vault.path, vault.uses) if vault else None

    def use(self, folder: str, use: Use) -> None:
        """The choice takes the place of any for the folders inside it."""
        if (vault := self.vault()) is None:
            raise Refusal(NOT_LINKED)
        if one_line(folder) != folder:
            raise Refusal(f"The name of {one_line(folder)} cannot be written down: rename it.")
        others = {
            other: its_use
            for other, its_use in vault.uses.items()
            if identity(folder) not in map(identity, folders_above(f"{other}/"))
        }
        self._write_vault(vault._replace(uses={**others, folder: use}))

    def unlink(self) -> None:
        if not self._setting.exists():
            raise Refusal(NOT_LINKED)
        with refusing("remove", self._setting):
            self._setting.unlink()

    def files(
        self, problems: list[Problem], uses: FolderUses | None
    ) -> Iterator[tuple[Place, Path, Stamp]]:
        """Each card's file, with its root. What cannot be looked into joins `problems`."""
        if self.own.exists():
            yield from self._walk(OWN, self.own, problems)
        try:
            vault = self.vault()
        except Refusal as refusal:
            problems.append(Problem("folder", None, str(refusal)))
            return
        if vault and os.path.isdir(path := vault.path):  # noqa: PTH112
            problems += uses.excluded.problems if uses else ()
            yield from self._walk(vault.key, path, problems, uses)
        elif vault:
            message = f"The linked folder {path} has gone: put it back, link it again or unlink it."
            problems.append(Problem("folder", None, one_line(message)))

    def _walk(
        self, root: str, top: Path, problems: list[Problem], uses: FolderUses | None = None
    ) -> Iterator[tuple[Place, Path, Stamp]]:
        def matters(where: str) -> bool:
            return uses is None or uses.of(where) == "cards"

        for where, now in markdown_files(top, problems, self.own.resolve(), matters=matters):
            yield Place(root, where), top, now


def markdown_files(
    top: Path,
    problems: list[Problem],
    skip: Path | None = None,
    suffix: re.Pattern[str] = SUFFIX,
    matters: Callable[[str], bool] = lambda _: True,
) -> Iterator[tuple[str, Stamp]]:
    """Each file's path from `top`. Dot folders are passed over, and no symlink is followed.

    A problem is reported only for a path that `matters`.
    """
    real_top, waiting = top.resolve(), [""]
    while waiting:
        prefix = waiting.pop()
        try:
            with refusing("read", top / prefix), os.scandir(real_top / prefix) as listing:
                entries = sorted((e for e in listing if e.name[0] != "."), key=lambda e: e.name)
        except Refusal as refusal:
            if matters(prefix):
                problems.append(Problem("folder", None, str(refusal)))
            continue
        for entry in entries:
            where = prefix + entry.name
            if entry.is_symlink() or entry.is_dir():
                # This also finds a junction, which Windows does not call a symlink.
                real = Path(os.path.realpath(entry))
                if not real.is_relative_to(real_top):
                    if (suffix.search(where) or os.path.isdir(real)) and matters(where):  # noqa: PTH112
                        problems.append(Problem("file", None, str(_leads_outside(top / where))))
                elif real == Path(entry) != skip and not entry.is_symlink():
                    waiting.append(f"{where}/")
            elif suffix.search(where) and entry.is_file() and (now := stamp(entry)):
                yield where, now


def copy_notebook(campaign: Path, copy: Path) -> None:
    """With its ids, its trash and its link to a vault. The vault itself stays where it is."""
    import shutil

    if (campaign / NOTEBOOK).is_dir():
        # An example may be installed read-only, so permissions are not copied.
        shutil.copytree(
            campaign / NOTEBOOK, copy / NOTEBOOK, symlinks=True, copy_function=shutil.copyfile
        )
        for folder, _, _ in os.walk(copy / NOTEBOOK):
            Path(folder).chmod(copy.stat().st_mode)


def _leads_outside(path: Path) -> Refusal:
    return Refusal(f"{path} leads outside its folder, and is left out: move the file itself in.")


def path_inside(folder: Path, where: str) -> Path:
    """The path of a card's file, which is refused if it or a folder on the way leads elsewhere."""
    path = folder / where
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise _leads_outside(path)
    return path


def read_card_file(path: Path, limit: int = CARD_SIZE_LIMIT) -> bytes:
    with refusing("read", path):
        if not S_ISREG(path.lstat().st_mode):
            raise Refusal(f"{path} is not an ordinary file, and is left out.")
    return read_bytes(path, limit)
