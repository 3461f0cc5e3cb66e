"""Offering back a card, a player's file or the house rules that have lost something."""

from functools import partial

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.notebook.menus.earlier_versions import difference_blocks, when
from apocrypha_tui.storage.restoring.lost_files import Loss
from apocrypha_tui.ui.dialogs import BackToTable, Block, Choice, Menu, Page, Paragraph, Step
from apocrypha_tui.ui.events import Changed
from apocrypha_tui.ui.phrases import phrase

_JOINED = "Restoring joins this computer's copy with whatever the file still holds."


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
        Paragraph(phrase(f"This computer has it as it was on {when(loss.at)}.")),
        Paragraph(),
    ]
    if loss.file.is_private:
        blocks.append(Paragraph(phrase(_JOINED)))
    else:
        blocks += difference_blocks(loss.file.path, loss.good)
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
