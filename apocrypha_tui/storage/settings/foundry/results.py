"""A sheet's `rollResults`, as outcomes."""

import re
from itertools import pairwise
from math import inf
from typing import NamedTuple

from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import identity
from apocrypha_tui.storage.settings.foundry.source import Source
from apocrypha_tui.storage.typed_toml.reader import TypedToml

_USUAL: list[Json] = [
    {"id": "success", "name": "Success", "min": 10},
    {"id": "partial", "name": "Partial success", "min": 7},
    {"id": "failure", "name": "Miss"},
]
_RANGE = r"(-?\d{1,3})(?:(\+)|(-)|-(-?\d{1,3}))?"


class _Result(NamedTuple):
    low: float
    high: float
    id: str
    name: str
    source: Source


def outcomes_of(sheet: Source, toml: TypedToml) -> list[Json]:
    """The best first. A range that cannot be read is blamed, since any guess would change rolls."""
    listed = sheet.table("rollresults")
    read = (_result(key, each, toml) for key, each in listed.tables()) if listed else ()
    results = sorted(filter(None, read), key=lambda each: each[:2], reverse=True)
    if listed:
        listed.close()
    if not results:
        sheet.remark("there are none, so a roll has the usual 10+, 7-9 and 6-", "rollResults")
        return _USUAL
    _check_ranges(results, toml)
    misses = [each.low for each in results if re.search("fail|miss", each.id)]
    outcomes: list[Json] = []
    for each in results:
        is_twin = sum(identity(other.name) == identity(each.name) for other in results) > 1
        outcomes.append(
            {"id": each.id, "name": f"{each.name} ({each.id})" if is_twin else each.name}
        )
        if each is not results[-1]:
            outcomes[-1]["min"] = int(max(each.low, -999))
            if misses and each.low <= max(misses):
                outcomes[-1]["success"] = False
    return outcomes


def _result(key: str, source: Source, toml: TypedToml) -> _Result | None:
    if source.take("range", bool) is False:
        return None
    number = source.take("range", int)
    typed = source.text("range") if number is None else str(number)
    if not (found := re.fullmatch(_RANGE, "".join(plain_number(typed).split()))):
        if typed.casefold() != "false":
            toml.blame(source.at("range"), 'this should be such as "6-", "7-9" or "10+", or false')
        return None
    first, more, less, last = found.groups()
    low, high = sorted((int(first), int(last or first)))
    result = _Result(-inf if less else low, inf if more else high, key, source.label(), source)
    source.close()
    return result


def _check_ranges(results: list[_Result], toml: TypedToml) -> None:
    if results[0].high < inf:
        results[0].source.remark(
            "its upper end, since any higher total counts as this too", "range"
        )
    if results[-1].low > -inf:
        results[-1].source.remark(
            "its lower end, since any lower total counts as this too", "range"
        )
    for above, below in pairwise(results):
        if above.low == below.low:
            toml.blame(below.source.at("range"), f"{above.id} begins at the same total. Change one")
        elif below.high != above.low - 1:
            cause = f"its upper end. It goes up to {above.low - 1}, and then {above.id} begins"
            below.source.remark(cause, "range")
