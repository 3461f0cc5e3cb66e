"""Which characters are played from a terminal of their own, told by locks that die with it."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.storage.lock import try_lock

_FOLDER = ".seats"


class SeatMark:
    def __init__(self, campaign: Path, who: CharacterId) -> None:
        self._path = campaign / _FOLDER / f"{who}.lock"
        self._file: BinaryIO | None = None
        self.hold()

    def hold(self) -> None:
        """Call it now and then, since another terminal may have had the same seat until now."""
        if self._file is None:
            with suppress(OSError):
                self._path.parent.mkdir(exist_ok=True)
                file = self._path.open("a+b", buffering=0)
                if try_lock(file):
                    self._file = file
                else:
                    file.close()

    def release(self) -> None:
        if self._file:
            self._file.close()


def marked_seats(campaign: Path) -> set[CharacterId]:
    marked = set()
    for path in (campaign / _FOLDER).glob("*.lock"):
        with suppress(OSError, ValueError), path.open("r+b", buffering=0) as file:
            if not try_lock(file):
                marked.add(CharacterId(int(path.stem)))
    return marked
