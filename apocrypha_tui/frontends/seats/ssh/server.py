"""The SSH server inside the GM's app, and the key by which players' ssh knows it."""

import socket
import zlib
from functools import partial
from pathlib import Path

import asyncssh

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import read_bytes, refusing, write_whole
from apocrypha_tui.frontends.seats.admission.address import Address
from apocrypha_tui.frontends.seats.admission.seating import Seating
from apocrypha_tui.frontends.seats.admission.server import Server
from apocrypha_tui.frontends.seats.ssh.seat_terminal import SeatTerminal
from apocrypha_tui.frontends.seats.ssh.ssh_connection import SshConnection
from apocrypha_tui.storage.unsynced_folders import HOSTING, unsynced_dir
from apocrypha_tui.storage.upgrade.files import move_host_key

# A phone that goes to sleep drops its connection without closing it.
_SECONDS_BETWEEN_KEEPALIVES, _UNANSWERED_KEEPALIVES = 30, 3

_KEY_FILE = "ssh_host_ed25519_key"

_OWNER_ONLY = 0o600


def key_path(data_dir: Path) -> Path:
    """Each data folder has a key of its own, outside it, since the folder may be synced."""
    return unsynced_dir(HOSTING) / f"{zlib.crc32(bytes(data_dir.resolve())):08x}.{_KEY_FILE}"


def host_key(data_dir: Path) -> asyncssh.SSHKey:
    path = key_path(data_dir)
    move_host_key(data_dir, path)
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


class SshServer(Server):
    def __init__(self, seating: Seating, address: Address, data_dir: Path) -> None:
        """The host key is that of `data_dir`."""
        self.seating = seating
        self.connections: set[SshConnection] = set()
        self._key = host_key(data_dir)
        self.fingerprint = self._key.get_fingerprint()
        super().__init__(address)

    async def _serve(self, listening: socket.socket) -> None:
        codes, open_terminal = self.seating.codes, partial(SeatTerminal, self.seating)
        self._listener = await asyncssh.listen(
            sock=listening,
            server_factory=lambda: SshConnection(codes, self.connections, open_terminal),
            server_host_keys=[self._key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            keepalive_interval=_SECONDS_BETWEEN_KEEPALIVES,
            keepalive_count_max=_UNANSWERED_KEEPALIVES,
            public_key_auth=False,
            # A few compressed bytes could stand for any amount of input.
            compression_algs=None,
        )

    def close(self) -> None:
        super().close()
        for connection in [*self.connections]:
            if not connection.terminal:
                connection.connection.abort()
