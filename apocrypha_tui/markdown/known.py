"""Finding the section of a card that is headed `Known`."""

import re
from collections.abc import Sequence

from apocrypha_tui.markdown.labels import is_public_heading, masked
from apocrypha_tui.markdown.names import is_about_secrets
from apocrypha_tui.markdown.withholding import Sifted, is_known_title

_ENDS = re.compile(
    r"(?i)[ >*+-]*+(?:[0-9]+[.)] +)?(?:#++(?![0-9])|<h[1-6]\b|<{7} )"
    r"|[ *_]*+(?:secrets?|spoilers?|hidden|private|[gd]m(?:['’]?s)?(?: (?:notes?|only|secrets?))?)"
    r"[ *_:]*+$"
)
_UNDERLINE = re.compile(r"[ >]*+(?:-+|=+) *$")


def known_lines(sifted: Sifted) -> range:
    """The lines under its heading. Of several such headings, the first of the highest rank counts.

    The range starts at 0 only if the card has no such section.
    """
    found = (
        (max(block.rank, 2), block.end)
        for block in sifted.blocks
        if block.kind == "heading"
        and not sifted.source[block.start].startswith("    ")
        and is_known_title("".join(line or "" for line in sifted.shown[block.start : block.end]))
    )
    start = min(found, default=(0, 0))[1]
    return range(start, start and _end(sifted.source, sifted.shown, start))


def is_under_secrets(sifted: Sifted, known: range, name: str) -> bool:
    """Whether the section is under a title such as `# Secrets of Vex`, which is not `name`.

    `sift` passes a note's own title, since an adventure may be "The Secret of Bone Hill".
    """
    above = (b for b in sifted.blocks if b.kind == "heading" and b.rank == 1)
    titles = [sifted.source[block.start] for block in above if block.start < known.start]
    title = masked(titles[-1]) if titles else ""
    is_its_name = re.findall(r"[^\W_]", title.casefold()) == re.findall(r"[^\W_]", name.casefold())
    return is_about_secrets(title) and not is_its_name and not is_public_heading(title)


def _end(source: Sequence[str], shown: Sequence[str | None], start: int) -> int:
    """At the next thing that looks like a heading, of any rank, even in code or a comment."""
    paragraph = start
    for number in range(start, len(source)):
        line = source[number]
        if _ENDS.match(line) or _ENDS.match(shown[number] or ""):
            return number
        if not line.strip():
            paragraph = number + 1
        elif number > paragraph and _UNDERLINE.match(line):
            return paragraph
    return len(source)
