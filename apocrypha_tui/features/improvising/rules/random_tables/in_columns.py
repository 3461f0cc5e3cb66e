"""The random tables in one Markdown table."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from apocrypha_tui.features.improvising.rules.random_tables.dice_roller import formula_in
from apocrypha_tui.features.improvising.rules.random_tables.dice_table import (
    Cell,
    DiceTable,
    Numbers,
    Row,
)
from apocrypha_tui.features.improvising.rules.random_tables.named_dice import NamedDice, dice_named
from apocrypha_tui.features.improvising.rules.random_tables.numbers import (
    numbers_by_throw,
    read_numbers,
)
from apocrypha_tui.markdown.blocks import Block, Item, plain

_ROLL = re.compile(r"(?i)(?:dice |die )?roll")
_MAY_BE_ROLL = re.compile(r"(?i)dice|die|range|result|chance|%|")


class _Column(NamedTuple):
    header: str
    cells: list[Cell]

    @property
    def named(self) -> NamedDice:
        formula = formula_in(plain(self.header))
        return dice_named(self.header) if formula is None else NamedDice((formula,))

    @property
    def dice(self) -> tuple[str, ...]:
        return self.named.all

    @property
    def is_headed_as_rolls(self) -> bool:
        return bool(self.named.own or _ROLL.fullmatch(plain(self.header)))

    @property
    def has_numbers(self) -> bool:
        filled = [cell.text for cell in self.cells if any(map(str.isalnum, cell.text))]
        numbered = sum(bool(read_numbers(text)) for text in filled)
        # Under dice, a number that is badly written must be refused, and not drawn as words.
        return 2 * numbered > len(filled) or bool(self.dice and numbered)

    @property
    def counts_up(self) -> bool:
        starts = [numbers[0].start for cell in self.cells if (numbers := read_numbers(cell.text))]
        return starts == sorted(starts)

    def holds_rolls(self, above: NamedDice) -> bool:
        """Whether its numbers are what the dice show, and not amounts, wherever it stands."""
        if not self.has_numbers:
            return False
        numbers = [read_numbers(cell.text) for cell in self.cells if cell.text]
        has_ranges = any(len(span) > 1 for spans in numbers for span in spans)
        if self.is_headed_as_rolls or (self.dice and has_ranges):
            return True
        dice = self.dice or above.own
        may_be = dice or (has_ranges and _MAY_BE_ROLL.fullmatch(plain(self.header)))
        rows = [Row((), (spans,)) for spans in numbers]
        return bool(may_be) and DiceTable("", rows, dice).fits_its_dice


def _columns(block: Block) -> list[_Column]:
    head, *body = block.items
    if head.cells[1:] and (read_numbers(head.cells[0]) or _starts_the_numbers(head, body)):
        # It has no header, and its first row stands in the place of one.
        head, body = head._replace(cells=("",) * len(head.cells)), [head, *body]
    body = [item for item in body if any(item.cells) and item.cells != head.cells]
    if _runs_across(head, body):
        return [
            _Column(header, [Cell(text, item.lines, plain(header)) for text in cells])
            for item in (head, *body)
            for header, *cells in [item.cells]
        ]
    columns = (
        _Column(header, [Cell(item.cells[at], item.lines, plain(header)) for item in body])
        for at, header in enumerate(head.cells)
    )
    return [column for column in columns if any(cell.text for cell in column.cells)]


def _starts_the_numbers(head: Item, body: Sequence[Item]) -> bool:
    """Whether the top row ends in numbers that the next carries on, as `Nothing | 1-5` does."""
    *words, last = map(read_numbers, head.cells)
    below = read_numbers(body[0].cells[-1]) if body else ()
    carried_on = bool(last and below) and last[0].start == 1 and last[-1].stop == below[0].start
    return carried_on and not any(words) and not dice_named(head.cells[0]).all


def _runs_across(head: Item, body: Sequence[Item]) -> bool:
    """Whether the numbers are along the top, as in `d6 | 1-5 | 6`, with the results below."""
    title, *numbers = head.cells
    return (
        _Column(title, []).is_headed_as_rolls
        and len(numbers) > 1
        and bool(body)
        and all(map(read_numbers, numbers))
        and not any(read_numbers(item.cells[0]) for item in body)
    )


def _rolls_first(columns: list[_Column], above: NamedDice) -> list[_Column]:
    """Put each column of rolls before its results, if the table has them the other way round."""
    if len(columns) < 2:
        return columns
    first, *rest = columns
    if first.has_numbers:
        # Those may be amounts, or just count the rows.
        beside = rest[0].is_headed_as_rolls or rest[-1].is_headed_as_rolls
        if first.dice or first.is_headed_as_rolls or not beside:
            return columns
        above = NamedDice()
    if any(column.is_headed_as_rolls and column.has_numbers for column in rest):
        above = NamedDice()
    is_rolls = [False, *(column.holds_rolls(above) for column in rest)]
    runs = [
        [columns[at] for at in run] for _, run in groupby(range(len(columns)), is_rolls.__getitem__)
    ]
    for at in range(1, len(runs), 2) if is_rolls[-1] else range(1, min(len(runs), 2)):
        runs[at - 1], runs[at] = runs[at], runs[at - 1]
    return [column for run in runs for column in run]


def tables_in_columns(block: Block, above: NamedDice) -> Iterator[DiceTable]:
    """Tables may stand side by side, each with its own column of numbers."""
    columns, dice = _rolls_first(_columns(block), above), above.all

    def is_key(at: int) -> bool:
        column, title = columns[at], plain(columns[at].header)
        says_so = column.dice or _ROLL.fullmatch(title) or title == plain(columns[0].header)
        # The second of two dice starts again under each face of the first.
        in_order = column.counts_up or columns[at - 1].has_numbers
        return at < len(columns) - 1 and bool(says_so) and column.has_numbers and in_order

    if len(block.items[0].cells) < 2 or not columns or not columns[0].has_numbers:
        rows = [Row(cells) for cells in zip(*(column.cells for column in columns), strict=True)]
        own = columns[0].named.own if columns else ()
        yield DiceTable(_title(columns), rows, (*own, *above.own))
        return
    runs = [[*run] for _, run in groupby(range(len(columns)), lambda at: not at or is_key(at))]
    tables: list[DiceTable] = []
    for keys, results in zip(runs[::2], [*runs[1::2], []], strict=False):
        for table in _keyed([columns[at] for at in keys], [columns[at] for at in results], dice):
            if tables and _goes_on(tables[-1], table):
                tables[-1] = tables[-1]._replace(rows=[*tables[-1].rows, *table.rows])
            elif table.rows:
                tables.append(table)
    yield from tables


def _title(columns: Sequence[_Column]) -> str:
    title = plain(columns[0].header) if columns else ""
    return title if formula_in(title) is None else ""


def _goes_on(first: DiceTable, second: DiceTable) -> bool:
    """Whether one long table was folded into several sets of columns."""
    if not second.rows or first.dice != second.dice:
        return False
    return not _overlap(first.rows[0], second.rows[0])


def _overlap(one: Row, other: Row) -> bool:
    pairs = zip(one.numbers, other.numbers, strict=False)
    return all(any(a.start < b.stop and b.start < a.stop for a in x for b in y) for x, y in pairs)


def _keyed(
    keys: Sequence[_Column], results: Sequence[_Column], dice: Sequence[str]
) -> Iterator[DiceTable]:
    """Several columns of numbers are thrown together, unless each is a whole table by itself."""
    rows = [tuple(column.cells[at] for column in results) for at in range(len(keys[0].cells))]
    if not keys[1:]:
        yield _with_one_key(keys[0], results, rows, keys[0].dice or dice)
    elif _repeats(keys[0]):
        yield _with_several_keys(keys, rows)._replace(name=_title(results))
    else:
        for key in keys:
            numbered = [
                (cells, read_numbers(n.text)) for cells, n in zip(rows, key.cells, strict=True)
            ]
            own = [Row(cells, (numbers,)) for cells, numbers in numbered if numbers]
            yield DiceTable(plain(key.header), own, key.dice or dice)


def _with_one_key(
    key: _Column, results: Sequence[_Column], rows: list[tuple[Cell, ...]], dice: Sequence[str]
) -> DiceTable:
    filled = [
        (number.text, cells)
        for number, cells in zip(key.cells, rows, strict=True)
        if number.text or any(cell.text for cell in cells)
    ]
    across = [read_numbers(column.header) for column in results]
    two_dice = ["d6;d6" if each.casefold() in ("d66", "1d66") else each for each in dice[:1]]
    if results[1:] and all(across) and two_dice and ";" in two_dice[0]:
        # A grid: the first die gives the row, and the second the column.
        grid = [
            Row(
                (cell._replace(column=""),),
                (read_numbers(number), column) if read_numbers(number) else (),
            )
            for number, cells in filled
            for cell, column in zip(cells, across, strict=True)
        ]
        return DiceTable("", grid, two_dice)
    numbered = [Row(cells, numbers_by_throw(number, dice)) for number, cells in filled]
    return DiceTable(_title(results), numbered, dice)


def _repeats(key: _Column) -> bool:
    """Whether a number stands for several rows: it is written again, or left out below."""
    texts = [cell.text for cell in key.cells]
    return any(
        not text or (text == above and read_numbers(text)) for above, text in pairwise(texts)
    )


def _with_several_keys(keys: Sequence[_Column], rows: list[tuple[Cell, ...]]) -> DiceTable:
    numbers: list[Numbers] = [()] * len(keys)
    numbered = []
    for at, cells in enumerate(rows):
        own = (key.cells[at].text for key in keys)
        numbers = [
            read_numbers(text) if text else above for text, above in zip(own, numbers, strict=True)
        ]
        numbered.append(Row(cells, tuple(numbers) if all(numbers) else ()))
    named = [key.dice[0] for key in keys if key.dice]
    return DiceTable("", numbered, [";".join(named)] if len(named) == len(keys) else [])
