"""Setting the height of a pane from what it holds."""

from textual.widget import Widget


def set_height(widget: Widget, height: int) -> None:
    """A widget with no rows is hidden. Nothing is laid out again unless something changes."""
    widget.display = height > 0
    now = widget.styles.height
    if height > 0 and (now is None or now.cells != height):
        widget.styles.height = height
