"""Drawing from a card's table, with the dice and the other tables that its rows call for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from apocrypha_tui.core.entry import Thrown
from apocrypha_tui.core.grammar.numerals import plain_numerals
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import identity, shorten, some
from apocrypha_tui.features.improvising.rules.random_tables.dice_roller import (
    TableCall,
    formula_in,
    read_formula,
    table_call,
)
from apocrypha_tui.features.improvising.rules.random_tables.dice_table import (
    Cell,
    DiceTable,
    Lookup,
    Result,
    Row,
)
from apocrypha_tui.features.improvising.rules.random_tables.in_card import dice_tables
from apocrypha_tui.features.notebook.rules.interface import CardReader
from apocrypha_tui.features.notebook.state import CardLike
from apocrypha_tui.features.rolls.rules.dice import Die
from apocrypha_tui.features.rolls.rules.dice_notation import cuts_a_number, dice_in_prose
from apocrypha_tui.markdown.blocks import plain
from apocrypha_tui.markdown.links import CODE, with_links_replaced

_DEEPEST = 30
_MOST_THROWS = 200
_FIRST_SLOT = 0xF0000
"""Characters for private use, from this one on, stand where something was thrown or drawn."""
_SLOT = re.compile("[\U000f0000-\U000fffff]")
_TIMES = re.compile(r" ?[x×] ?[0-9]+(?:,[0-9]{3})*\b")
_CODE = re.compile(f"(?m){CODE}")


class Slot(NamedTuple):
    """Dice or a call for another table, in a cell."""

    source: str
    """As it is written."""
    words: str = ""
    """What dice came to."""
    rows: "Sequence[DrawnRow]" = ()


class DrawnCell(NamedTuple):
    cell: Cell
    text: str
    """Its Markdown, with one character for each slot."""
    slots: Sequence[Slot]

    def filled(self, text: str, fillings: Sequence[str]) -> str:
        """`text`, or a part of it, with one of `fillings` for each slot."""
        return _SLOT.sub(lambda slot: fillings[ord(slot[0]) - _FIRST_SLOT], text)

    def has(self, place: int, text: str) -> bool:
        return chr(_FIRST_SLOT + place) in text


class DrawnRow(NamedTuple):
    card: CardLike
    cells: Sequence[DrawnCell]

    @property
    def words(self) -> str:
        """All of it, as plain words."""
        cells = (
            each.filled(plain(each.text), [_words_of(slot) for slot in each.slots])
            for each in self.cells
        )
        return " · ".join(filter(None, cells)) or "Nothing"


def _words_of(slot: Slot) -> str:
    return slot.words or ", ".join(row.words for row in slot.rows)


class _Located(Refusal):
    """A refusal that already says where in the draw it arose."""


class Drawing:
    """One `draw`. It reads each card once, and keeps every throw."""

    def __init__(self, notebook: CardReader, die: Die) -> None:
        self._notebook, self._die = notebook, die
        self._tables: dict[str, Sequence[DiceTable]] = {}
        self._lookups: dict[tuple[str, str, str, str], Lookup] = {}
        self._within: list[str] = []
        self.throws: list[Thrown] = []

    def tables(self, card: CardLike) -> Sequence[DiceTable]:
        if card.id not in self._tables:
            self._tables[card.id] = dice_tables(self._notebook.body(card.id), card.name)
        if not self._tables[card.id]:
            cause = "has no list or table to draw from, or all of it is ticked off"
            raise Refusal(f"{card.name} {cause}.")
        return self._tables[card.id]

    def draw(self, card: CardLike, table: DiceTable, real: Result = ()) -> DrawnRow:
        return self._draw(card, self._title(card, table), table.lookup(), real)

    def _title(self, card: CardLike, table: DiceTable) -> str:
        is_only = table.name == card.name or [*self.tables(card)] == [table]
        return card.name if is_only else f"{card.name}, {table.name}"

    def _draw(self, card: CardLike, title: str, lookup: Lookup, real: Result = ()) -> DrawnRow:
        self._within.append(title)
        if len(self._within) > _DEEPEST:
            raise self._endless()
        drawn = lookup.draw(self._die, real)
        self._keep(Thrown(table=title, dice=drawn.dice, faces=drawn.faces, totals=drawn.result))
        try:
            cells = [self._cell(card, cell) for cell in drawn.row.cells]
        except _Located:
            raise
        except Refusal as refusal:
            raise _Located(f"{title} gave {drawn.row.quoted}. {refusal}") from None
        self._within.pop()
        return DrawnRow(card, cells)

    def _keep(self, thrown: Thrown) -> None:
        self.throws.append(thrown)
        if len(self.throws) > _MOST_THROWS:
            raise self._endless()

    def _endless(self) -> Refusal:
        *above, last = self._within
        if last not in above:
            limits = f"{_MOST_THROWS} throws, in tables {_DEEPEST} deep"
            return _Located(f"{self._within[0]} calls for too much: a draw has at most {limits}.")
        loop = [last, *reversed(above[len(above) - above[::-1].index(last) :]), last]
        path = " → ".join(reversed(loop))
        return _Located(f"These tables call for each other without end: {path}. Change a row.")

    def _cell(self, card: CardLike, cell: Cell) -> DrawnCell:
        source, slots, text, done = _SLOT.sub("", cell.text), list[Slot](), "", 0
        for start, end, formula in _formulas(source):
            text += source[done:start] + chr(_FIRST_SLOT + len(slots))
            slots.append(self._slot(card, source[start:end], formula))
            done = end
        return DrawnCell(cell, text + source[done:], slots)

    def _slot(self, card: CardLike, source: str, formula: str) -> Slot:
        if call := table_call(formula):
            rows = self._called(card, call)
            return Slot(source, "" if rows else "nothing", rows)
        total = self._total(formula)
        # Bare dice may be a weapon's, to be thrown later, so they are still there to read.
        return Slot(source, f"{total}" if source.startswith("`") else f"{source}→{total}")

    def _total(self, formula: str) -> int:
        if re.fullmatch("[0-9]{1,9}", formula):
            return int(formula)
        throw = read_formula(formula).throw(self._die)
        faces = tuple(face for group in throw.faces for face in group)
        self._keep(Thrown(dice=formula, faces=faces, totals=(throw.total,)))
        return throw.total

    def _called(self, source: CardLike, call: TableCall) -> list[DrawnRow]:
        card = self._notebook.resolve(source.id, call.target) if call.target else source
        if card is None:
            raise Refusal(f'No card is called "{shorten(call.target)}": repair the link.')
        table = _table_called(card, self.tables(card), call)
        key = card.id, table.name, call.column, call.dice
        title = self._title(card, table)
        if key not in self._lookups:
            column = _column_called(table, call.column)
            try:
                self._lookups[key] = column.lookup(call.dice)
            except Refusal as refusal:
                raise _Located(f"{title}: {refusal}") from None
        times = self._total(call.times)
        return [self._draw(card, title, self._lookups[key]) for _ in range(times)]


def _formulas(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, in order: `dice:` in backticks, and dice among the words."""
    found, rest = [], text
    for code in _CODE.finditer(text):
        if (formula := formula_in(code[0].strip("`"))) is not None:
            start, end = code.span()
            times = _TIMES.match(plain_numerals(text), end)
            if times and not cuts_a_number(times) and not table_call(formula):
                formula, end = f"({formula}){times[0]}", times.end()
            found.append((start, end, formula))
            rest = rest[:start] + "§" * (end - start) + rest[end:]
    rest = with_links_replaced(rest, lambda link: "§" * len(link.source), in_code=True)
    if "[[" in rest or re.search(r"(?i)`\s*dice\S*:", rest):
        raise Refusal("A link or a roll is cut short there: in a table, write its | as \\|.")
    for dice in dice_in_prose(rest):
        # In `7 (2d6)`, the number is given already.
        if not (
            re.search(r"[0-9] ?\($", rest[: dice.start()][-3:]) and rest[dice.end() :][:1] == ")"
        ):
            found.append((dice.start(), dice.end(), dice[0]))
    return iter(sorted(found))


def _table_called(card: CardLike, tables: Sequence[DiceTable], call: TableCall) -> DiceTable:
    if call.block_id:
        fitting = [each for each in tables if identity(each.block_id) == identity(call.block_id)]
    else:
        fitting = [t for t in tables if identity(call.heading) in ("", identity(t.heading))]
    if not fitting:
        wanted = f"^{call.block_id}" if call.block_id else f'the heading "{call.heading}"'
        raise Refusal(f"{card.name} has no list or table with {shorten(wanted)}: repair the link.")
    # Of tables that stand side by side, it is the one with that column.
    with_column = (t for t in fitting if identity(call.column) in map(identity, t.columns))
    return next(with_column, fitting[0]) if call.column else fitting[0]


def _column_called(table: DiceTable, wanted: str) -> DiceTable:
    columns = [*filter(None, table.columns)]
    for column in columns:
        if identity(column) == identity(wanted):
            return table.only(column)
    if not wanted:
        return table
    if wanted == "xy":
        # Any cell but those that name the rows.
        start = 0 if table.numbered else 1
        cells = (cell for row in table.rows for cell in row.cells[start:] if cell.text)
        return DiceTable(table.name, [Row((cell,)) for cell in cells])
    has = f"it has {some(columns)}" if columns else "it is a list"
    raise Refusal(f'{table.name} has no column "{shorten(wanted)}": {has}.')
