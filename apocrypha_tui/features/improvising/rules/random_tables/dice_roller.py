"""What Obsidian's Dice Roller plugin has between backticks: `dice: 2d6`, `dice: [[Loot#^gems]]`."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import shorten
from apocrypha_tui.features.rolls.rules.dice import DiceRequest, SumOrCount
from apocrypha_tui.markdown.links import links_in

_PREFIX = re.compile(r"(?i)\s*dice(?:[-+]|-mod)?\s*:\s*")
# These say how Obsidian shows a result.
_FLAG = re.compile(
    r"(?i)\s*\\?\|\s*(?:(?:no)?(?:dice|form|render|paren|round)|avg|none|signed|text\([^()]*\))"
    r"\s*(?=\\?\||$)"
)
_LOOKUP = re.compile(r"(?i)lookup\s*=(.*)")


class TableCall(NamedTuple):
    """A draw from a table, as in `1d4[[Beasts#^land]]|Name`."""

    times: str
    """A number or dice."""
    target: str
    """The card. It is empty for the one in which this is written."""
    block_id: str
    heading: str
    column: str
    dice: str
    """What to throw in place of the table's own."""


def formula_in(code: str) -> str | None:
    """What follows `dice:`, without its flags. It is None if this is other code."""
    prefix = _PREFIX.match(code)
    return _FLAG.sub("", code[prefix.end() :]).strip() if prefix else None


def read_formula(formula: str) -> DiceRequest:
    """In a card, `5d6>=5` counts the dice, as the plugin does."""
    if re.search(r"#\w|dv\(", formula):
        raise Refusal(f'"{shorten(formula)}" draws from a search: link to one table instead.')
    try:
        request = DiceRequest.read(re.sub(r"(?i)(?<=[0-9%f])(?=[<>=])", " count ", formula))
    except SumOrCount as either:
        request = DiceRequest.read(either.as_count)
    if request.threshold is not None or any(group.label for group in request.groups):
        # Such as a Dataview field, which would count for nothing.
        raise Refusal(f'"{shorten(formula)}" has more than dice and numbers in it.')
    return request


def table_call(formula: str) -> TableCall | None:
    link = next(links_in(formula), None)
    if link is None:
        return None
    times, _, after = formula.partition(link.source)
    target, _, block_id = (
        link.target + (link.part if link.wiki else unquote(link.part))
    ).partition("^")
    target, _, heading = target.partition("#")
    options = [*filter(None, (each.strip(" \\") for each in after.split("|")))]
    lookups = [found[1].strip() for each in options if (found := _LOOKUP.fullmatch(each))]
    return TableCall(
        re.sub(r"(?i)(?<=[0-9])d$", "", times.strip()) or "1",
        target.strip(),
        block_id.strip(),
        heading.rpartition("#")[2].strip(),
        next((each for each in options if not _LOOKUP.fullmatch(each)), ""),
        lookups[0] if lookups else "",
    )
