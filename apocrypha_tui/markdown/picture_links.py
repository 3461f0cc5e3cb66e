"""How a note names a picture. It is quick to load: `pictures.py` weighs what is withheld."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from apocrypha_tui.markdown.links import Link, links_in

PICTURE_SUFFIX = re.compile(r"(?i)\.(png|jpe?g|jfif|gif|webp|bmp|tiff?|avif|heic|svg)$")
"""It includes kinds that cannot be shown, so that the GM is told why."""
_REMOTE = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
_USUAL_FIELD = re.compile(
    r"(?:(?:cover|featured|header|profile)[ _-]?)?"
    r"(?:images?|img|pictures?|pic|portrait|photo|art|cover|banner|avatar|token|thumbnail|map)"
)
_FOR_THE_GM = re.compile(r"(?i)(?<![a-z])[gd]m(?![a-z])")


class WrittenPicture(NamedTuple):
    file: str
    """Its name, path or address."""
    known: bool = False
    """It is in the card's Known section."""
    withheld: str = ""
    """Why it counts as secret, if it does."""

    @property
    def is_remote(self) -> bool:
        return is_remote(self.file)


def is_remote(address: str) -> bool:
    return bool(_REMOTE.match(address))


def _file_of(link: Link) -> str:
    return (link.address if link.wiki else unquote(link.address)).partition("#")[0].strip()


def picture_of(link: Link) -> str:
    """The file or address of the picture that a link embeds. Empty if it embeds none."""
    file = _file_of(link)
    is_picture = PICTURE_SUFFIX.search(file) or (is_remote(file) and not link.wiki)
    return file if link.embed and is_picture else ""


def pictures_in_fields(fields: Mapping[str, object]) -> list[WrittenPicture]:
    """From front matter. Only one under a usual key, such as `image` or `portrait`, passes."""
    found = []
    for key, value in fields.items():
        for text in _texts(value):
            files = [*map(_file_of, links_in(text))] or [text.partition("|")[0].strip()]
            for file in filter(PICTURE_SUFFIX.search, files):
                usual = _USUAL_FIELD.fullmatch(key)
                withheld = withheld_by_name(file) if usual else f'in the field "{key}"'
                found.append(WrittenPicture(file, withheld=withheld))
    return found


def _texts(value: object, depth: int = 3) -> Iterator[str]:
    """YAML reads an unquoted `[[map.png]]` as a list in a list."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth:
        yield from (text for each in value[:100] for text in _texts(each, depth - 1))


def withheld_by_name(file: str) -> str:
    """Adventures come with two maps, such as `crypt-gm.png` and `crypt-players.png`."""
    return "named for the GM" if _FOR_THE_GM.search(file) and not is_remote(file) else ""
