"""A note as the passages that a GM can give to players, and those that are withheld."""

import re
import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from apocrypha_tui.markdown.for_players import for_players, readable, tidied
from apocrypha_tui.markdown.known import is_under_secrets, known_lines
from apocrypha_tui.markdown.references import definitions, inlined
from apocrypha_tui.markdown.withholding import UNDER_A_TITLE, Cut, Sifted, sift

_BETWEEN_QUOTES = re.compile(r"(?m)^(( *>).*)\n\n(?= *>(?! *\[!))")
_TAGS = re.compile(r"(?:^| )#[^\W\d][\w/-]*", re.MULTILINE)


class Passage(NamedTuple):
    """A heading, paragraph, list, table, quote, callout, fence or comment."""

    text: str
    """The Markdown that players would get if the GM chose it. Links are as written, but
    a reference, `[words][id]`, has become an ordinary link."""
    withheld: str = ""
    """The reason, such as "a folded callout". It is empty if the passage passes."""
    left_out: tuple[str, ...] = ()
    """What was cut from inside a passage that passes."""
    known: bool = False
    """It is in the card's Known section, below the heading."""
    heading: bool = False


def passages(markdown: str, name: str = "") -> list[Passage]:
    """All of a note that has no front matter, in order. Horizontal rules are not passages."""
    return [*_passages(markdown, name)]


def public_part(markdown: str) -> str:
    """The passages that pass."""
    return "\n\n".join(each.text for each in _passages(markdown) if not each.withheld)


def known_part(markdown: str, name: str = "") -> str:
    """The passages of the Known section that pass, without its heading. `name` is the card's."""
    return _known_part(markdown, name) if re.search("(?i)known", markdown) else ""


def end_of_known(markdown: str) -> int | None:
    """The number, from 0, of the line after the Known section. None if there is no such section."""
    return known_lines(sift(markdown)).stop or None


class Divided(NamedTuple):
    public: tuple[str, ...]
    secret: str
    """Each line that lost anything, whole."""


@lru_cache(maxsize=256)
def divided(*texts: str) -> Divided:
    """Prose that players read as it is written, such as a sheet's notes, less what is withheld.

    The texts are read as one, so a secret may run on into the next. An emptied one is left out.
    """
    # Earlier imports stored the paragraphs of a callout as separate quotes.
    whole = _BETWEEN_QUOTES.sub(r"\1\n\2\n", "\n\n".join(texts))
    if not whole or not (sifted := sift(whole)).cuts:
        return Divided(texts, "")
    public, start = [], 0
    for text in texts:
        end = start + text.count("\n") + 1
        shown = sifted.shown[start:end]
        left = tidied("\n".join(line for line in shown if line is not None))
        public.append(text if shown == sifted.source[start:end] else left)
        start = end + 1
    pairs = zip(sifted.source, sifted.shown, strict=True)
    secret = (line if line != shown else "" for line, shown in pairs)
    return Divided(tuple(filter(None, public)), tidied("\n".join(secret)))


@lru_cache(maxsize=2048)
def _known_part(markdown: str, name: str) -> str:
    return "\n\n".join(p.text for p in _passages(markdown, name, only_known=True) if not p.withheld)


def _passages(markdown: str, name: str = "", *, only_known: bool = False) -> Iterator[Passage]:
    sifted = sift(markdown)
    known = known_lines(sifted)
    kinds = {block.start: block.kind for block in sifted.blocks}
    first_lines = [cut.lines.start for cut in sifted.cuts]
    reasons, addresses = _reasons(sifted), definitions("\n".join(sifted.source))
    secret = known if is_under_secrets(sifted, known, name) else range(0)
    for start, end in pairwise(_borders(sifted, known)):
        is_gap = end == start + 1 and not sifted.source[start]
        if is_gap or kinds.get(start) == "hr" or (only_known and start not in known):
            continue
        cuts = sifted.cuts[bisect_left(first_lines, start) : bisect_left(first_lines, end)]
        if passage := _passage(sifted, range(start, end), cuts, reasons[start], addresses):
            passage = _without_tags(passage) if name else passage
            if not (passage.text or passage.left_out):
                continue
            if start in secret and not passage.withheld:
                passage = passage._replace(withheld=UNDER_A_TITLE)
            yield passage._replace(known=start in known, heading=kinds.get(start) == "heading")


def _without_tags(passage: Passage) -> Passage:
    """A card's `#tags` are the GM's filing, and may say `#traitor`."""
    if "#" not in passage.text or not _TAGS.search(passage.text):
        return passage
    lines = ((line, _TAGS.sub("", line)) for line in passage.text.split("\n"))
    text = tidied("\n".join(left for line, left in lines if left == line or tidied(left)))
    # With no words left, what was cut from it is all that it holds.
    return passage._replace(text=text, withheld=passage.withheld or ("" if text else "tags"))


def _reasons(sifted: Sifted) -> list[str]:
    """For each line, why the first cut that touches it was made."""
    reasons, done = [""] * len(sifted.source), 0
    for lines, reason, _ in sifted.cuts:
        for line in range(max(lines.start, done), lines.stop):
            reasons[line] = reason
        done = max(done, lines.stop)
    return reasons


def _borders(sifted: Sifted, known: range) -> list[int]:
    """The lines between passages. A comment or a fence between two blocks is a passage too."""
    edges = [line for block in sifted.blocks for line in (block.start, block.end)]
    between = (c.lines.start for c in sifted.cuts if not bisect_right(edges, c.lines.start) % 2)
    return sorted({0, *edges, *between, known.stop, len(sifted.source)})


def _passage(
    sifted: Sifted, lines: range, cuts: list[Cut], reason: str, addresses: Mapping[str, str]
) -> Passage | None:
    shown = (line for line in sifted.shown[lines.start : lines.stop] if line is not None)
    text, pictures = for_players(inlined(textwrap.dedent("\n".join(shown)), addresses))
    if text:
        pieces = (readable(cut.source) for cut in cuts)
        return Passage(text, left_out=(*filter(None, pieces), *pictures))
    source = "\n".join(sifted.source[lines.start : lines.stop])
    if words := readable(source):
        return Passage(words, reason or next((cut.reason for cut in cuts), "not plain prose"))
    pictures = for_players(source)[1]
    return Passage("", "a picture or an embed", pictures) if pictures else None
