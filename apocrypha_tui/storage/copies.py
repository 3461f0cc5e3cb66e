"""Other copies of a campaign's files. Each is known by what it holds, whatever it is called."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.engine.journal import Journal
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.files import read_bytes, write_whole
from apocrypha_tui.storage import house_rules
from apocrypha_tui.storage.endings import Ending, followed
from apocrypha_tui.storage.folder import MANIFEST, SESSION_NAME, Folder
from apocrypha_tui.storage.git_markers import SIDES, sides_of
from apocrypha_tui.storage.session_file import SESSION_LIMIT, parse_session, split_cut
from apocrypha_tui.storage.spare_copy import PLAYED

BACKUPS = "backups"
SET_ASIDE = "set-aside"
_OPENING = re.compile(rb"(?m)^[ \t]*\[opening\]\s+(?:session *= *([0-9]{1,9}))?")
_BEFORE_AN_UPGRADE = re.compile(r"\.format-[0-9]+(-[0-9]+)?\.toml$")
_KEPT = re.compile(
    r"(?P<stem>[^.]+)\.(?:(?P<how>from|carried)-(?P<start>[0-9]{1,9})\.)?(?P<sum>[0-9a-f]{8})\.toml"
)


class Copy(NamedTuple):
    """What a file holds, or one side of it if git has left markers there."""

    path: Path
    data: bytes
    label: str
    """What to call it in front of the GM."""

    @property
    def session(self) -> int | None:
        """None if it is no session."""
        opening = _OPENING.search(self.data, 0, 4096)
        return int(opening[1] or 1) if opening else None

    @property
    def is_spare(self) -> bool:
        return self.path.parent.name == PLAYED


class Version(NamedTuple):
    """A copy of a session, read."""

    copy: Copy
    journal: Journal

    @property
    def follows(self) -> Ending | None:
        return followed(self.copy.data)


def read_copies(folder: Folder, path: Path) -> list[Copy]:
    """Nothing, if the file is not there to be read."""
    try:
        sides = sides_of(read_bytes(path, SESSION_LIMIT))
    except Refusal:
        return []
    name = path.relative_to(folder.path).as_posix()
    if len(sides) == 1:
        return [Copy(path, sides[0], name)]
    named = zip(SIDES, sides, strict=True)
    return [Copy(path, data, f"git's {side} side of {name}") for side, data in named]


def read_version(folder: Folder, copy: Copy) -> Version:
    whole = split_cut(copy.data)[0]
    journal = parse_session(whole, copy.path, folder.game)[0]
    folder.rules(journal.table)
    return Version(copy._replace(data=whole), journal)


def _listed(directory: Path) -> list[Path]:
    with suppress(OSError):
        # A name with a dot before it is a file under way, and with a tilde after it an editor's.
        return sorted(p for p in directory.iterdir() if p.name[0] != "." and p.name[-1] != "~")
    return []


def stray_files(folder: Folder) -> list[Path]:
    """The files beside the campaign's own."""
    own = (MANIFEST, house_rules.FILE)
    paths = _listed(folder.path)
    others = (p for p in paths if p.name not in own and not SESSION_NAME.fullmatch(p.name))
    return [path for path in others if path.is_file()]


def other_copies(folder: Folder) -> Iterator[Copy]:
    """What a sync tool has left, and then what the app itself has kept of its sessions."""
    for path in stray_files(folder):
        if _is_text(path):
            yield from read_copies(folder, path)
    for path in (*_listed(folder.path / BACKUPS), *_listed(folder.path / PLAYED)):
        if not _BEFORE_AN_UPGRADE.search(path.name):
            yield from (copy for copy in read_copies(folder, path) if copy.session)


def _is_text(path: Path) -> bool:
    """Maps and handouts may be kept in the folder too, and are not worth reading."""
    with suppress(OSError), path.open("rb") as file:
        return b"\0" not in file.read(4096)
    return False


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


class DecidedSide(NamedTuple):
    version: Version
    start: int
    """The first of its entries that was decided about."""
    carried: bool
    """They were played on top of another side, and not given up."""


class SetAside:
    """The sides that the GM has decided about. Each is kept whole, and not asked about again.

    A file's name comes from what it holds, so that two computers never disagree about one.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.path = folder.path / BACKUPS / SET_ASIDE
        self._kept = [kept for path in _listed(self.path) if (kept := _KEPT.fullmatch(path.name))]

    def holds(self, data: bytes) -> bool:
        return bool(self._kept) and _checksum(data) in (kept["sum"] for kept in self._kept)

    def sessions(self, number: int) -> Iterator[DecidedSide]:
        stem = self._folder.session_path(number).stem
        for kept in self._kept:
            if kept["stem"] == stem and kept["start"]:
                for copy in read_copies(self._folder, self.path / kept[0]):
                    with suppress(Refusal):
                        version = read_version(self._folder, copy)
                        yield DecidedSide(version, int(kept["start"]), kept["how"] == "carried")

    def add(self, of: Path, data: bytes, start: int | None = None, carried: bool = False) -> None:
        since = f"{'carried' if carried else 'from'}-{start}." if start else ""
        write_whole(self.path / f"{of.stem}.{since}{_checksum(data)}.toml", data)

    def add_replaced(self, of: Path, data: bytes) -> None:
        """Keep a file that is about to be written over. This decides nothing about it."""
        write_whole(self.path / "replaced" / f"{of.stem}.{_checksum(data)}.toml", data)
