"""The set-up of the Markdown library, which is slow to load and so is loaded on first use."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.tree import SyntaxTreeNode

_TIGHT_HEADING = re.compile(r"(#{1,6})([^# \n].*)")


def new_parser(*, html: bool = False, lenient: bool = False) -> "MarkdownIt":
    """CommonMark with tables and strikethrough. HTML is plain text, unless `html` is given.

    A `lenient` parser reads text as people type it. Indented text is not code, a stray tag does not
    swallow the lines after it, a link stays as it was typed, and `##Keywords` is a heading.
    """
    from markdown_it import MarkdownIt

    made = MarkdownIt("commonmark", {"html": html, "breaks": True, "inline_definitions": html})
    made.enable(["table", "strikethrough"])
    if lenient:
        made.disable(["code", "reference", "link", "image", "html_block", "strikethrough"])
        # A heading ends a paragraph, and a table, which the library ends as it does a quote.
        ends = ["paragraph", "blockquote"]
        made.block.ruler.after("heading", "tight_heading", _tight_heading, {"alt": ends})
    return made


parser = cache(new_parser)
"""A shared `new_parser`, whose rules must not be changed."""


def tree(markdown: str) -> "SyntaxTreeNode":
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(parser().parse(markdown))


def _tight_heading(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """`#Name` is a tag, except at the start of a text that is parsed with `titled` in its `env`."""
    start = state.bMarks[line] + state.tShift[line]
    match = _TIGHT_HEADING.fullmatch(state.src, start, state.eMarks[line])
    is_title = state.env.get("titled") and not state.tokens
    if not match or (match[1] == "#" and not is_title and not match[2][0].isspace()):
        return False
    if not silent:
        state.line = line + 1
        opening = state.push("heading_open", f"h{len(match[1])}", 1)
        opening.markup, opening.map = match[1], [line, line + 1]
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = match[2].strip(), [line, line + 1], []
        state.push("heading_close", f"h{len(match[1])}", -1)
    return True


def is_underlined_title(words: str, underline: str) -> bool:
    """A rule typed straight under a line makes a heading of it, which is seldom meant."""
    if "\n" in words or underline.endswith("="):
        return "\n" not in words
    titled = ":" not in words and not words.endswith((*".!?*_",))
    return titled and (underline != "---" or words.endswith(")"))
