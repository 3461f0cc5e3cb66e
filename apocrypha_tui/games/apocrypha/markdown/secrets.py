"""Which of an imported file's prose the players may read. The rest is kept for the GM."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from apocrypha_tui.core.text import shorten
from apocrypha_tui.exchange.document import Document, label
from apocrypha_tui.exchange.parsed_import import ParsedImport, Passages
from apocrypha_tui.exchange.prose import escaped, passages
from apocrypha_tui.games.apocrypha.markdown.phrases import rated
from apocrypha_tui.markdown.labels import is_public_heading
from apocrypha_tui.markdown.outline import Line, Numbered, outline
from apocrypha_tui.markdown.withholding import sift

LineTest = Callable[[Line], bool]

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
_MOST_REPORTED = 50


def placed_in(kind: str) -> LineTest:
    """Whether a heading is one that players read in a `premise`, a `history` or a `sheet`."""
    return lambda line: bool(
        _TITLES[kind].fullmatch(label(line.text)) or (kind == "sheet" and rated(line))
    )


def anywhere(_heading: Line) -> bool:
    return True


def unplaced(lines: Sequence[Line], placed: LineTest) -> Iterator[Line]:
    """The lines of each section that is neither `placed` nor marked as public."""
    top, is_public = None, True
    for line in lines:
        if line.kind == "heading" and not (top and line.level > top.level):
            is_public = is_public_heading(line.text) or placed(line)
            top = line if is_public_heading(line.text) or not is_public else None
        if not is_public:
            yield line


def without_secrets(
    document: Document,
    lines: Sequence[Line],
    parsed: ParsedImport,
    *,
    placed: LineTest = anywhere,
    is_field: LineTest = lambda _: False,
    about: str = "",
) -> list[Line]:
    """What players may read of these lines of the document. The rest is kept for the GM."""
    public, touched = sifted(document, lines, is_field)
    left_out = {line.number for line in unplaced(public, placed)}
    _keep_for_the_gm(lines, touched | left_out, parsed, about)
    return [line for line in public if line.number not in left_out]


def without_unplaced(
    lines: Sequence[Line], parsed: ParsedImport, placed: LineTest, about: str
) -> list[Line]:
    left_out = {line.number for line in unplaced(lines, placed)}
    _keep_for_the_gm(lines, left_out, parsed, about)
    return [line for line in lines if line.number not in left_out]


def sifted(
    document: Document, lines: Sequence[Line], is_field: LineTest
) -> tuple[list[Line], set[int]]:
    """What passes of these lines, and the numbers of those that lost anything."""
    by_number = {line.number: line for line in lines}
    starts = [line.number for line in document.lines]
    typed: Numbered = []
    owners: list[Line] = []
    for number, text in document.body if lines else ():
        # A blank line, an underline or a line in a fence belongs to the `Line` before it.
        if owner := by_number.get(starts[max(bisect_right(starts, number) - 1, 0)]):
            typed.append((number, text))
            owners.append(owner)
    # An export fences a text that must come back as it is. That is sifted whenever it is shown.
    given = [
        "text" if owner.is_verbatim and text.strip() else text
        for (_, text), owner in zip(typed, owners, strict=True)
    ]
    fields = {
        n for n, owner in enumerate(owners) if typed[n][0] == owner.number and is_field(owner)
    }
    result = sift("\n".join(given), fields)
    if not result.cuts:
        return [*lines], set()
    public: Numbered = []
    touched: set[int] = set()
    for (number, text), owner, was, shown in zip(
        typed, owners, result.source, result.shown, strict=True
    ):
        if shown != was and text.strip(" >"):
            touched.add(owner.number)
        if shown is not None:
            public.append((number, text if shown == was else shown))
    return outline(public), touched


def _keep_for_the_gm(
    lines: Sequence[Line], numbers: set[int], parsed: ParsedImport, about: str
) -> None:
    """These lines join the notes on the world, which only the GM sees, and the report says so."""
    secret = [line for line in lines if line.number in numbers]
    tops: list[Line] = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_first = before is None or before.number not in numbers
        if line.number in numbers and (is_first or _starts_a_section(line, tops[-1])):
            tops.append(line)
    for top in tops[:_MOST_REPORTED]:
        headed = top.kind == "heading"
        title = shorten(top.text if headed else " ".join(top.source.split()))
        remedy = ". To publish it, add (public) to its title" if headed else ""
        parsed.remark(top.number, f'"{title}" is kept with the world, out of sight{remedy}')
    if more := len(tops[_MOST_REPORTED:]):
        parsed.note(f"and {more:,} more. To publish them, see the manual")
    if secret and about:
        secret.insert(0, Line(secret[0].number, escaped(about), "heading", level=1))
    if secret:
        parsed.prose.append(Passages("world", [*passages(secret)], whole=False, secret=True))


def _starts_a_section(line: Line, top: Line) -> bool:
    return line.kind == "heading" and (top.kind != "heading" or line.level <= top.level)
