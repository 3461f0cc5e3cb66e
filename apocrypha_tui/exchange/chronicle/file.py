"""Writing a chronicle, without harm to any other file."""

from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.exchange.chronicle.contents import Chronicle
from apocrypha_tui.exchange.chronicle.page import MARK, chronicle_html
from apocrypha_tui.files import refusing, write_whole

_START = 512
"""Bytes within which a chronicle has its mark."""


class NotAChronicle(Refusal):
    def __init__(self, path: Path) -> None:
        self.path = path
        super().__init__(
            f"Nothing was written, as {path} is not a chronicle: choose another name, "
            "or add --force."
        )


def write_chronicle(chronicle: Chronicle, path: Path, *, force: bool = False) -> Path:
    """Returns the file, whose name ends in .html so that a phone knows how to open it."""
    with refusing("write", path):
        if path.is_dir():
            raise Refusal(f"{path} is a folder: name a file, such as {path / 'chronicle.html'}.")
        if path.suffix.lower() not in (".html", ".htm"):
            path = path.with_name(f"{path.name}.html")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file: choose another name.")
        if path.exists() and not force and not _is_chronicle(path):
            raise NotAChronicle(path)
    write_whole(path, chronicle_html(chronicle))
    return path


def _is_chronicle(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(_START)
