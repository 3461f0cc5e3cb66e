"""Pictures as rows of half blocks. It loads Pillow, so import it in the thread that draws them."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageOps
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich_pixels import HalfcellRenderer
from textual.strip import Strip

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.drawing.figures import at_most, paragraphs
from apocrypha_tui.frontends.tui.drawing.rows import plain
from apocrypha_tui.ui.pictures import PictureView

_MOST_COLOURS = 96
"""Few enough that neighbouring cells often share a style, which is far less to send."""
_DARK_TO_LIGHT = " .:-=+*#%@"
_SMALLEST = 18, 7
"""The columns and rows in which a picture can still be made out."""


class Canvas(NamedTuple):
    """Where pictures are drawn."""

    width: int
    height: int
    paper: Style
    in_colour: bool
    ascii: bool


def picture_strips(pictures: Sequence[PictureView], canvas: Canvas) -> list[Strip]:
    """As many as fit, side by side or one below another. The last label counts the others."""
    across = canvas.width > 3 * canvas.height
    room = canvas.width // _SMALLEST[0] if across else canvas.height // _SMALLEST[1]
    shown = pictures[: max(room, 1)]
    labels = [each.label for each in shown]
    if more := len(pictures) - len(shown):
        labels[-1] = " · ".join(filter(None, (f"+{more} more", labels[-1])))
    each = canvas._replace(
        width=canvas.width // len(shown) if across else canvas.width,
        height=canvas.height if across else canvas.height // len(shown),
    )
    parts = [_framed(picture, label, each) for picture, label in zip(shown, labels, strict=True)]
    if across:
        return [Strip.join(row) for row in zip(*parts, strict=True)]
    return [strip for part in parts for strip in part]


def _framed(picture: PictureView, label: str, canvas: Canvas) -> list[Strip]:
    """In the middle of the canvas, with its label beneath."""
    beneath = _words(label, canvas, max(canvas.height // 6, 1))
    room = canvas._replace(width=max(canvas.width - 2, 1), height=canvas.height - len(beneath))
    try:
        strips = _pixels(picture.load(), room) if room.height > 0 else []
    except Refusal as refusal:
        strips = _words(str(refusal), canvas, room.height)
    strips += beneath
    blank = Strip.blank(canvas.width, canvas.paper)
    above = (canvas.height - len(strips)) // 2
    centred = (each.text_align(canvas.width, "center").apply_style(canvas.paper) for each in strips)
    return [*[blank] * above, *centred, *[blank] * canvas.height][: canvas.height]


def _words(words: str, canvas: Canvas, most: int) -> list[Strip]:
    width = max(canvas.width - 2, 1)
    rows = at_most(paragraphs(words, width), most, width) if words else []
    lines = (plain(row).rstrip() for row in rows)
    return [Strip([Segment(line)], cell_len(line)) for line in lines]


def _pixels(image: Image.Image, canvas: Canvas) -> list[Strip]:
    scale = min(canvas.width / image.width, 2 * canvas.height / image.height)
    columns, rows = max(round(image.width * scale), 1), max(round(image.height * scale / 2), 1)
    if not canvas.in_colour:
        greys = ImageOps.autocontrast(image.resize((columns, rows)).convert("L")).tobytes()
        marks = "".join(_DARK_TO_LIGHT[grey * len(_DARK_TO_LIGHT) // 256] for grey in greys)
        lines = (marks[start : start + columns] for start in range(0, len(marks), columns))
        return [Strip([Segment(line)], columns) for line in lines]
    small = image.resize((columns, 2 * rows), Image.Resampling.LANCZOS)
    cells = HalfcellRenderer().render(
        small.quantize(_MOST_COLOURS, Image.Quantize.FASTOCTREE), None
    )
    if canvas.ascii:
        cells = [cell if cell.text == "\n" else Segment(" ", cell.style) for cell in cells]
    return [Strip(Segment.simplify(line), columns) for line in Segment.split_lines(cells)]
