"""Writing one card's file, so that a kill leaves the old or the new, and no one's text is lost."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from stat import S_IMODE, S_IWUSR

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.files import MB, refusing, sync_folder, write_whole
from apocrypha_tui.notebook.card import CARD_SIZE_LIMIT, Card, Place
from apocrypha_tui.notebook.folders import path_inside, read_card_file


class ChangedMeanwhile(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} has just been changed by another program: try again.")


def numbered(wanted: Place) -> Iterator[Place]:
    """`Name.md`, `Name (2).md` and so on."""
    stem, _, suffix = wanted.where.rpartition(".")
    yield wanted
    yield from (Place(wanted.root, f"{stem} ({number}).{suffix}") for number in count(2))


def _require_size(data: bytes) -> None:
    if len(data) > CARD_SIZE_LIMIT:
        raise Refusal(f"A card holds at most {CARD_SIZE_LIMIT // MB} MB: move a part to another.")


def write_new(folder: Path, place: Place, data: bytes) -> None:
    _require_size(data)
    path = path_inside(folder, place.where)

    def require_absent() -> None:
        if os.path.lexists(path):
            raise ChangedMeanwhile(path)

    write_whole(path, data, last_check=require_absent)


def replace_card(card: Card, expected: bytes, data: bytes | None) -> None:
    """Write over a file that still holds `expected`, or with None remove it."""
    path = path_inside(card.folder, card.where)

    def require_unchanged() -> None:
        with suppress(Refusal):
            if read_card_file(path) in (expected, data):
                return
        raise ChangedMeanwhile(path)

    require_unchanged()
    with refusing("write", path):
        if not (mode := S_IMODE(path.stat().st_mode)) & S_IWUSR:
            raise Refusal(f"{path} is read-only: change its permissions, and try again.")
        if data is None:
            path.unlink()
            sync_folder(path.parent)
        else:
            _require_size(data)
            write_whole(path, data, mode, last_check=require_unchanged)
    _remove_leftovers(path)


def _remove_leftovers(path: Path) -> None:
    """A kill during `write_whole` leaves a hidden file, which is litter in someone's vault."""
    with suppress(OSError):
        for leftover in path.parent.glob(f".{glob.escape(path.name)}.[0-9]*.partial"):
            leftover.unlink()
