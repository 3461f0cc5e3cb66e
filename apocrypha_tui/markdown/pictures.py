"""The pictures that a note names, and whether each is in a part that is withheld."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import filterfalse
from urllib.parse import unquote

from apocrypha_tui.markdown.known import is_under_secrets, known_lines
from apocrypha_tui.markdown.labels import is_secret_label
from apocrypha_tui.markdown.links import links_in
from apocrypha_tui.markdown.picture_links import WrittenPicture, picture_of, withheld_by_name
from apocrypha_tui.markdown.references import definitions, inlined
from apocrypha_tui.markdown.secrets import Passage, passages
from apocrypha_tui.markdown.withholding import UNDER_A_TITLE, sift

_HTML_PICTURE = re.compile(
    r"""(?i)<img\b[^<>]{0,2000}?\bsrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"""
)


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
                withheld = "" if number in known else withheld_by_name(file)
            found.append(WrittenPicture(file, number in known, withheld))
    return tuple(found)


def passages_less_pictures(markdown: str, name: str = "") -> list[Passage]:
    """For a reveal, which has its own account of pictures: none counts as `left_out`."""

    def is_a_picture(piece: str) -> bool:
        return piece.lower().startswith(("![", "<img")) and bool(pictures_in(piece))

    every = passages(markdown, name)
    less = (p._replace(left_out=tuple(filterfalse(is_a_picture, p.left_out))) for p in every)
    return [each for each in less if each.text or each.left_out]


def _on_line(line: str, addresses: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each picture's file, and its description."""
    if "![" in line:
        links = links_in(inlined(line, addresses))
        yield from ((file, link.shown) for link in links if (file := picture_of(link)))
    for quoted in _HTML_PICTURE.findall(line):
        yield unquote("".join(quoted)).strip(), ""
