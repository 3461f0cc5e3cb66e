"""How users' Markdown is read for a terminal."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore


def _keep_line_breaks(state: StateCore) -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.type == "softbreak":
                token.type = "hardbreak"


def prose_parser() -> MarkdownIt:
    # An entity could stand for a character that `clean` keeps from the terminal.
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.core.ruler.push("keep_line_breaks", _keep_line_breaks)
    return parser.disable("entity")
