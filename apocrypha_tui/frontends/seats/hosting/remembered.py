"""What lets phones come back after the app is started again, in a file for each campaign.

It is kept with this machine's own state, apart from the data directory, which may be synced.
"""

import time
import zlib
from contextlib import suppress
from pathlib import Path

from apocrypha_tui.files import stamp
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.unsynced_folders import HOSTING, unsynced_dir

HOURS_KEPT = 12


def remembered_path(folder: Folder) -> Path:
    name = f"{zlib.crc32(bytes(folder.path.absolute())):08x}.json"
    return unsynced_dir(HOSTING) / name


def is_remembered(folder: Folder) -> bool:
    """Cheap enough for every launch. A file that is too old is deleted."""
    if (found := stamp(remembered_path(folder))) is None:
        return False
    # A file from the future is one whose age cannot be told.
    if abs(time.time() - found[2] / 1e9) < HOURS_KEPT * 3600:
        return True
    forget(folder)
    return False


def forget(folder: Folder) -> None:
    with suppress(OSError):
        remembered_path(folder).unlink()
