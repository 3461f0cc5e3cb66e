"""The pictures that a note names, and whether each is in a part that is withheld."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple
from urllib.parse import unquote

from apocrypha_tui.markdown.known import is_under_secrets, known_lines
from apocrypha_tui.markdown.labels import is_secret_label
from apocrypha_tui.markdown.links import Link, links_in
from apocrypha_tui.markdown.references import definitions, inlined
from apocrypha_tui.markdown.secrets import Passage, passages
from apocrypha_tui.markdown.withholding import UNDER_A_TITLE, sift

PICTURE_SUFFIX = re.compile(r"(?i)\.(png|jpe?g|jfif|gif|webp|bmp|tiff?|avif|heic|svg)$")
"""It includes kinds that cannot be shown, so that the GM is told why."""
_REMOTE = re.compile(r"(?i)[a-z][a-z0-9+.-]+:|//")
_HTML_PICTURE = re.compile(
    r"""(?i)<img\b[^<>]{0,2000}?\bsrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)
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


def pictures_in(markdown: str, name: str = "") -> tuple[WrittenPicture, ...]:
    """Embeds, Markdown images and `<img>` tags, in order. `name` is the card's."""
    if "![" not in markdown and "<img" not in markdown.lower():
        return ()
    return _pictures_in(markdown, name)


@lru_cache(maxsize=64)
def _pictures_in(markdown: str, name: str) -> tuple[WrittenPicture, ...]:
    sifted = sift(markdown)
    known, addresses = known_lines(sifted), definitions("\n".join(sifted.source))
    secret = known if is_under_secrets(sifted, known, name) else range(0)
    found: list[WrittenPicture] = []
    for number, (line, shown) in enumerate(zip(sifted.source, sifted.shown, strict=True)):
        if not (written := [*_on_line(line, addresses)]):
            continue
        passing = Counter(file for file, _ in _on_line(shown or "", addresses))
        cuts = (cut.reason for cut in sifted.cuts if number in cut.lines)
        reason = next(cuts, "marked for the GM")
        for file, description in written:
            passing[file] -= 1
            if passing[file] < 0 or number in secret:
                withheld = UNDER_A_TITLE if number in secret else reason
            elif description and is_secret_label(description):
                withheld = "described as secret"
            else:
                withheld = "" if number in known else _by_its_name(file)
            found.append(WrittenPicture(file, number in known, withheld))
    return tuple(found)


def passages_less_pictures(markdown: str, name: str = "") -> list[Passage]:
    """For a reveal, which has its own account of pictures: none counts as `left_out`."""

    def is_a_picture(piece: str) -> bool:
        return piece.lower().startswith(("![", "<img")) and bool(pictures_in(piece))

    every = passages(markdown, name)
    less = (p._replace(left_out=tuple(filterfalse(is_a_picture, p.left_out))) for p in every)
    return [each for each in less if each.text or each.left_out]


def pictures_in_fields(fields: Mapping[str, object]) -> list[WrittenPicture]:
    """From front matter. Only one under a usual key, such as `image` or `portrait`, passes."""
    found = []
    for key, value in fields.items():
        for text in _texts(value):
            files = [*map(_file_of, links_in(text))] or [text.partition("|")[0].strip()]
            for file in filter(PICTURE_SUFFIX.search, files):
                usual = _USUAL_FIELD.fullmatch(key)
                withheld = _by_its_name(file) if usual else f'in the field "{key}"'
                found.append(WrittenPicture(file, withheld=withheld))
    return found


def _texts(value: object, depth: int = 3) -> Iterator[str]:
    """YAML reads an unquoted `[[map.png]]` as a list in a list."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth:
        yield from (text for each in value[:100] for text in _texts(each, depth - 1))


def _by_its_name(file: str) -> str:
    """Adventures come with two maps, such as `crypt-gm.png` and `crypt-players.png`."""
    return "named for the GM" if _FOR_THE_GM.search(file) and not is_remote(file) else ""


def _on_line(line: str, addresses: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each picture's file, and its description."""
    if "![" in line:
        links = links_in(inlined(line, addresses))
        yield from ((file, link.shown) for link in links if (file := picture_of(link)))
    for quoted in _HTML_PICTURE.findall(line):
        yield unquote("".join(quoted)).strip(), ""
