"""Which lines each block of a note covers, found with bounded work however the note is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from apocrypha_tui.markdown.labels import marks_end, masked
from apocrypha_tui.markdown.parser import new_parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

UNREADABLE = "unreadable"
"""The kind of a block that is nested too deeply, or would take too long to parse."""
_DEEPEST = 80
_MOST_TOKENS_IN_A_BLOCK = 200_000
_FREE_STEPS = 200_000
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_PARTS_OF_A_LEAF = {"inline", "thead", "tbody", "tr", "th", "td"}


@dataclass(slots=True)
class Node:
    kind: str
    """The library's name for it, such as `paragraph`, `blockquote` or `list_item`."""
    start: int
    end: int
    """The line after its last."""
    rank: int = 0
    """A heading's, from 1 to 6."""
    children: list["Node"] = field(default_factory=list)


class _TooMuchWork(Exception):
    pass


@dataclass
class _Progress:
    steps_left: int
    line: int = 0
    nodes: list[Node] = field(default_factory=list)


def _guard(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """The first rule tried on each line. It counts the work, and stops the nesting.

    The library reads some quotes again for each of their lines, and fills short rows of a table.
    """
    progress: _Progress = state.env["progress"]
    progress.steps_left -= abs(line - progress.line)
    progress.line = line
    if not silent and not state.level:
        # Tokens take a hundred times the room of their text, so finished blocks give theirs up.
        progress.steps_left -= len(state.tokens)
        progress.nodes += _nodes(state.tokens)
        state.tokens.clear()
    if progress.steps_left < 0 or len(state.tokens) > _MOST_TOKENS_IN_A_BLOCK:
        raise _TooMuchWork
    if silent or state.level < _DEEPEST:
        return False
    state.line = next((n for n in range(line + 1, end) if state.isEmpty(n)), end)
    state.push(UNREADABLE, "", 0).map = [line, state.line]
    return True


@cache
def _parser() -> "MarkdownIt":
    made = new_parser(lenient=True).disable(["inline", "text_join"])
    made.options["maxNesting"] = 2 * _DEEPEST
    made.block.ruler.before("table", "guard", _guard, {"alt": ["paragraph", "blockquote"]})
    return made


def _nodes(tokens: Sequence["Token"]) -> list[Node]:
    open_nodes = [Node("root", 0, 0)]
    for token in tokens:
        kind = token.type.removesuffix("_open").removesuffix("_close")
        if kind in _PARTS_OF_A_LEAF:
            continue
        if token.nesting < 0:
            open_nodes.pop()
            continue
        start, end = token.map or (0, 0)
        node = Node(kind, start, end, int(token.tag[1]) if kind == "heading" else 0)
        open_nodes[-1].children.append(node)
        if token.nesting:
            open_nodes.append(node)
    return open_nodes[0].children


def structure(lines: Sequence[str]) -> list[Node]:
    """The outermost blocks, in order. Every line that is not blank is in one."""
    text = "\n".join(lines) + "\n"
    progress = _Progress(_FREE_STEPS + len(text) // 2)
    try:
        last = _nodes(_parser().parse(text, {"progress": progress}))
    except _TooMuchWork:
        last = [Node(UNREADABLE, progress.nodes[-1].end if progress.nodes else 0, len(lines))]
    return [*progress.nodes, *last]


def cells_of(row: str) -> list[slice]:
    """Where each cell of a table's row is. A bar inside a link does not end a cell."""
    start, end = marks_end(row), len(row.rstrip())
    bars = [bar.start() for bar in _CELL_BORDER.finditer(masked(row), start)]
    borders = [start - 1] * (bars[:1] != [start]) + bars + [end] * (bars[-1:] != [end - 1])
    return [slice(left + 1, right) for left, right in pairwise(borders)]
