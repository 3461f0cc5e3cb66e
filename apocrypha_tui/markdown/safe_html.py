"""Markdown as HTML that is safe to put in a page, whoever wrote it."""

from typing import TYPE_CHECKING

from apocrypha_tui.markdown.parser import parser

if TYPE_CHECKING:
    from markdown_it.token import Token

_LINK_SCHEMES = ("http://", "https://", "mailto:")
_DEEPEST_HEADING = 6


def markdown_html(source: str, *, top_heading: int | None = None) -> str:
    """Render Markdown so that it runs nothing and loads nothing.

    HTML shows as typed, an image as its description, and a link as its words unless it leads to
    the web or to a mail address. There is no `style` attribute, which a strict page refuses: an
    aligned cell has the class `align-left`, `align-center` or `align-right`.

    The end of a line is kept, as in the terminal. `top_heading` moves the headings so that the
    highest has that level.
    """
    tokens = parser().parse(source)
    for token in tokens:
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).removeprefix("text-").replace(":", "-"))
        if token.children:
            token.children = _without_loads(token.children)
    if top_heading is not None:
        _move_headings(tokens, top_heading)
    return str(parser().renderer.render(tokens, parser().options, {}))


def _without_loads(inline: list["Token"]) -> list["Token"]:
    """Replace each image by its description, and keep only the links that are allowed."""
    kept: list[Token] = []
    allowed = False
    for token in inline:
        if token.type == "image":
            kept += _words(token)
            continue
        if token.type == "link_open":
            allowed = str(token.attrGet("href")).lower().startswith(_LINK_SCHEMES)
            token.attrs.update(rel="noopener noreferrer", target="_blank")
        if allowed or token.type not in ("link_open", "link_close"):
            kept.append(token)
    return kept


def _words(token: "Token") -> list["Token"]:
    if token.children:
        return [word for child in token.children for word in _words(child)]
    words = " " if token.type.endswith("break") else token.content
    return [token.copy(type="text", tag="", nesting=0, attrs={}, content=words)]


def _move_headings(tokens: list["Token"], top: int) -> None:
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(top + levels.index(token.tag), _DEEPEST_HEADING)}"
