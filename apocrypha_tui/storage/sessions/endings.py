"""The mark by which a session says which ending of the session before it follows.

Two computers may each go on from the same file. The mark tells which of them a session grew from.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.storage.upgrade.ids import lasting_part

_HEAD = 1024
_TAIL = 4096
_MARK = re.compile(
    rb"""(?m)^follows *= *["']entry ([0-9]{1,9}) at ([-+:.0-9T]+), play (\w{8}) after (\w{8})["']"""
)
_LAST_ENTRY = re.compile(rb"\[\[entry\]\]\s+n = ([0-9]{1,9})\s+at = ([^\r\n]+)")
_NEVER = "-"
_NO_PLAY = "00000000"


class Ending(NamedTuple):
    entries: int
    at: str
    """The time of the last."""
    play: str
    """A checksum of all play until then, which correcting a text by hand leaves alone."""
    after: str
    """The same, as the session began."""

    @classmethod
    def of(cls, entries: Sequence[Entry], follows: "Ending | None") -> "Ending":
        at = entries[-1].at.isoformat() if entries else _NEVER
        after = follows.play if follows else _NO_PLAY
        return cls(len(entries), at, _checksum(after, (entry.id for entry in entries)), after)

    def is_of(self, ids: Iterable[str]) -> bool:
        """Whether it is the ending of a session with those entries."""
        return self.play == _checksum(self.after, ids)

    def seems_to_be_of(self, path: Path, follows: "Ending | None") -> bool:
        """By the two ends of that session's file, without reading the rest."""
        after = follows.play if follows else _NO_PLAY
        return self.after == after and (self.entries, self.at) == last_entry_of(path)

    def __str__(self) -> str:
        return f"entry {self.entries} at {self.at}, play {self.play} after {self.after}"


def _checksum(after: str, ids: Iterable[str]) -> str:
    return f"{zlib.crc32(''.join([after, *map(lasting_part, ids)]).encode()):08x}"


def followed(session: bytes) -> Ending | None:
    """The mark in a session's opening, if it has one. Session 1 has none."""
    mark = _MARK.search(session, 0, _HEAD)
    return Ending(int(mark[1]), *map(bytes.decode, mark.group(2, 3, 4))) if mark else None


def followed_by(path: Path) -> Ending | None:
    with suppress(OSError), path.open("rb", buffering=0) as file:
        return followed(file.read(_HEAD))
    return None


def last_entry_of(path: Path) -> tuple[int, str] | None:
    """The first two fields of the file's `Ending`, without reading the session."""
    with suppress(OSError, ValueError), path.open("rb", buffering=0) as file:
        file.seek(max(file.seek(0, 2) - _TAIL, 0))
        if b"[[entry]]" not in (data := file.read()):
            file.seek(0)
            data = file.read()
        if (start := data.rfind(b"[[entry]]")) < 0:
            return 0, _NEVER
        if last := _LAST_ENTRY.match(data, start):
            return int(last[1]), datetime.fromisoformat(last[2].decode()).isoformat()
    return None
