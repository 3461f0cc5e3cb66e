"""Earlier versions of a file."""

from pathlib import Path
from typing import NamedTuple, Protocol


class FileVersion(NamedTuple):
    id: int
    at: float
    """When it was written, in seconds since 1970."""
    by_app: bool
    data: bytes | None
    """None stands for no file."""


class EarlierVersions(Protocol):
    def earlier_versions(self, path: Path) -> list[FileVersion]:
        """Each other text that the file has had, the latest first."""

    def restore(self, path: Path, data: bytes) -> None: ...
