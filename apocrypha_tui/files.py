"""Reading and writing whole files, with every failure turned into a refusal."""

import errno
import gc
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_IMODE
from typing import Any

import rtoml

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import fold

MB = 1_000_000
TYPED_FILE_LIMIT = 5 * MB
UNFINISHED = ".unfinished"
"""The folder in a campaign that is there only while a change to several files is under way."""
Stamp = tuple[int, int, int]
Toml = dict[str, Any]
"""A table as it was read from a file. Nothing is known of it until it is validated."""
_REMEDIES = {
    errno.ENOENT: "check the path",
    errno.ENOSPC: "free some space",
    errno.EACCES: "check its permissions",
}
_PARTIAL = re.compile(r"\.(.+)\.[0-9]+\.partial")
_RESERVED_ON_WINDOWS = r"con|prn|aux|nul|(com|lpt)[0-9]"
_HELD_ON_WINDOWS = (5, 32, 33)
"""The error codes for a file that another program has open, such as a sync client or a scanner."""
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def shipped(*parts: str) -> Path:
    """A file from `rules/` or `saves/`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "_shipped"
    return (inside if inside.is_dir() else package.parent).joinpath(*parts)


def _may_be_held(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _HELD_ON_WINDOWS


@contextmanager
def refusing(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        remedy = _REMEDIES.get(error.errno or 0, "see to that")
        if _may_be_held(error):
            remedy = "close any program that has it open, or check its permissions"
        raise Refusal(f"Could not {action} {path} ({cause}): {remedy}, and try again.") from None


@contextmanager
def gc_paused() -> Iterator[None]:
    """Reading a session makes objects in bulk and no cycles: collecting meanwhile doubles it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def stamp(file: os.PathLike[str] | str | int) -> Stamp | None:
    """What changes whenever a file, given by path or descriptor, is written or replaced."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def read_bytes(path: Path, limit: int = TYPED_FILE_LIMIT) -> bytes:
    with refusing("read", path), path.open("rb") as file:
        # A read takes as much memory as it asks for. Only a pipe or a growing file needs more.
        size = os.fstat(file.fileno()).st_size
        data = b"" if size > limit else file.read(size + 1)
        if len(data) > size:
            data += file.read(limit + 1 - len(data))
    if max(size, len(data)) > limit:
        raise Refusal(f"{path} is over the limit of {limit // MB} MB: make it smaller.")
    return data


def decode(data: bytes, source: object) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{source}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def exact_text(path: Path) -> str | None:
    """With any byte order mark, so that the same bytes can be written again. None for no file."""
    if not path.exists():
        return None
    decode(data := read_bytes(path), path)
    return data.decode()


def parse_toml(text: str, source: object) -> Toml:
    try:
        return rtoml.loads(text)
    except ValueError as error:
        raise Refusal(f"{source} is not valid TOML: {error}. Correct it in an editor.") from None


def read_toml(path: Path) -> Toml:
    return parse_toml(read_text(path), path)


def write_whole(
    path: Path,
    content: str | bytes,
    mode: int | None = None,
    last_check: Callable[[], None] | None = None,
) -> None:
    """Write beside the target and rename, so that the file is either the old or the new.

    It gets exactly `mode`, or else the usual permissions of a new file. `last_check` is called just
    before the rename, and may refuse it.
    """

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, 0o666 if mode is None else mode)

    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    with refusing("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(partial, "wb", opener=create) as file:
                if mode is not None and S_IMODE(partial.stat().st_mode) != mode:
                    # The umask took some away. A drive that has no permissions may refuse them.
                    with suppress(OSError):
                        partial.chmod(mode)
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                sync(file.fileno())
            move(partial, path, last_check)
        finally:
            partial.unlink(missing_ok=True)
        sync_folder(path.parent)


def remove_partials(paths: Iterable[Path]) -> None:
    """Remove the hidden files that a kill during `write_whole` has left beside these."""
    wanted = {*paths}
    for folder in {path.parent for path in wanted}:
        with suppress(OSError):
            for partial in folder.glob(".*.partial"):
                if (name := _PARTIAL.fullmatch(partial.name)) and folder / name[1] in wanted:
                    partial.unlink()


def move(source: Path, target: Path, last_check: Callable[[], None] | None = None) -> Path:
    """Rename a file or folder, replacing any file at `target`. Raises `OSError`.

    Windows refuses while another program has either one open, so this tries again for most of a
    second. That program may be writing, so `last_check` is called before every try.
    """
    pauses = iter(_RETRY_SECONDS)
    while True:
        if last_check:
            last_check()
        try:
            return source.replace(target)
        except OSError as error:
            if not _may_be_held(error) or (pause := next(pauses, None)) is None:
                raise
            time.sleep(pause)


def sync(descriptor: int) -> None:
    """Wait until what was written is on the disk. On a Mac, fsync leaves it in the disk's cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            # A network drive has no such call, and fsync has done all that can be done there.
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise


def sync_folder(folder: Path) -> None:
    """Make a rename durable. Windows and some network drives cannot, and the rename still holds."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def slug(name: str, otherwise: str = "campaign") -> str:
    """A name that is safe as a file name on any system, and cannot leave its folder."""
    text = re.sub(r"[\W_]+", "-", re.sub("['’]", "", fold(name))).strip("-")[:50].strip("-")
    return f"{text}-{otherwise}" if re.fullmatch(_RESERVED_ON_WINDOWS, text) else text or otherwise


def unused(path: Path) -> Path:
    """`path`, or else the first of `name-2`, `name-3`, ... that does not exist."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate
