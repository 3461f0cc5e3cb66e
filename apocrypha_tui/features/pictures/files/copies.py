"""The published copies in a campaign's folder. Each is named by its content, and never changes."""

import re
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.pictures.state import PICTURE_ID
from apocrypha_tui.files import read_bytes, write_whole

PUBLISHED = "published-pictures"


class Converted(NamedTuple):
    data: bytes
    suffix: str
    width: int
    height: int


def _id_of(data: bytes, suffix: str) -> str:
    return f"{blake2b(data, digest_size=16).hexdigest()}.{suffix}"


def keep_copy(campaign: Path, data: bytes, suffix: str) -> str:
    """Returns its id. A copy that is missing or damaged is written again."""
    picture = _id_of(data, suffix)
    if read_copy(campaign, picture) is None:
        write_whole(campaign / PUBLISHED / picture, data)
    return picture


def copy_all(campaign: Path, new_campaign: Path) -> None:
    """The copies that are whole."""
    for path in (campaign / PUBLISHED).glob("*"):
        if data := read_copy(campaign, path.name):
            write_whole(new_campaign / PUBLISHED / path.name, data)


def read_copy(campaign: Path, picture: str) -> bytes | None:
    """None if it is missing, or is not what was published: cut short by a sync tool, say."""
    if not re.fullmatch(PICTURE_ID, picture) or not (campaign / PUBLISHED / picture).is_file():
        return None
    try:
        data = read_bytes(campaign / PUBLISHED / picture)
    except Refusal:
        return None
    return data if _id_of(data, picture.rpartition(".")[2]) == picture else None
