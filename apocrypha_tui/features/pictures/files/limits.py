"""What may be published as a picture, as far as that shows without decoding it."""

import re
from pathlib import Path
from stat import S_ISREG

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.files import MB, refusing

FILE_LIMIT = 50 * MB
PIXEL_LIMIT = 100_000_000
COPY_LIMIT = 400_000
"""Bytes, for one published copy."""
KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF")
"""As Pillow names them. Its other readers are never tried, since some run programs, and TIFF's
prints its errors over the screen."""
_SIGNATURE = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|BM|....ftyp")


def not_a_picture(called: str) -> Refusal:
    return Refusal(f"{called} is not a picture that can be shown: save it as PNG, JPEG or WebP.")


def require_picture(path: Path, called: str) -> None:
    """It reads only the file's first bytes, so a menu can ask."""
    with refusing("read", path):
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise not_a_picture(called)
        if status.st_size > FILE_LIMIT:
            raise Refusal(
                f"{called} is over the limit of {FILE_LIMIT // MB} MB for a picture: "
                "make it smaller."
            )
        with path.open("rb") as file:
            if not _SIGNATURE.match(file.read(12)):
                raise not_a_picture(called)
