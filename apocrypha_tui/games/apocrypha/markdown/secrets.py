"""Which of a file's prose the players may read. What cannot be placed stays with the GM."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from apocrypha_tui.engine.text import shorten
from apocrypha_tui.exchange.document import label
from apocrypha_tui.exchange.fault import Fault
from apocrypha_tui.exchange.outline import Line, outline, without_comments
from apocrypha_tui.exchange.parsed_import import ParsedImport, Passages
from apocrypha_tui.exchange.prose import escaped, kept, passages
from apocrypha_tui.games.apocrypha.markdown.phrases import UNMARKED, rated

Placed = Callable[[Line], bool]
"""Whether a heading is one that the players read in this kind of file."""

_SECRET = re.compile(
    r"(secrets?|spoilers?|[gd]m|(\w+ ){0,3}for the [gd]m"
    r"|[gd]m( s)? (notes?|secrets?|eyes)( \w+){0,6}|(\w+ ){0,6}[gd]m only)"
)
# A section's title is taken more widely, since a mistake this way is reported and loses nothing.
_SECRET_SECTION = re.compile(
    r"\b(secrets?|spoilers?|[gd]m|(game|dungeon) ?master|(do not|don t) (read|show|tell|share)"
    r"|not for (the )?players|behind the s(creen|cenes))\b"
    r"|^(hidden|private|prep|plans?)( (agenda|notes?|motives?|goals?|truths?))?$"
)
_TITLE_PARTS = re.compile(r"[:：(\[|–—]| - ")
_ASIDE = re.compile(
    r"(?i)[(\[]!?(?:[gd]m|secret|spoiler)s?(?: notes?| only)? ?[:\]]|\((?:[gd]m only|secret)\)"
    r"|%%|\|\|[^|]+\|\||<details"
)
_PUBLIC = re.compile(r"(?i)[(\[] ?public ?[)\]]")
_TITLES = {
    "premise": re.compile(r"(the )?(premise|pitch|introduction)"),
    "history": re.compile(
        r"(session|act|scene) (\d+|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten)\b.*"
        r"|(the )?(history|recap|retrospective|story so far|what (happened|changed))"
    ),
    "sheet": re.compile(
        r"notes|appearance|personality|goals?|backstory|background|description|concept"
        r"|inventory|equipment|gear|possessions|relationships|bonds"
    ),
}


def placed_in(kind: str) -> Placed:
    """`kind` is `premise`, `history` or `sheet`."""
    return lambda line: bool(
        _TITLES[kind].fullmatch(label(line.text)) or (kind == "sheet" and rated(line))
    )


def anywhere(_heading: Line) -> bool:
    return True


def starts_a_secret(line: Line) -> bool:
    """A title such as `GM Notes`, or a line that is labelled so or has an aside for the GM."""
    if line.kind == "code" or (line.kind == "heading" and rated(line)) or _is_published(line):
        return False
    if _ASIDE.search(line.text or " ".join(line.cells)):
        return True
    if line.italic and not line.bold:
        return bool(_SECRET.fullmatch(label(line.text.partition(":")[0])))
    if line.kind == "heading" or (line.bold and line.bold == line.text):
        wide = line.kind == "heading" and line.level > 1
        matches = _SECRET_SECTION.search if wide else _SECRET.fullmatch
        return any(matches(label(part)) for part in _TITLE_PARTS.split(line.text))
    before, colon, _ = line.text.partition(":")
    return bool((colon or line.bold) and len(before) < 100 and _SECRET.fullmatch(label(before)))


def _is_published(line: Line) -> bool:
    return line.kind == "heading" and bool(_PUBLIC.search(line.text))


def secret_tops(lines: Sequence[Line], placed: Placed) -> Iterator[Line | None]:
    """For each line, the one that begins the secret that it is part of."""
    top: Line | None = None
    published: Line | None = None
    closer = ""
    for line in lines:
        if published and not _under(line, published):
            published = None
        if not closer and not (top and _under(line, top)):
            published = published or (line if _is_published(line) else None)
            unplaced = line.kind == "heading" and not published and not placed(line)
            top = line if unplaced or starts_a_secret(line) else None
        closer = _closer(line, closer)
        yield top


def _closer(line: Line, awaited: str) -> str:
    """What would end the Obsidian comment or the folded block that is open after this line."""
    for mark in re.findall("%%|</?details", line.source if line.kind != "code" else ""):
        if mark == awaited:
            awaited = ""
        elif not awaited and mark != "</details":
            awaited = mark.replace("<", "</")
    return awaited


def without_secrets(
    lines: Sequence[Line], parsed: ParsedImport, placed: Placed = anywhere, about: str = ""
) -> list[Line]:
    """The other lines. The secret ones join the notes on the world, which only the GM sees."""
    public: list[Line] = []
    secret: list[Line] = []
    tops: list[Line] = []
    for line, top in zip(lines, secret_tops(lines, placed), strict=True):
        (secret if top else public).append(line)
        if top is line:
            tops.append(line)
    for top in tops[:50]:
        headed = top.kind == "heading"
        title = shorten(top.text if headed else top.text.partition(":")[0])
        remedy = ". To publish it, add (public) to its title" if headed else ""
        parsed.remark(top.number, f'"{title}" is kept with the world, out of sight{remedy}')
    if tops[50:]:
        parsed.note(f"and {len(tops) - 50:,} more. To publish them, see the manual")
    if secret and about:
        secret.insert(0, Line(secret[0].number, escaped(about), "heading", level=1))
    if secret:
        parsed.prose.append(Passages("world", [*passages(secret)], whole=False, secret=True))
    return public


def lines_of(text: str) -> list[Line]:
    """Stored prose, which need not be sound Markdown."""
    try:
        return outline(without_comments(text))
    except Fault:
        return []


def for_players(texts: Sequence[str]) -> Iterator[str]:
    """Stored passages, without what is marked for the GM: format 1 took in some of that."""
    each = [*map(lines_of, texts)]
    tops = secret_tops([line for lines in each for line in lines], anywhere)
    for text, lines in zip(texts, each, strict=True):
        pairs = zip(lines, islice(tops, len(lines)), strict=True)
        public = [line for line, top in pairs if top is None]
        if public or not lines:
            yield text if public == lines else kept(public)


def _under(line: Line, top: Line) -> bool:
    """A title's secret runs to the next title of its rank. A labelled line's is its paragraph."""
    if top.kind == "heading":
        return line.kind != "heading" or line.level > top.level
    if top.source.lstrip().startswith(">"):
        return line.source.lstrip().startswith(">") or line.wraps
    titled = top.bold == top.text or not top.text.partition(":")[2].strip()
    if titled and not _ASIDE.search(top.text or " ".join(top.cells)):
        return line.kind != "heading" or line.level > UNMARKED
    return line.kind != "heading" and ((line.wraps and not line.bold) or line.level > top.level)
