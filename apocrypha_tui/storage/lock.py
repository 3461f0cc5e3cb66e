"""One writer per campaign, by an OS lock that dies with its process.

The locked file says who holds it, so that another process can reach that one or wait for it.
"""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple, Self

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import refusing

_FILE = ".lock"
_NOTE_LIMIT = 2000
_WANTED = b"\nwanted"
_SECONDS_TO_GIVE_WAY = 5
_SECONDS_TO_SIGN = 0.2
"""For a process that has just taken the lock to say who it is."""

Role = Literal["", "app", "script", "visit"]
"""An `app` listens for programs. A `visit` is one command long, so everyone waits for it.

A `script` gives way when an app or a visit asks. A holder with no role does none of this.
"""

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


def try_lock(file: BinaryIO) -> bool:
    """Whether it is locked now. It stays so until the file is closed."""
    with suppress(BlockingIOError, PermissionError):
        _lock(file)
        return True
    return False


class InUse(Refusal):
    """Another process is writing to the campaign."""

    def __init__(self, reason: str, role: str = "") -> None:
        super().__init__(reason)
        self.role = role


class Holder(NamedTuple):
    """What the lock's file says. A process that was killed leaves its words behind."""

    process: str = ""
    """Its number and its host."""
    role: str = ""
    address: str = ""


def _holder_in(file: BinaryIO) -> Holder:
    file.seek(0)
    note = file.read(_NOTE_LIMIT).replace(_WANTED, b"")
    return Holder(*note.decode(errors="replace").split("\n", 2))


def read_holder(folder: Path) -> Holder:
    try:
        with (folder / _FILE).open("rb", buffering=0) as file:
            return _holder_in(file)
    except OSError:
        return Holder()


class Lock:
    def __init__(
        self, folder: Path, name: str, *, take_over: bool = False, role: Role = ""
    ) -> None:
        """With `take_over`, end the holder. It has saved all it showed, so nothing is lost."""
        path, self._role = folder / _FILE, role
        with refusing("write to", folder):
            self._file = path.open("a+b", buffering=0)
        with refusing("lock", path):
            held = self._acquire() or self._wait_for_turn(asking=not take_over)
        for sent in _SIGNALS if take_over else ():
            if not held and (holder := self._holder()):
                with suppress(OSError):
                    os.kill(holder, sent)
                held = self._acquire(patience=2)
        if not held:
            holder, theirs = self._holder(), _holder_in(self._file).role
            self._file.close()
            where = f"process {holder}" if holder else "another program"
            raise InUse(
                f"{name} is open in {where}, perhaps from a dropped connection: "
                "close it there, or use play --take-over.",
                theirs,
            )
        self.announce("")

    def announce(self, address: str) -> None:
        """Say who holds the lock, and where programs can reach this process."""
        # On a full disk the campaign still opens; it just cannot be taken over.
        with suppress(OSError):
            self._file.truncate(0)
            self._file.write(
                f"{os.getpid()} {_HOST}\n{self._role}\n{address}".encode(errors="replace")
            )

    @property
    def wanted(self) -> bool:
        """Whether another process has asked this one to give way."""
        with suppress(OSError):
            return self._is_wanted()
        return False

    def _is_wanted(self) -> bool:
        self._file.seek(0)
        return self._file.read(_NOTE_LIMIT).endswith(_WANTED)

    def _wait_for_turn(self, *, asking: bool) -> bool:
        asks = asking and self._role in ("app", "visit")
        began = signed = time.monotonic()
        while (now := time.monotonic()) - began < _SECONDS_TO_GIVE_WAY:
            holder = _holder_in(self._file)
            if holder.role == "visit" or (holder.role == "script" and asks):
                signed = now
                with suppress(OSError):
                    if not self._is_wanted():
                        self._file.write(_WANTED)
            elif holder.process or now - signed > _SECONDS_TO_SIGN:
                return self._acquire()
            if self._acquire(patience=0.02):
                return True
        return False

    def _acquire(self, patience: float = 0) -> bool:
        deadline = time.monotonic() + patience
        while not try_lock(self._file):
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.02)
        return True

    def _holder(self) -> int | None:
        """The other process that holds the lock, if it is on this machine."""
        pid, _, host = _holder_in(self._file).process.partition(" ")
        if not pid.isdecimal() or int(pid) == os.getpid():
            return None
        return int(pid) if _is_here(int(pid), host, self._file) else None

    @property
    def still_on_disk(self) -> bool:
        """Whether its folder exists somewhere, under any name."""
        return os.fstat(self._file.fileno()).st_nlink > 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        if not self._file.closed:
            with suppress(OSError):
                self._file.truncate(0)
            self._file.close()
