"""The dialogs that importing, exporting and handing on a setting share."""

from collections.abc import Callable, Sequence

from apocrypha_tui.exchange.report import ReportLine
from apocrypha_tui.ui.dialogs import (
    Block,
    Choice,
    Menu,
    Page,
    Paragraph,
    Step,
    nothing,
)
from apocrypha_tui.ui.phrases import phrase


def report_page(title: str, lines: Sequence[ReportLine], *after: Block) -> Page:
    blocks: list[Block] = [Paragraph(phrase(lines[0].text, "title")), Paragraph()]
    blocks += (Paragraph(phrase(x.text, "mixed" if x.warning else "plain")) for x in lines[1:])
    return Page(title, lambda _: [*blocks, *after])


def in_the_way(
    title: str, decline: str, them: str, overwrite: Callable[[], Step], about: str
) -> Menu:
    # Undo cannot bring a file back, so a second Enter must not be the one that overwrites it.
    choices = [
        Choice(decline, nothing, "n", preview=about),
        Choice(f"Overwrite {them}", overwrite, "y", preview=about),
    ]
    return Menu(title, choices)
