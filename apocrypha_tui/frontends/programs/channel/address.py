"""Where an app listens for programs, kept in a temporary folder that only its user can open.

The campaign's lock names that folder. It is not in the campaign, which may be synced or shared.
"""

import os
import secrets
import shutil
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_bytes
from apocrypha_tui.version import VERSION

_FILE = "address.json"
_SOCKET = "socket"
_LOOPBACK = "127.0.0.1"


class Address(Model):
    version: str
    port: int | None
    """On the loopback address. With none, there is a Unix socket beside the address file."""
    key: str
    """What a caller says first. It is what keeps other users from a port."""
    proof: str
    """What the app answers, so that a caller tells nothing to whoever has the port after it."""


class Listener:
    """A socket that listens, and the private folder that leads to it."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="apocrypha-"))
        try:
            unix = _unix_listener(self.folder / _SOCKET)
            self.socket = unix or socket.create_server((_LOOPBACK, 0))
            self.address = Address(
                version=VERSION,
                port=None if unix else self.socket.getsockname()[1],
                key=secrets.token_hex(16),
                proof=secrets.token_hex(16),
            )
            (self.folder / _FILE).write_text(self.address.model_dump_json(), "utf-8")
        except OSError:
            self.remove()
            raise

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def _unix_listener(path: Path) -> socket.socket | None:
    """None on Windows, or where the temporary folder's path is too long for a socket."""
    if sys.platform != "win32":
        with suppress(OSError):
            return socket.create_server(str(path), family=socket.AF_UNIX)
    return None


def read_address(folder: Path) -> Address | None:
    """None unless this user's app has left one there."""
    try:
        if sys.platform != "win32" and folder.stat().st_uid != os.getuid():
            return None
        return Address.model_validate_json(read_bytes(folder / _FILE))
    except (OSError, Refusal, ValidationError, ValueError):
        return None


def open_socket(folder: Path, address: Address, timeout: float) -> socket.socket:
    if sys.platform != "win32" and address.port is None:
        unix = socket.socket(socket.AF_UNIX)
        try:
            unix.settimeout(timeout)
            unix.connect(str(folder / _SOCKET))
        except OSError:
            unix.close()
            raise
        return unix
    return socket.create_connection((_LOOPBACK, address.port or 0), timeout)
