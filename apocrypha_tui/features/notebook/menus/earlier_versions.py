"""A card's earlier versions, and what restoring one would change."""

from collections.abc import Iterator
from datetime import datetime
from difflib import unified_diff
from functools import partial
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.notebook.files.card import Card
from apocrypha_tui.features.notebook.files.disk.card_files import content_of
from apocrypha_tui.features.notebook.files.earlier_versions import FileVersion
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.dialogs import Block, Choice, Heading, Menu, Page, Paragraph
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.phrases import phrase

_MOST_LINES = 500


def when(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().strftime("%d %b %H:%M")


def _lines(data: bytes | None) -> list[str]:
    return (data or b"").decode("utf-8-sig", "replace").splitlines()


def _differences(path: Path, restored: bytes) -> list[str]:
    """Each line begins with + if it comes back, - if it goes, or else a space."""
    lines = [*unified_diff(_lines(content_of(path)), _lines(restored), n=1, lineterm="")]
    return [" …" if line.startswith("@@") else line for line in lines[3:]]


def difference_blocks(path: Path, restored: bytes) -> Iterator[Block]:
    yield Heading("What restoring changes", "+ comes back, - goes")
    lines = _differences(path, restored)
    for line in lines[:_MOST_LINES]:
        mark, text = line[0], one_line(line[1:])
        back, gone = mark == "+", mark == "-"
        words = phrase(text, "good" if back else "bad" if gone else "dim")
        yield Paragraph(words, term=phrase(mark))
    if more := len(lines[_MOST_LINES:]):
        yield Paragraph(phrase(f"and {counted(more, 'more line')}", "dim"))


def earlier_versions(gm: Gm, card: Card) -> Menu:
    def choice(version: FileVersion) -> Choice:
        data = version.data or b""
        changed = [line for line in _differences(card.path, data) if line[0] in "+-"]
        back = [line[1:] for line in changed if line[0] == "+"]
        where = "saved here" if version.by_app else "as found"
        return Choice(
            f"{when(version.at)}, {where}",
            partial(_version_page, gm, card, version),
            price=f"+{len(back)} -{len(changed) - len(back)} lines",
            preview=shorten(one_line(" ".join(line for line in back if line.strip("- "))), 200),
        )

    choices = [*map(choice, gm.campaign.lost_files.earlier_versions(card.path))]
    if not choices:
        raise Refusal(f"This computer has no earlier version of {card.name}.")
    return Menu(f"Earlier versions of {card.name}", choices)


def _version_page(gm: Gm, card: Card, version: FileVersion) -> Page:
    data = version.data or b""

    def restore() -> None:
        gm.campaign.lost_files.restore(gm.campaign.notebook.require(card.id).path, data)
        gm.notify(f"{card.name} is restored. What it held is now an earlier version.")
        gm.events.publish(Changed())

    title = f"{card.name}, as on {when(version.at)}"
    choice = Choice("restore it", restore, "enter", closes=True)
    return Page(title, lambda _: [*difference_blocks(card.path, data)], [choice])
