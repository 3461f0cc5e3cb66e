"""Restoring a file from this computer's record: one that has lost something, or any card."""

from collections.abc import Iterator
from datetime import datetime
from difflib import unified_diff
from functools import partial
from pathlib import Path

from apocrypha_tui.application.dialogs import (
    BackToTable,
    Block,
    Choice,
    Heading,
    Menu,
    Page,
    Paragraph,
    Step,
)
from apocrypha_tui.application.events import Changed
from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.phrases import phrase
from apocrypha_tui.engine.refusal import Refusal
from apocrypha_tui.engine.text import counted, one_line
from apocrypha_tui.notebook.card import Card
from apocrypha_tui.notebook.card_files import content_of
from apocrypha_tui.storage.lost_files import Loss
from apocrypha_tui.storage.versions import Version

_MOST_LINES = 500
_JOINED = "Restoring joins this computer's copy with whatever the file still holds."


def _when(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().strftime("%d %b %H:%M")


def _lines(data: bytes | None) -> list[str]:
    return (data or b"").decode("utf-8-sig", "replace").splitlines()


def _differences(path: Path, restored: bytes) -> list[str]:
    """Each line begins with + if it comes back, - if it goes, or else a space."""
    lines = [*unified_diff(_lines(content_of(path)), _lines(restored), n=1, lineterm="")]
    return [" …" if line.startswith("@@") else line for line in lines[3:]]


def _difference_blocks(path: Path, restored: bytes) -> Iterator[Block]:
    yield Heading("What restoring changes", "+ comes back, - goes")
    lines = _differences(path, restored)
    for line in lines[:_MOST_LINES]:
        mark, text = line[0], one_line(line[1:])
        back, gone = mark == "+", mark == "-"
        words = phrase(text, "good" if back else "bad" if gone else "dim")
        yield Paragraph(words, term=phrase(mark))
    if more := len(lines[_MOST_LINES:]):
        yield Paragraph(phrase(f"and {counted(more, 'more line')}", "dim"))


# What was lost


def offer_lost_files(gm: GmController) -> Step:
    gm.look_for_lost_files()
    losses = gm.campaign.lost_files.open
    if not losses:
        gm.notify("The files are whole again: there is nothing to restore.")
        return BackToTable()
    return _choose_among(gm, losses)


def _choose_among(gm: GmController, losses: list[Loss]) -> Menu | Page:
    if len(losses) == 1:
        return _loss_page(gm, losses[0])
    each = (Choice(loss.headline, partial(_loss_page, gm, loss)) for loss in losses)
    kept = "What they hold now is kept as an earlier version."
    choices = [
        Choice("Restore them all", partial(_restore, gm, losses), "r", preview=kept),
        Choice("Accept them as they are", partial(_decline, gm, losses), "a"),
        Choice("Decide later", partial(_put_off, gm), "l"),
        *each,
    ]
    return Menu(f"{len(losses):,} files have lost something", choices)


def _loss_page(gm: GmController, loss: Loss) -> Page:
    blocks: list[Block] = [
        Paragraph(phrase(f"{loss.headline}.", "mixed")),
        Paragraph(phrase(one_line(str(loss.file.path)), "dim")),
        Paragraph(phrase(f"This computer has it as it was on {_when(loss.at)}.")),
        Paragraph(),
    ]
    if loss.file.is_private:
        blocks.append(Paragraph(phrase(_JOINED)))
    else:
        blocks += _difference_blocks(loss.file.path, loss.good)
    choices = [
        Choice("restore it", partial(_restore, gm, [loss]), "r"),
        Choice("accept the change", partial(_decline, gm, [loss]), "a"),
        Choice("later", partial(_put_off, gm), "l"),
    ]
    return Page("Restore this file?", lambda _: blocks, choices)


def _require_unchanged(gm: GmController, losses: list[Loss]) -> None:
    gm.campaign.lost_files.follow()
    now = {(each.file.path, each.cause, each.at) for each in gm.campaign.lost_files.open}
    if not now.issuperset((each.file.path, each.cause, each.at) for each in losses):
        raise Refusal("The files have just changed again: go back to the table, and look anew.")


def _restore(gm: GmController, losses: list[Loss]) -> Step:
    _require_unchanged(gm, losses)
    for loss in losses:
        gm.campaign.lost_files.restore(loss.file.path, loss.good)
    gm.campaign.notices.append(f"Restored: {losses[0].title if not losses[1:] else 'all of them'}.")
    gm.whispers.forget()
    gm.shared_events.publish(Changed())
    gm.campaign.follow_files()
    gm.show_notices()
    return _go_on(gm)


def _decline(gm: GmController, losses: list[Loss]) -> Step:
    _require_unchanged(gm, losses)
    for loss in losses:
        gm.campaign.lost_files.decline(loss.file.path)
    gm.notify("You will not be asked about that again.")
    return _go_on(gm)


def _go_on(gm: GmController) -> Step:
    gm.look_for_lost_files()
    more = gm.campaign.lost_files.open
    return BackToTable(_choose_among(gm, more) if more else None)


def _put_off(gm: GmController) -> Step:
    gm.losses_put_off = True
    return BackToTable()


# A card's earlier versions


def earlier_versions(gm: GmController, card: Card) -> Menu:
    def choice(version: Version) -> Choice:
        data = version.data or b""
        changed = [line for line in _differences(card.path, data) if line[0] in "+-"]
        back = [line[1:] for line in changed if line[0] == "+"]
        where = "saved here" if version.by_app else "from outside"
        return Choice(
            f"{_when(version.at)}, {where}",
            partial(_version_page, gm, card, version),
            price=f"+{len(back)} -{len(changed) - len(back)} lines",
            preview=one_line(" ".join(back))[:300],
        )

    choices = [*map(choice, gm.campaign.lost_files.earlier_versions(card.path))]
    if not choices:
        raise Refusal(f"This computer has no earlier version of {card.name}.")
    return Menu(f"Earlier versions of {card.name}", choices)


def _version_page(gm: GmController, card: Card, version: Version) -> Page:
    data = version.data or b""

    def restore() -> None:
        gm.campaign.lost_files.restore(gm.campaign.notebook.require(card.id).path, data)
        gm.notify(f"{card.name} is restored. What it held is now an earlier version.")
        gm.events.publish(Changed())

    title = f"{card.name}, as on {_when(version.at)}"
    choice = Choice("restore it", restore, "enter", closes=True)
    return Page(title, lambda _: [*_difference_blocks(card.path, data)], [choice])
