"""The notebook as a whole: its problems, its trash, and the vault that is linked to it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.history.rules.undo import Redo, Undo
from apocrypha_tui.features.notebook.files.card import Problem
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.notebook.menus.card_choices import CardAction
from apocrypha_tui.features.notebook.menus.editing import KeptEdit
from apocrypha_tui.features.notebook.menus.new_card import Made, card_form
from apocrypha_tui.features.notebook.menus.reveal_preview import players_copies
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.story.menus.briefing import briefing_page
from apocrypha_tui.features.story.menus.plans import new_plan
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import ask_path
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Question, Step

_MOST_LISTED = 200


def _unsaved_edits(notebook: CardNotebook) -> Iterator[Problem]:
    for kept in KeptEdit.every(notebook):
        card = notebook.get(kept.card)
        where = f"of {card.name}" if card else f"of a card that has gone, in {kept.path},"
        yield Problem("file", card and card.id, f"An edit {where} was not saved.")


class ProblemCount:
    """Those of the cards are counted again only when one has changed: that follows every link."""

    def __init__(self, gm: Gm) -> None:
        self._notebook = gm.campaign.notebook
        self._counted = -1, 0

    @property
    def words(self) -> str:
        """A link to a card that is still to be written is listed, but is no cause for alarm."""
        notebook, version = self._notebook, self._notebook.version
        if version != self._counted[0]:
            self._counted = version, sum(each.kind != "link" for each in notebook.problems())
        total = self._counted[1] + len(KeptEdit.every(notebook))
        return counted(total, "problem") if total else ""


def new_of_kind(gm: Gm, name: str, kind: CardKind | None, made: Made) -> Form:
    return (
        new_plan(gm, made, name) if kind == "scene" else card_form(gm, name, kind or "person", made)
    )


def on_notebook(gm: Gm, show: Made) -> list[CardAction]:
    return [
        CardAction("n", "new", "Write a new card", partial(card_form, gm, made=show)),
        CardAction("N", "", "Plan a scene", partial(new_plan, gm, show)),
        CardAction("R", "", "Read what the players have", partial(players_copies, gm)),
        CardAction("B", "", "Your briefing", partial(briefing_page, gm.campaign)),
        CardAction("u", "undo", "Undo the last entry of the log", partial(gm.send, Undo())),
        CardAction("U", "", "Redo it", partial(gm.send, Redo())),
        CardAction("P", "", "List the notebook's problems", partial(problem_menu, gm, show)),
        CardAction("T", "", "Restore a card from the trash", partial(trash, gm, show)),
        CardAction("L", "", "Link a vault, or a folder of Markdown", partial(link_vault, gm)),
    ]


def problem_menu(gm: Gm, show: Made) -> Menu:
    """Choosing a problem shows its card."""

    def go_to(card: CardId | None) -> None:
        if card:
            show(card)

    notebook = gm.campaign.notebook
    if not (found := [*_unsaved_edits(notebook), *notebook.problems()]):
        raise Refusal("The notebook has no problems.")
    choices = [
        Choice(shorten(each.message), partial(go_to, each.card), "", each.kind, each.message)
        for each in found[:_MOST_LISTED]
    ]
    caption = f"the first {_MOST_LISTED} of {len(found):,}" if found[_MOST_LISTED:] else ""
    return Menu("Problems in the notebook", choices, caption, searchable=True)


def trash(gm: Gm, show: Made | None = None) -> Menu:
    notebook = gm.campaign.notebook

    def restore(card: CardRef) -> None:
        notebook.restore(card.id)
        gm.notify(f"{card.name} is back in the notebook.")
        if show:
            show(card.id)

    choices = [Choice(c.name, partial(restore, c), price=c.kind) for c in notebook.trashed()]
    if not choices:
        raise Refusal("The notebook's trash is empty.")
    return Menu("Restore which card?", choices, searchable=True)


def link_vault(gm: Gm) -> Step:
    notebook = gm.campaign.notebook

    def link(path: Path) -> None:
        notebook.link(path)
        cards = counted(sum(card.in_vault for card in notebook.cards()), "card")
        gm.notify(one_line(f"{notebook.vault} is linked, and holds {cards}."))

    def unlink() -> None:
        notebook.unlink()
        gm.notify("The folder is no longer linked. Its files are as they were.")

    def ask() -> Question:
        return ask_path("The vault, or a folder of Markdown:", link)

    if notebook.vault is None:
        return ask()
    linked = one_line(str(notebook.vault))
    choices = [
        Choice("Link another in its place", ask, "l", preview=linked),
        Choice("Unlink it", unlink, "u", preview=linked),
    ]
    return Menu("A folder is linked", choices)
