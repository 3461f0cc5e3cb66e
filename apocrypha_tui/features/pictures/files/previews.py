"""Small versions of pictures, for terminals. Nothing is read until one is drawn."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.pictures.files.copies import PUBLISHED, read_copy
from apocrypha_tui.features.pictures.state import Picture
from apocrypha_tui.files import Stamp, stamp
from apocrypha_tui.ui.pictures import PictureView

if TYPE_CHECKING:
    from PIL.Image import Image

_LONGEST_SIDE = 320


@lru_cache(maxsize=32)
def _small(path: Path, called: str, _: Stamp | None) -> "Image":
    from apocrypha_tui.features.pictures.files.converting import pixels_of

    return pixels_of(path, called, _LONGEST_SIDE)


def file_preview(key: Hashable, find: Callable[[], tuple[Path, str]], label: str) -> PictureView:
    """For the GM. `find` gives the file, and what to call it if it cannot be shown."""

    def load() -> "Image":
        path, called = find()
        return _small(path, called, stamp(path))

    return PictureView(key, load, label)


def copy_preview(campaign: Path, picture: Picture, label: str = "") -> PictureView:
    """Of a published picture. Its refusal names no file, so players may read it."""

    def find() -> tuple[Path, str]:
        if read_copy(campaign, picture.id) is None:
            raise Refusal("This picture is missing from the campaign's folder.")
        return campaign / PUBLISHED / picture.id, "This picture"

    return file_preview(picture.id, find, label)
