"""Small pieces that several dialogs are drawn with."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from apocrypha_tui.core.text import clean, fold, one_line
from apocrypha_tui.frontends.tui.drawing.rows import Colour, Row, Run, wrap


class Margin(Widget):
    """A blank cell each side of a frame, which parts it from a table that cannot be faded."""


class Frame(Widget):
    """The border of a dialog, with a title above and a caption below."""

    BORDER_AND_PADDING = 4
    _NARROWEST = 12
    """With no room inside it, a scrollbar would come and go for ever."""
    _titles = ("", "")

    def set_width(self, width: int) -> None:
        self.styles.width = max(width, self._NARROWEST)
        if isinstance(self.parent, Margin):
            self.parent.styles.padding = (0, 1 if width + 2 <= self.app.size.width else 0)

    def set_titles(self, title: str, caption: str = "") -> None:
        if (title, caption) != self._titles:
            self._titles = (title, caption)
            self.border_title = Content(one_line(title))
            self.border_subtitle = Content(one_line(caption)) if caption else None


def paragraphs(
    words: str, width: int, tone: Colour = "plain", *, italic: bool = False
) -> list[Row]:
    """Prose that keeps its lines, with a hanging indent for `- ` bullets."""
    return [
        row
        for line in clean(words).split("\n")
        for row in wrap((Run(line, tone, italic=italic),), width, 2 if line[:2] == "- " else 0)
    ]


def padded(rows: Sequence[Row], height: int) -> list[Row]:
    """With blank rows added to fill a height."""
    blank: Row = ()
    return [*rows, *[blank] * (height - len(rows))]


def divider(width: int) -> Row:
    return (Run("─" * width, "line"),)


def search_rank(query: str, label: str, aside: str) -> int:
    """0 unless every word is in the label or what stands beside it; 2 if the label begins so."""
    typed = fold(query).strip()
    whole = fold(f"{label} {aside}")
    if not all(word in whole for word in typed.split()):
        return 0
    return 2 if fold(label).startswith(typed) else 1
