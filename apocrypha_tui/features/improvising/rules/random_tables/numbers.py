"""The numbers of a table's rows: `1-3`, `-4 to -1`, `6+`."""

import re
from collections.abc import Sequence

from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.features.improvising.rules.random_tables.dice_table import ENDLESS, Numbers
from apocrypha_tui.markdown.blocks import plain

_N = "([-+]?[0-9]{1,6})"
_SPAN = re.compile(rf"(?i){_N}(?:\s*(?:-|~|\.\.\.?|…|to)\s*{_N}%?)?")
_UP_TO = re.compile(rf"(?i)(?:≤|<=|up to|(?P<open><))\s*{_N}|{_N}\s*(?:-|or (?:less|lower|under))")
_FROM = re.compile(rf"(?i)(?:≥|>=|(?P<open>>))\s*{_N}|{_N}\s*(?:\+|or (?:more|higher|over))")


def _end(typed: str) -> int:
    """The zeros of `00` and `000` are a die's highest face."""
    return 10 ** len(typed) if typed in ("00", "000") else int(typed)


def _span(typed: str) -> range | None:
    if found := _SPAN.fullmatch(typed):
        if found[2] is None:
            return range(_end(found[1]), _end(found[1]) + 1)
        first, last = int(found[1]), _end(found[2])
        if first > 0 and found[2] == "0":
            last = 10
        elif first >= 0 and found[2].startswith("-") and "--" in typed:
            last = -last  # Two hyphens were a dash.
        return range(min(first, last), max(first, last) + 1)
    if found := _UP_TO.fullmatch(typed):
        return range(-ENDLESS, _end(found[2] or found[3]) + (not found["open"]))
    if found := _FROM.fullmatch(typed):
        return range(_end(found[2] or found[3]) + bool(found["open"]), ENDLESS + 1)
    return None


def read_numbers(cell: str) -> Numbers:
    """Nothing, unless the whole cell is numbers."""
    parts = re.split(r"[,;&]|\bor(?= [-+0-9])", plain_number(plain(cell)).rstrip(".:"))
    spans = [_span(part.strip()) for part in parts]
    return () if None in spans else tuple(filter(None, spans))


def numbers_by_throw(cell: str, dice: Sequence[str]) -> tuple[Numbers, ...]:
    """Under dice such as `d6;d6`, a `;` parts the numbers of one throw from the next's."""
    each = tuple(map(read_numbers, cell.split(";") if dice and ";" in dice[0] else [cell]))
    return each if all(each) else ()
