"""How users' Markdown is read for a terminal, where Rich or Textual lays it out."""

from typing import TYPE_CHECKING

from apocrypha_tui.markdown.parser import new_parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore


def _keep_line_breaks(state: "StateCore") -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "softbreak":
                token.type = "hardbreak"


def terminal_parser() -> "MarkdownIt":
    parser = new_parser()
    parser.core.ruler.push("keep_line_breaks", _keep_line_breaks)
    # An entity could stand for a character that `clean` keeps from the terminal.
    return parser.disable("entity")
