"""The random table in a list, or in lines such as `1-3 Fog`, which Markdown takes for prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.features.improvising.rules.random_tables.dice_table import (
    Cell,
    DiceTable,
    Row,
    usual_dice,
)
from apocrypha_tui.features.improvising.rules.random_tables.named_dice import NamedDice
from apocrypha_tui.features.improvising.rules.random_tables.numbers import (
    numbers_by_throw,
    read_numbers,
)
from apocrypha_tui.markdown.blocks import Block, Item

_RANGE = r"[-+]?[0-9]{1,4}(?:\s?(?:--?|to)\s?[-+]?[0-9]{1,4}|\+)?"
_NUMBERED = re.compile(
    rf"[*_]*(?:[(\[](?=[^)\]]+[)\]]))?"
    rf"(?P<numbers>{_RANGE}(?:(?:, ?|;)(?![0-9]{{3}}){_RANGE}){{0,20}})[*_]*"
    r"(?:(?P<mark>[:.)\]]+[*_]*|\s-)|(?! 0[0-9]{2}\b))\s+(?=\S)"
)
_NUMBERS_LAST = re.compile(r"(?P<words>.*\S)(?:\s[(\[]|:\s|\s-\s)(?P<numbers>[^():\[\]]+)[)\]]?")
_INNER_RANGE = re.compile(r"\s(?=[0-9]{1,4}[-–—][0-9]{1,4}[:.)]?\s)")
_COMMON_DICE = re.compile(r"[0-9]d(?:4|6|8|10|12|20)")


class Listed(NamedTuple):
    """An item of a list, or a line of a paragraph."""

    kind: Literal["bullet", "ordered", "line"]
    whole: Cell
    """Without the bullet or the number that Markdown knows."""
    number: str = ""
    words: str = ""
    """What follows the number."""
    marked: bool = False
    """Its number has a colon or the like after it, so it is no amount."""
    ticked: bool = False

    def follows(self, other: "Listed") -> bool:
        """Whether it carries on a table of lines, across a blank line."""
        if self.kind == other.kind or "bullet" in (self.kind, other.kind):
            return self.kind == other.kind == "line"
        return _is_next(other, self)


def _is_next(one: Listed, other: Listed) -> bool:
    before, after = read_numbers(one.number), read_numbers(other.number)
    return bool(before and after) and before[-1].stop == after[0].start


def _listed(kind: Literal["bullet", "line"], text: str, lines: range) -> Listed:
    if found := _NUMBERED.match(plain_numerals(text)):
        words = text[found.end() :]
        return Listed(kind, Cell(text, lines), found["numbers"], words, bool(found["mark"]))
    return Listed(kind, Cell(text, lines))


def lines_of(paragraph: Block) -> list[Listed]:
    """A line that begins in lower case is the rest of the one above."""
    lines: list[Listed] = []
    for number, text in enumerate(paragraph.text.split("\n"), paragraph.lines.start):
        text, first = text.strip().removesuffix("\\"), number
        if lines and lines[-1].number and text[:1].islower():
            above = lines.pop().whole
            text, first = f"{above.text} {text}", above.lines.start
        lines.append(_listed("line", text, range(first, number + 1)))
    return lines


def items_of(block: Block) -> Iterator[Listed]:
    items = [item for item in block.items if item.cells[0]]
    for item in _run_together(items[0]) if len(items) == 1 else items:
        if item.number is None:
            yield _listed("bullet", item.cells[0], item.lines)._replace(ticked=item.ticked)
            continue
        # Markdown takes a line such as `2-3. Rain` for the rest of the item above.
        text, *rest = _INNER_RANGE.split(item.cells[0]) if len(item.lines) > 1 else item.cells
        own = Listed("ordered", Cell(text, item.lines), str(item.number), text, True, item.ticked)
        lines = [_listed("line", each, item.lines) for each in rest]
        if lines and not _is_next(own, lines[0]):
            own, lines = (
                own._replace(whole=Cell(item.cells[0], item.lines), words=item.cells[0]),
                [],
            )
        yield from (own, *lines)


def _run_together(item: Item) -> list[Item]:
    """A list that was typed on one line, as at the prompt: `- Fog - Rain` or `1. Fog 2. Rain`."""
    between = r"\s[-*]\s" if item.number is None else r"\s[0-9]+[.)]\s"
    parts = enumerate(re.split(between, item.cells[0]))
    return [
        item._replace(cells=(text,), number=item.number and item.number + n) for n, text in parts
    ]


def table_of(listed: Sequence[Listed], dice: NamedDice) -> DiceTable:
    """An item that is ticked off has been used, and is left out unless it has a number."""
    rows = [
        Row((each.whole._replace(text=each.words),), numbers_by_throw(each.number, dice.all))
        if each.number
        else Row((each.whole,))
        for each in listed
    ]
    numbered = DiceTable("", rows, dice.all)
    if _has_numbers(listed, rows, dice.all if numbered.fits_its_dice else dice.own):
        return numbered
    if dice.own:
        numbered = DiceTable("", [_with_numbers_last(each.whole) for each in listed], dice.own)
        if numbered.fits_its_dice or _are_rising_ranges(numbered.rows):
            return numbered
    plain = [Row((each.whole,)) for each in listed if not each.ticked and each.kind != "line"]
    return DiceTable("", plain, dice.own if len(plain) == len(listed) else ())


def _with_numbers_last(item: Cell) -> Row:
    """As in `Dragon (6)`."""
    found = _NUMBERS_LAST.fullmatch(plain_numerals(item.text))
    if found and (numbers := read_numbers(found["numbers"])):
        return Row((item._replace(text=item.text[: found.end("words")]),), (numbers,))
    return Row((item,))


def _are_rising_ranges(rows: Sequence[Row]) -> bool:
    """Such numbers are meant for the dice even if they leave a gap, which is then refused."""
    spans = [row.numbers[0][0] for row in rows if row.numbers]
    rising = all(one.stop <= other.start for one, other in pairwise(spans))
    return len(spans) == len(rows) > 1 and rising and any(len(span) > 1 for span in spans)


def _has_numbers(listed: Sequence[Listed], rows: Sequence[Row], dice: Sequence[str]) -> bool:
    """Items such as "3 wolves" and "12 coins" begin with numbers too, but no dice are meant."""
    numbered = [each for each in listed if each.number]
    if 2 * len(numbered) <= len(listed) or (listed[0].kind == "line" and not listed[1:]):
        return False
    counts_up = all(_is_next(*pair) for pair in pairwise(listed))
    if all(each.kind == "ordered" for each in listed):
        if dice:
            return len({each.number for each in listed}) == len(listed)
        return counts_up and bool(_COMMON_DICE.fullmatch(usual_dice(rows)))
    if any(
        not each.number.isdecimal() and (each.marked or numbered == listed) for each in numbered
    ):
        return True
    meant = all(each.marked or each.kind == "line" for each in listed)
    return numbered == listed and (bool(dice) or (counts_up and meant and bool(usual_dice(rows))))
