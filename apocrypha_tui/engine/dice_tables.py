"""The lists and dice tables in a card, and drawing from one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from apocrypha_tui.engine.dice import DiceRequest
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import shorten
from apocrypha_tui.markdown.blocks import Block, Item, blocks, plain

_DICE = re.compile(r"(?i)(?<![\w%])[0-9]{0,2}[dw](?:[0-9]{1,4}|%)(?:\s?[-+]\s?[0-9]{1,3})?(?!\w)")
_N = "([0-9]{1,4})"
_SPAN = re.compile(rf"(?i){_N}(?:\s*(?:[-–—−]+|\.\.\.?|…|to)\s*{_N})?")
_UP_TO = re.compile(rf"(?i)(?:≤|<=|up to)\s*{_N}|{_N}\s*(?:-|or (?:less|lower|under))")
_FROM = re.compile(rf"(?i)(?:≥|>=)\s*{_N}|{_N}\s*(?:\+|or (?:more|higher|over))")
_NUMBERED = re.compile(
    rf"[*_]*({_N}(?:\s*[-–—]\s*{_N}|\+)?)[*_]*(?:[:.)]+[*_]*|\s[-–—])?\s+(?P<words>.+)"
)
_ENDLESS = 10**6


class Row(NamedTuple):
    words: str
    """Markdown."""
    totals: tuple[range, ...] = ()


class Draw(NamedTuple):
    dice: str
    total: int
    words: str


class DiceTable(NamedTuple):
    name: str
    """The heading above it."""
    rows: Sequence[Row]
    dice: str = ""
    """As the card gives them."""

    @property
    def numbered(self) -> bool:
        return any(row.totals for row in self.rows)

    def draw(self, die: Callable[[int], int], total: int | None = None) -> Draw:
        """`total` is that of real dice. Nothing is thrown at a table that has a gap."""
        if not self.numbered:
            dice, totals = f"d{len(self.rows)}", range(1, len(self.rows) + 1)
            total = _within(totals, dice, die(len(self.rows)) if total is None else total)
            return Draw(dice, total, self.rows[total - 1].words)
        dice = self.dice or self._usual_dice()
        possible, throw = _dice(dice)
        rows = self._by_total(dice, possible)
        total = _within(possible, dice, throw(die) if total is None else total)
        return Draw(dice, total, rows[total].words)

    def _usual_dice(self) -> str:
        spans = [span for row in self.rows for span in row.totals]
        ends = [n for span in spans for n in (span.start, span.stop - 1) if abs(n) < _ENDLESS]
        low, high = min(ends), max(ends)
        if any(span.start == -_ENDLESS or span.stop > _ENDLESS for span in spans):
            low = 0
        if (low, high) == (11, 66):
            return "d66"
        if low < 1 or high % low or high == low:
            raise Refusal('Say which dice that table takes, such as "2d6", in its first heading.')
        return f"{low}d{high // low}".removeprefix("1" if low == 1 else "")

    def _by_total(self, dice: str, possible: Sequence[int]) -> dict[int, Row]:
        wanted, rows = set(possible), dict[int, Row]()
        for row in self.rows:
            if not row.totals:
                raise Refusal(f'The row "{shorten(plain(row.words))}" has no number: give it one.')
            for span in row.totals:
                within = range(max(span.start, possible[0]), min(span.stop, possible[-1] + 1))
                if not within:
                    raise Refusal(f'{dice} never gives the row "{shorten(plain(row.words))}".')
                for total in wanted.intersection(within):
                    if rows.setdefault(total, row) is not row:
                        raise Refusal(f"Two rows of that table are for {total}: mend one.")
        if gaps := wanted - rows.keys():
            raise Refusal(f"No row of that table is for {min(gaps)}, which {dice} can give.")
        return rows


def _within(possible: Sequence[int], dice: str, total: int) -> int:
    if total not in possible:
        raise Refusal(f"{dice} cannot give {total}: it is from {possible[0]} to {possible[-1]}.")
    return total


def _dice(dice: str) -> tuple[Sequence[int], Callable[[Callable[[int], int]], int]]:
    """Every total that they can give, in order, and how to throw them."""
    if dice.casefold().removeprefix("1") == "d66":
        totals = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
        return totals, lambda die: 10 * die(6) + die(6)
    request = DiceRequest.read(dice)
    least, most = request.throw(lambda _: 1).total, request.throw(lambda sides: sides).total
    return range(least, most + 1), lambda die: request.throw(die).total


def _number(typed: str) -> int:
    return 100 if typed == "00" else int(typed)


def _totals(cell: str) -> tuple[range, ...]:
    """Nothing, unless the whole cell is numbers."""
    spans = []
    for part in re.split("[,;]", plain(cell).removesuffix(".")):
        if found := _SPAN.fullmatch(part.strip()):
            spans.append(range(_number(found[1]), _number(found[2] or found[1]) + 1))
        elif found := _UP_TO.fullmatch(part.strip()):
            spans.append(range(-_ENDLESS, _number(found[1] or found[2]) + 1))
        elif found := _FROM.fullmatch(part.strip()):
            spans.append(range(_number(found[1] or found[2]), _ENDLESS + 1))
        else:
            return ()
    return tuple(spans)


def _joined(cells: Sequence[str]) -> str:
    return " · ".join(filter(None, cells))


def _of_table(name: str, block: Block, dice: str) -> DiceTable:
    head, *body = (item.cells for item in block.items)
    own = _DICE.search(plain(head[0]))
    # A long table is often folded into several pairs of columns.
    width = next((n for n in range(2, len(head)) if head[n:] == head[:-n] and own), len(head))
    cells = [row[at : at + width] for at in range(0, len(head), width) for row in body]
    cells = [row for row in cells if any(row)]
    if width > 1 and sum(bool(_totals(row[0])) for row in cells) * 2 > len(cells):
        rows = [Row(_joined(row[1:]) or "Nothing", _totals(row[0])) for row in cells]
        return DiceTable(name, rows, own[0] if own else dice)
    return DiceTable(name, [Row(_joined(row)) for row in cells])


def _of_list(name: str, items: Sequence[tuple[str, int | None]], dice: str) -> DiceTable:
    found = [each for text, _ in items if (each := _NUMBERED.fullmatch(text))]
    rows = [Row(each["words"], _totals(each[1])) for each in found]
    # "3 wolves" and "12 coins" begin with numbers too, but no dice are meant.
    if rows and len(rows) == len(items) and (dice or any(each[3] for each in found)):
        return DiceTable(name, rows, dice)
    numbers = [number for _, number in items if number is not None]
    if dice and len(set(numbers)) == len(items):
        return DiceTable(name, [Row(text, _totals(str(number))) for text, number in items], dice)
    return DiceTable(name, [Row(text) for text, _ in items])


def _rows_in(paragraph: Block) -> list[tuple[str, None]]:
    """Lines such as `1-3 Fog`, which Markdown takes for prose. The first may introduce them."""
    lines = paragraph.text.split("\n")
    rows = lines if _NUMBERED.fullmatch(lines[0]) else lines[1:]
    return [(row, None) for row in rows] if rows[1:] and all(map(_NUMBERED.fullmatch, rows)) else []


def _run_together(item: Item) -> list[Item]:
    """A list that was typed on one line, as at the prompt: `- Fog - Rain` or `1. Fog 2. Rain`."""
    between = r"\s[-*]\s" if item.number is None else r"\s[0-9]+[.)]\s"
    parts = enumerate(re.split(between, item.cells[0]))
    return [
        item._replace(cells=(text,), number=item.number and item.number + n) for n, text in parts
    ]


def dice_tables(markdown: str, card_name: str) -> Iterator[DiceTable]:
    """An item that is ticked off has been used, and is left out unless it has a number."""
    name, dice = card_name, _dice_in(card_name)
    for block in blocks(markdown, into_quotes=True):
        if block.kind == "heading":
            name = plain(block.text)
        if block.kind in ("heading", "paragraph"):
            dice = _dice_in(block.text) or (dice if _rows_in(block) else _dice_in(name))
            if (table := _of_list(name, _rows_in(block), dice)).numbered:
                yield table
        elif block.kind == "table" and (table := _of_table(name, block, dice)).rows:
            yield table
        elif block.kind == "list":
            items = [item for item in block.items if item.cells[0]]
            if len(items) == 1:
                items = _run_together(items[0])
            table = _of_list(name, [(item.cells[0], item.number) for item in items], dice)
            if not table.numbered:
                table = DiceTable(name, [Row(item.cells[0]) for item in items if not item.ticked])
            if table.rows:
                yield table


def _dice_in(text: str) -> str:
    return found[0] if (found := _DICE.search(text)) else ""
