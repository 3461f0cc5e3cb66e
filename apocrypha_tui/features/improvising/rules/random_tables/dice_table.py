"""A random table, and throwing its dice to choose a row."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, shorten
from apocrypha_tui.features.improvising.rules.random_tables.dice_roller import read_formula
from apocrypha_tui.features.rolls.rules.dice import DiceRequest, Die
from apocrypha_tui.markdown.blocks import plain

ENDLESS = 10**12
"""Stands for the open end of a row such as `6+`."""
_MOST_RESULTS = 20_000
Numbers = tuple[range, ...]
"""The totals that a row is for, such as `1-3, 5`."""
Result = tuple[int, ...]
"""One total for each of a table's throws. Only a table such as `d6;d6` has more than one."""


class Cell(NamedTuple):
    text: str
    """Markdown."""
    lines: range
    """Where it is in its card."""
    column: str = ""
    """The header above it."""


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    numbers: tuple[Numbers, ...] = ()
    """For each of the table's throws."""

    @property
    def words(self) -> str:
        return " · ".join(cell.text for cell in self.cells if cell.text) or "Nothing"

    @property
    def is_open_ended(self) -> bool:
        return any(len(span) > ENDLESS // 2 for spans in self.numbers for span in spans)

    def is_for(self, result: Result) -> bool:
        pairs = zip(result, self.numbers, strict=True)
        return all(any(total in span for span in spans) for total, spans in pairs)

    @property
    def quoted(self) -> str:
        return f'"{shorten(plain(self.words))}"'


class Draw(NamedTuple):
    dice: str
    result: Result
    row: Row
    faces: tuple[int, ...]
    """Empty if real dice were thrown."""

    @property
    def words(self) -> str:
        return self.row.words


class Lookup(NamedTuple):
    """A table's dice, and the row for each result that they can give."""

    dice: str
    requests: Sequence[DiceRequest]
    """None for a plain list, whose die has a side for each row."""
    rows: dict[Result, Row]
    beyond: Sequence[Row] = ()
    """Rows such as `7+` on a d6, for real dice to which the GM has added something."""

    def draw(self, die: Die, real: Result = ()) -> Draw:
        """`real` is what real dice came to."""
        if real:
            result, faces = self._as_result(real), tuple[int, ...]()
        elif self.requests:
            throws = [request.throw(die) for request in self.requests]
            result = tuple(throw.total for throw in throws)
            faces = tuple(face for throw in throws for group in throw.faces for face in group)
        else:
            result = faces = (die(len(self.rows)),)
        row = self.rows.get(result) or next((r for r in self.beyond if r.is_for(result)), None)
        if row is None:
            span = f"from {_typed(min(self.rows))} to {_typed(max(self.rows))}"
            raise Refusal(f"{self.dice} cannot give {_typed(result)}: it is {span}.")
        return Draw(self.dice, result, row, faces)

    def _as_result(self, real: Result) -> Result:
        """Dice that are read as digits may be typed together or apart."""
        wanted, digits = max(len(self.requests), 1), "".join(map(str, real))
        if len(real) == wanted:
            return real
        if digits.isdecimal() and len(real) == 1 and len(digits) == wanted:
            return tuple(map(int, digits))
        if digits.isdecimal() and [g.digits for r in self.requests for g in r.groups] == [True]:
            return (int(digits),)
        raise Refusal(f"Give {counted(wanted, 'total')} for {self.dice}, not {len(real)}.")


class DiceTable(NamedTuple):
    name: str
    """What tells it from the other tables of its card: as a rule, the heading above it."""
    rows: Sequence[Row]
    dice: Sequence[str] = ()
    """Those that its header or the words above it name. Its rows' numbers show which are meant.

    If its rows have no numbers, these are only the dice that are plainly its own.
    """
    heading: str = ""
    block_id: str = ""

    @property
    def numbered(self) -> bool:
        return any(row.numbers for row in self.rows)

    @property
    def columns(self) -> list[str]:
        return [*dict.fromkeys(cell.column for row in self.rows for cell in row.cells)]

    @property
    def fits_its_dice(self) -> bool:
        """Whether its rows have numbers, with one row for each result of its dice."""
        try:
            return self.numbered and bool(self.lookup())
        except Refusal:
            return False

    def only(self, column: str) -> "DiceTable":
        """One column of it. Without numbers, a column may be shorter than the others."""
        rows = (
            row._replace(cells=tuple(cell for cell in row.cells if cell.column == column))
            for row in self.rows
        )
        kept = [row for row in rows if row.numbers or any(cell.text for cell in row.cells)]
        return self._replace(name=column, rows=kept)

    def draw(self, die: Die, real: Result = ()) -> Draw:
        return self.lookup().draw(die, real)

    def lookup(self, instead: str = "") -> Lookup:
        """It refuses a table with a gap or an overlap. Dice thrown `instead` may leave rows out."""
        if not self.rows:
            raise Refusal(f"{self.name} has no rows.")
        if not self.numbered:
            return self._in_order(instead)
        if instead:
            return self._by_number(instead, _requests(instead), every_row=False)
        lookups, refusals = [], []
        for dice in self.dice or [self._unnamed_dice()]:
            try:
                lookups.append(self._either_way(dice))
            except Refusal as refusal:
                refusals.append(refusal)
        if not lookups:
            raise refusals[0]
        # In "Every 1d4 hours, roll a d8", the d4 too may give a row for each face.
        last = max(span.stop - 1 for row in self.rows for span in row.numbers[0])
        return next((each for each in lookups if max(each.rows)[0] == last), lookups[0])

    def _unnamed_dice(self) -> str:
        if dice := usual_dice(self.rows):
            return dice
        raise Refusal('Say which dice that table takes, such as "2d6", in its first heading.')

    def _in_order(self, instead: str) -> Lookup:
        """Every row is as likely, unless there is one for each total of the table's dice."""
        if instead:
            raise Refusal(f"{self.name} has no numbers to look {shorten(instead)} up in.")
        for dice in self.dice:
            try:
                requests = _requests(dice)
                results = [*product(*_possible(dice, requests))]
            except Refusal:
                continue
            if len(results) == len(self.rows):
                return Lookup(dice, requests, dict(zip(results, self.rows, strict=True)))
        rows: dict[Result, Row] = {(n,): row for n, row in enumerate(self.rows, 1)}
        return Lookup(f"d{len(rows)}", (), rows)

    def _either_way(self, dice: str) -> Lookup:
        """The rows show whether a d66 or a d88 is one die, or two that are read as digits."""
        requests = _requests(dice)
        try:
            return self._by_number(dice, requests)
        except Refusal as refusal:
            group, *others = (group for request in requests for group in request.groups)
            if others or group.d < 22 or len({*str(group.d)}) > 1 or "1" in str(group.d):
                raise
            other = replace(requests[0], groups=(replace(group, digits=not group.digits),))
            try:
                return self._by_number(dice, [other])
            except Refusal:
                raise refusal from None

    def _by_number(
        self, dice: str, requests: Sequence[DiceRequest], *, every_row: bool = True
    ) -> Lookup:
        possible, rows, beyond = _possible(dice, requests), dict[Result, Row](), []
        for row in self.rows:
            if len(row.numbers) != len(possible):
                wanted = f"needs {len(possible)} numbers, parted by ;" if possible[1:] else ""
                raise Refusal(f"The row {row.quoted} {wanted or 'has no number: give it one'}.")
            reached = [*map(_reached, row.numbers, possible)]
            if row.is_open_ended and not all(reached):
                beyond.append(row)
            elif every_row and not all(reached):
                raise Refusal(f"{dice} never gives the row {row.quoted}.")
            for result in product(*reached):
                if rows.setdefault(result, row) is not row:
                    raise Refusal(f"Two rows of that table are for {_typed(result)}: change one.")
        if gap := next((each for each in product(*possible) if each not in rows), None):
            raise Refusal(f"No row of that table is for {_typed(gap)}, which {dice} can give.")
        return Lookup(dice, requests, rows, beyond)


def usual_dice(rows: Sequence[Row]) -> str:
    """The dice whose totals run from the rows' lowest number to their highest, if any do."""
    throws = []
    for numbers in zip(*(row.numbers for row in rows if row.numbers), strict=False):
        ends = [n for spans in numbers for span in spans for n in (span.start, span.stop - 1)]
        low, high = min(ends), max(ends)
        if (low, high) in ((11, 66), (111, 666)):
            throws.append(f"d{high}")
        elif low < 1 or high >= ENDLESS or high % low or high == low:
            return ""
        else:
            throws.append(f"{low if low > 1 else ''}d{high // low}")
    return ";".join(throws)


def _typed(result: Result) -> str:
    return ";".join(map(str, result))


def _requests(dice: str) -> list[DiceRequest]:
    return [read_formula(each) for each in dice.split(";")]


def _possible(dice: str, requests: Sequence[DiceRequest]) -> list[list[int]]:
    possible = [request.totals() for request in requests]
    if prod(map(len, possible)) > _MOST_RESULTS:
        raise Refusal(
            f"{shorten(dice)} is too many dice: a table has {_MOST_RESULTS:,} results at most."
        )
    return possible


def _reached(numbers: Numbers, possible: list[int]) -> list[int]:
    """Those of a row's numbers that the dice can give. On a d10 or a d100, 0 is the highest."""
    if possible[0] == 1 and possible[-1] in (10, 100, 1_000):
        numbers += tuple(range(possible[-1], possible[-1] + 1) for s in numbers if s.start == 0)
    ends = ((bisect_left(possible, s.start), bisect_left(possible, s.stop)) for s in numbers)
    return [total for start, stop in ends for total in possible[start:stop]]
