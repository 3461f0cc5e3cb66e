"""Finding the random tables in a card: its Markdown tables, its lists and its numbered lines."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from apocrypha_tui.core.text import identity
from apocrypha_tui.features.improvising.rules.random_tables.dice_table import DiceTable
from apocrypha_tui.features.improvising.rules.random_tables.in_columns import tables_in_columns
from apocrypha_tui.features.improvising.rules.random_tables.in_lines import (
    Listed,
    items_of,
    lines_of,
    table_of,
)
from apocrypha_tui.features.improvising.rules.random_tables.named_dice import dice_named
from apocrypha_tui.markdown.blocks import Block, blocks, identified, plain


@lru_cache(maxsize=16)
def dice_tables(markdown: str, card_name: str) -> tuple[DiceTable, ...]:
    """Those with numbers come before plain lists, and no two have the same name."""
    found = sorted(_tables(markdown, card_name), key=lambda table: not table.numbered)
    under, names = Counter(table.heading for table in found), Counter[str]()
    named = []
    for table in found:
        name = (under[table.heading] > 1 and (table.name or table.block_id)) or table.heading
        names[identity(name)] += 1
        count = names[identity(name)]
        named.append(table._replace(name=f"{name} {count}" if count > 1 else name))
    return tuple(named)


@dataclass
class _Place:
    """What holds a table or several, with what the card says of it."""

    heading: str
    introduction: str
    block_id: str = ""
    columns: Block | None = None
    listed: list[Listed] = field(default_factory=list)


def _tables(markdown: str, card_name: str) -> Iterator[DiceTable]:
    for place in _places(markdown, card_name):
        dice = dice_named(place.introduction, is_title=False).then(dice_named(place.heading))
        tables = (
            tables_in_columns(place.columns, dice)
            if place.columns
            else [table_of(place.listed, dice)]
        )
        for table in tables:
            if table.rows:
                yield table._replace(heading=place.heading, block_id=place.block_id)


def _places(markdown: str, card_name: str) -> list[_Place]:
    places: list[_Place] = []
    heading, introduction, is_open = card_name, "", False

    def add(listed: list[Listed], block_id: str) -> None:
        if not (is_open and listed[0].follows(places[-1].listed[-1])):
            places.append(_Place(heading, introduction))
        places[-1].listed += listed
        places[-1].block_id = block_id

    for block in identified(blocks(markdown, into_quotes=True)):
        if block.kind == "heading":
            heading, introduction, is_open = plain(block.text) or card_name, "", False
        elif block.kind == "table":
            places.append(_Place(heading, introduction, block.id, block))
            introduction, is_open = "", False
        elif block.kind == "paragraph":
            prose = ""
            for line in lines_of(block):
                if line.number:
                    add([line], block.id)
                else:
                    introduction = prose = f"{prose} {line.whole.text}"
                is_open = bool(line.number)
            is_open = is_open and not block.id
        elif items := [*items_of(block)]:
            add(items, block.id)
            introduction, is_open = "", not block.id
    return places
