"""What a GM has marked as their own, in a file whose prose the players may read."""

import re
from collections.abc import Sequence

from apocrypha_tui.engine.text import shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.outline import Line
from apocrypha_tui.exchange.parsed_import import ParsedImport, Passages
from apocrypha_tui.exchange.prose import escaped, passages
from apocrypha_tui.games.apocrypha.markdown.phrases import UNMARKED, rated

_SECRET = re.compile(
    r"(secrets?|spoilers?|(\w+ ){0,3}for the [gd]m|[gd]m( s)? (notes?|secrets?|eyes)( \w+){0,6}"
    r"|(\w+ ){0,6}[gd]m only)"
)
# A section's title is taken more widely, since a mistake this way is reported and loses nothing.
_SECRET_SECTION = re.compile(
    r"\b(secrets?|spoilers?|[gd]m|(game|dungeon) ?master|(do not|don t) (read|show|tell|share)"
    r"|not for (the )?players)\b|^(hidden|private)( (agenda|notes?|motives?|goals?|truths?))?$"
)


def starts_a_secret(line: Line) -> bool:
    """A title such as `GM Notes`, or a line that is labelled so."""
    if line.kind not in ("heading", "text") or (line.kind == "heading" and rated(line)):
        return False
    if line.italic and not line.bold:
        return False
    before, colon, _ = line.text.partition(":")
    if line.kind == "heading" and line.level > 1 and _SECRET_SECTION.search(label(before)):
        return True
    titled = line.kind == "heading" or colon or line.bold
    return bool(titled and len(before) < 100 and _SECRET.fullmatch(label(before)))


def without_secrets(lines: Sequence[Line], parsed: ParsedImport, about: str = "") -> list[Line]:
    """The other lines. The secret ones join the notes on the world, which only the GM sees."""
    public: list[Line] = []
    secret: list[Line] = []
    top: Line | None = None
    for line in lines:
        if not (top and _under(line, top)):
            top = line if starts_a_secret(line) else None
            if top:
                title = shorten(line.text.partition(":")[0])
                parsed.remark(line.number, f'"{title}" is kept with the world, out of sight')
        (secret if top else public).append(line)
    if secret and about:
        secret.insert(0, Line(secret[0].number, escaped(about), "heading", level=1))
    parsed.prose.append(Passages("world", [*passages(secret)], whole=False))
    return public


def _under(line: Line, top: Line) -> bool:
    """A title's secret runs to the next title of its rank. A labelled line's is its paragraph."""
    if top.kind != "heading" and top.text.partition(":")[2].strip():
        return line.kind != "heading" and ((line.wraps and not line.bold) or line.level > top.level)
    return line.kind != "heading" or line.level > (top.level if top.kind == "heading" else UNMARKED)
