"""What several dialogs share: their frame, and the order of what a search finds."""

from textual.content import Content
from textual.widget import Widget

from apocrypha_tui.core.text import fold, one_line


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


def search_rank(query: str, label: str, aside: str) -> int:
    """0 unless every word is in the label or what stands beside it; 2 if the label begins so."""
    typed = fold(query).strip()
    whole = fold(f"{label} {aside}")
    if not all(word in whole for word in typed.split()):
        return 0
    return 2 if fold(label).startswith(typed) else 1
