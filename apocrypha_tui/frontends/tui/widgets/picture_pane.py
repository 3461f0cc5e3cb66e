"""A pane that previews pictures. They are read and drawn in a thread, so no key waits for one."""

import asyncio
from collections.abc import Sequence
from functools import partial

from rich.style import Style
from textual import getters
from textual.geometry import Size
from textual.strip import Strip

from apocrypha_tui.features.pictures.files.jobs import in_a_thread
from apocrypha_tui.frontends.tui.base_app import BaseApp
from apocrypha_tui.frontends.tui.widgets.rows_widget import FittedWidget
from apocrypha_tui.ui.pictures import PictureView

_Look = tuple[Size, Style, bool, bool]
"""A size, the style of the paper, whether there are colours, and whether only ASCII is drawn."""
_Wanted = tuple[tuple[PictureView, ...], _Look]


def _strips(pictures: Sequence[PictureView], look: _Look) -> list[Strip]:
    from apocrypha_tui.frontends.tui.drawing.half_blocks import Canvas, picture_strips

    (width, height), paper, in_colour, ascii = look
    return picture_strips(pictures, Canvas(width, height, paper, in_colour, ascii))


class PicturePane(FittedWidget):
    app = getters.app(BaseApp)
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.pictures: tuple[PictureView, ...] = ()
        self._drawn: tuple[_Wanted | None, list[Strip]] = None, []
        self._drawing = False

    def show(self, pictures: Sequence[PictureView]) -> None:
        if tuple(pictures) != self.pictures:
            self.pictures = tuple(pictures)
            self.refresh()

    @property
    def _wanted(self) -> _Wanted:
        app = self.app
        return self.pictures, (self.size, self.visual_style.rich_style, app.colours > 0, app.ascii)

    def render_line(self, y: int) -> Strip:
        """It is blank until its pictures are drawn, so one never stands for another."""
        (drawn, strips), paper = self._drawn, self.visual_style.rich_style
        self._draw_soon()
        if drawn is None or drawn[0] != self.pictures or y >= len(strips):
            return Strip.blank(self.size.width, paper)
        return strips[y].adjust_cell_length(self.size.width, paper)

    def _draw_soon(self) -> None:
        if self.pictures and not self._drawing and self._drawn[0] != self._wanted:
            self._drawing = True
            self.run_worker(self._draw())

    async def _draw(self) -> None:
        """One at a time, so pictures that the cursor only passed over are never read."""
        try:
            if (wanted := self._wanted)[0] and self.size.area:
                job = in_a_thread(partial(_strips, *wanted))
                self._drawn = wanted, await asyncio.wrap_future(job)
        finally:
            self._drawing = False
        self.refresh()
