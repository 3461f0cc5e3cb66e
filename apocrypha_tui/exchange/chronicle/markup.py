"""Building HTML so that a plain string is always text, and never markup."""

from collections.abc import Iterable
from html import escape

from apocrypha_tui.markdown.safe_html import markdown_html


class Html(str):
    """What `tag` leaves as it is."""

    __slots__ = ()


Content = str | Iterable["Content"]


def joined(*contents: Content) -> Html:
    def html(content: Content) -> str:
        if isinstance(content, str):
            return content if isinstance(content, Html) else escape(content)
        return "".join(map(html, content))

    return Html(html(contents))


def tag(selector: str, *contents: Content, **attributes: str) -> Html:
    """`selector` is the element's name and then its classes, as in `p.note.dim`."""
    name, *classes = selector.split(".")
    if any(classes):
        attributes["class"] = " ".join(filter(None, classes))
    listed = "".join(f' {k.replace("_", "-")}="{escape(v)}"' for k, v in attributes.items())
    return Html(f"<{name}{listed}>{joined(*contents)}</{name}>")


def optional(selector: str, *contents: Content) -> Html:
    """An element, or nothing if it would be empty."""
    inner = joined(*contents)
    return tag(selector, inner) if inner else inner


def markdown(source: str, *, top_heading: int) -> Html:
    return optional("div.prose", Html(markdown_html(source, top_heading=top_heading)))
