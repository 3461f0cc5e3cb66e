"""Markdown as the blocks that plans and random tables are read from, and as plain words."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from apocrypha_tui.markdown.enclosed import COMMENT
from apocrypha_tui.markdown.labels import BREAK_TAG
from apocrypha_tui.markdown.links import Link, with_links_replaced
from apocrypha_tui.markdown.parser import parser, tree
from apocrypha_tui.safe_text import clean

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_TASK = re.compile(r"\[([ xX])\]\s+")
_BLOCK_ID = re.compile(r"(?:^|\s)\^([a-zA-Z0-9-]+)\s*\Z")
_IN_COMMENT = "\0"


class Item(NamedTuple):
    """An item of a list, without what is nested in it, or a row of a table."""

    cells: tuple[str, ...]
    lines: range
    number: int | None = None
    """In a numbered list."""
    ticked: bool = False


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "quote", "list", "table"]
    lines: range
    text: str = ""
    items: tuple[Item, ...] = ()
    """A table's first is its header."""
    id: str = ""
    """What a link to it gives after `^`. Only `identified` reads it."""


def _masked(markdown: str) -> str:
    return COMMENT.sub(lambda found: re.sub(r".", _IN_COMMENT, found[0]), markdown)


def comments_by_line(markdown: str) -> list[str]:
    """Each line, with nothing but what is in a comment."""
    pairs = zip(clean(markdown), _masked(clean(markdown)), strict=True)
    return "".join(real for real, mask in pairs if mask in (_IN_COMMENT, "\n")).split("\n")


def blocks(markdown: str, *, into_quotes: bool = False) -> Iterator[Block]:
    """Without comments and code. With `into_quotes`, a quote or callout gives the blocks in it."""
    # Markdown takes no other space after `-` or `#`, and pasted text is full of this one.
    text = _masked(clean(markdown)).replace(_IN_COMMENT, "").replace("\xa0", " ")
    return _blocks_in(tree(text), into_quotes=into_quotes)


def _blocks_in(parent: "SyntaxTreeNode", *, into_quotes: bool) -> Iterator[Block]:
    for node in parent.children:
        if node.type == "blockquote" and into_quotes:
            yield from _blocks_in(node, into_quotes=True)
        elif node.type == "heading":
            yield Block("heading", _lines(node), _text(node))
        elif node.type == "paragraph":
            yield Block("paragraph", _lines(node), _text(node))
        elif node.type == "blockquote":
            yield Block("quote", _lines(node), _text(node))
        elif node.type in ("bullet_list", "ordered_list"):
            yield Block("list", _lines(node), items=tuple(map(_item, node.children)))
        elif node.type == "table":
            rows = (row for part in node.children for row in part.children)
            items = (Item(tuple(map(_text, row.children)), _lines(row)) for row in rows)
            yield Block("table", _lines(node), items=tuple(items))


def identified(found: Iterable[Block]) -> list[Block]:
    """With each block id taken out of the text, and given to the block that it ends or follows."""
    result: list[Block] = []
    for block in found:
        ends = (block.text, *(cell for item in block.items[-1:] for cell in item.cells))
        name = next((mark[1] for text in ends if (mark := _BLOCK_ID.search(text))), "")
        text = _BLOCK_ID.sub("", block.text)
        items = (
            item._replace(cells=tuple(_BLOCK_ID.sub("", cell) for cell in item.cells))
            for item in block.items
        )
        if block.kind != "paragraph" or text:
            result.append(block._replace(text=text, items=tuple(items), id=name))
        elif result:
            result[-1] = result[-1]._replace(id=name)
    return result


def _lines(node: "SyntaxTreeNode") -> range:
    return range(*node.map or (0, 0))


def _text(node: "SyntaxTreeNode") -> str:
    return "\n\n".join(each.content for each in node.walk() if each.type == "inline")


def _item(node: "SyntaxTreeNode") -> Item:
    first = node.children[0] if node.children else node
    text = " ".join(_text(first).split())
    task = _TASK.match(text)
    number = int(node.info) if node.info else None
    ticked = bool(task and task[1] != " ")
    return Item((text[task.end() :] if task else text,), _lines(first), number, ticked)


def plain(text: str, words: Callable[[Link], str] = lambda link: link.words) -> str:
    """On one line, with `words` for each link, and without embeds or Markdown's other marks."""
    text = with_links_replaced(text, lambda link: "" if link.embed else words(link), in_code=True)
    parts = (
        t for top in parser().parseInline(BREAK_TAG.sub(" ", text)) for t in top.children or ()
    )
    kept = (" " if t.type.endswith("break") else t.content for t in parts if t.type != "image")
    return " ".join("".join(kept).split())
