"""The key by which players' ssh knows this table from one evening to the next."""

import zlib
from pathlib import Path

import asyncssh

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_bytes, refusing, write_whole
from apocrypha_tui.storage.records_folder import HOSTING, unsynced_dir

_FILE = "ssh_host_ed25519_key"
_OWNER_ONLY = 0o600


def key_path(data_dir: Path) -> Path:
    """Each data folder has a key of its own, outside it, since the folder may be synced."""
    return unsynced_dir(HOSTING) / f"{zlib.crc32(bytes(data_dir.resolve())):08x}.{_FILE}"


def host_key(data_dir: Path) -> asyncssh.SSHKey:
    path = key_path(data_dir)
    if not path.exists():
        fresh = asyncssh.generate_private_key("ssh-ed25519")
        write_whole(path, fresh.export_private_key(), _OWNER_ONLY)
    with refusing("protect", path):
        # A backup or a sync tool may have brought it back with wider permissions.
        path.chmod(_OWNER_ONLY)
    try:
        return asyncssh.import_private_key(read_bytes(path))
    except ValueError:
        raise Refusal(f"{path} is not an SSH key: delete it, and a new one is made.") from None
