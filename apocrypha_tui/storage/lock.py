"""One writer per campaign, by an OS lock that dies with its process."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.files import refusing

_FILE = ".lock"

if sys.platform == "win32":
    import msvcrt

    _SIGNALS = (signal.SIGTERM,)
    _HOST = os.environ.get("COMPUTERNAME", "")

    def _lock(file: BinaryIO) -> None:
        # Windows locks bar reading too, so lock a byte beyond the holder's name.
        file.seek(4096)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

    def _is_here(pid: int, host: str, file: BinaryIO) -> bool:
        """A Windows computer keeps its name until it restarts."""
        return host == _HOST

else:
    import fcntl

    # A holder stuck writing to a dead line may never get to handle SIGTERM.
    _SIGNALS = (signal.SIGTERM, signal.SIGKILL)
    _HOST = os.uname().nodename

    def _lock(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _is_here(pid: int, host: str, file: BinaryIO) -> bool:
        """Whether this machine's process of that number has the lock's file open.

        The host's name would not tell: a Mac's changes with the network, and two can share one.
        """
        import psutil

        ours = os.fstat(file.fileno())
        with suppress(psutil.Error, OSError):
            opened = (Path(each.path) for each in psutil.Process(pid).open_files())
            return any(os.path.samestat(ours, path.stat()) for path in opened if path.name == _FILE)
        return False


class InUse(Refusal):
    """Another process is writing to the campaign."""


class Lock:
    def __init__(self, folder: Path, name: str, *, take_over: bool = False) -> None:
        """With `take_over`, end the holder. It has saved all it showed, so nothing is lost."""
        path = folder / _FILE
        with refusing("write to", folder):
            self._file = path.open("a+b", buffering=0)
        with refusing("lock", path):
            held = self._acquire()
        for sent in _SIGNALS if take_over else ():
            if not held and (holder := self._holder()):
                with suppress(OSError):
                    os.kill(holder, sent)
                held = self._acquire(patience=2)
        if not held:
            holder = self._holder()
            self._file.close()
            where = f"process {holder}" if holder else "another program"
            raise InUse(
                f"{name} is open in {where}, perhaps from a dropped connection: "
                "close it there, or use play --take-over."
            )
        # On a full disk the campaign still opens; it just cannot be taken over.
        with suppress(OSError):
            self._file.truncate(0)
            self._file.write(f"{os.getpid()} {_HOST}".encode())

    def _acquire(self, patience: float = 0) -> bool:
        deadline = time.monotonic() + patience
        while True:
            with suppress(BlockingIOError, PermissionError):
                _lock(self._file)
                return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.02)

    def _holder(self) -> int | None:
        """The other process that holds the lock, if it is on this machine."""
        self._file.seek(0)
        pid, _, host = self._file.read(400).decode(errors="replace").partition(" ")
        if not pid.isdecimal() or int(pid) == os.getpid():
            return None
        return int(pid) if _is_here(int(pid), host, self._file) else None

    @property
    def still_on_disk(self) -> bool:
        """Whether its folder exists somewhere, under any name."""
        return os.fstat(self._file.fileno()).st_nlink > 0

    def release(self) -> None:
        if not self._file.closed:
            with suppress(OSError):
                self._file.truncate(0)
            self._file.close()
