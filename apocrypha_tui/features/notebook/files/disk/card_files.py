"""Changing one file, so that a kill leaves the old or the new, and no one's text is lost."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from stat import S_IMODE, S_IWUSR

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.notebook.files.card import CARD_SIZE_LIMIT, Place
from apocrypha_tui.features.notebook.files.disk.folders import read_card_file
from apocrypha_tui.files import MB, move, refusing, sync_folder, write_whole

LOG_SIZE_LIMIT = 200 * MB
"""For a file that holds the texts of many cards."""


class ChangedMeanwhile(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} has just been changed by another program: try again.")


def numbered(wanted: Place) -> Iterator[Place]:
    """`Name.md`, `Name (2).md` and so on."""
    stem, _, suffix = wanted.where.rpartition(".")
    yield wanted
    yield from (Place(wanted.root, f"{stem} ({number}).{suffix}") for number in count(2))


def require_card_size(data: bytes) -> bytes:
    if len(data) > CARD_SIZE_LIMIT:
        raise Refusal(f"A card holds at most {CARD_SIZE_LIMIT // MB} MB: move a part to another.")
    return data


def content_of(path: Path) -> bytes | None:
    """None if there is no file."""
    return read_card_file(path, LOG_SIZE_LIMIT) if os.path.lexists(path) else None


def writable_mode(path: Path) -> int | None:
    """The permissions of a file, if there is one. A read-only file is refused."""
    with refusing("write", path), suppress(FileNotFoundError):
        if not (mode := S_IMODE(path.stat().st_mode)) & S_IWUSR:
            raise Refusal(f"{path} is read-only: change its permissions, and try again.")
        return mode
    return None


def change_file(path: Path, before: bytes | None, after: bytes | None, mode: int | None) -> None:
    """Write, replace or remove a file that still holds `before`. None stands for no file."""

    def require_unchanged() -> None:
        with suppress(Refusal):
            if content_of(path) in (before, after):
                return
        raise ChangedMeanwhile(path)

    require_unchanged()
    if after is not None:
        write_whole(path, after, mode, last_check=require_unchanged)
        return
    with refusing("remove", path):
        path.unlink(missing_ok=True)
    sync_folder(path.parent)


def move_file(source: Path, target: Path) -> None:
    def require_free() -> None:
        if is_another_file(target, source):
            raise ChangedMeanwhile(target)

    with refusing("rename", source):
        target.parent.mkdir(parents=True, exist_ok=True)
        move(source, target, require_free)
    sync_folder(target.parent)


def is_another_file(path: Path, own: Path) -> bool:
    """On Windows and a Mac, two names that differ only in case are one file."""
    return os.path.lexists(path) and not (path.exists() and own.exists() and path.samefile(own))
