"""The notebook as a whole: what can be done with it, its problems and its trash."""

from collections.abc import Iterator
from functools import partial

from apocrypha_tui.core.model import CardId, CardKind
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, shorten
from apocrypha_tui.features.history.rules.undo import Redo, Undo
from apocrypha_tui.features.notebook.files.card import Problem
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.notebook.menus.card_choices import CardAction
from apocrypha_tui.features.notebook.menus.editing import KeptEdit
from apocrypha_tui.features.notebook.menus.new_card import Made, card_form
from apocrypha_tui.features.notebook.menus.reveal_preview import players_copies
from apocrypha_tui.features.notebook.menus.vault import link_vault
from apocrypha_tui.features.notebook.state import CardRef
from apocrypha_tui.features.story.menus.briefing import briefing_page
from apocrypha_tui.features.story.menus.plans import new_plan
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.ui.dialogs import Choice, Form, Menu


def _unsaved_edits(notebook: CardNotebook) -> Iterator[Problem]:
    for kept in KeptEdit.every(notebook):
        card = notebook.get(kept.card)
        where = f"of {card.name}" if card else f"of a card that has gone, in {kept.path},"
        yield Problem("file", card and card.id, f"An edit {where} was not saved.")


class ProblemCount:
    """Those of the cards are counted again only when one has changed."""

    def __init__(self, gm: Gm) -> None:
        self._notebook = gm.campaign.notebook
        self._counted = -1, 0

    @property
    def words(self) -> str:
        """The length of the list that `problem_menu` opens."""
        notebook, version = self._notebook, self._notebook.version
        if version != self._counted[0]:
            self._counted = version, len(notebook.faults())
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
        CardAction("D", "", "List the links that lead nowhere", partial(dead_link_menu, gm, show)),
        CardAction("T", "", "Restore a card from the trash", partial(trash, gm, show)),
        CardAction("L", "", "Link a vault, or choose its folders", partial(link_vault, gm)),
    ]


def problem_menu(gm: Gm, show: Made) -> Menu:
    notebook = gm.campaign.notebook
    if not (found := [*_unsaved_edits(notebook), *notebook.faults()]):
        raise Refusal("The notebook has no problems.")
    return _listed(f"{counted(len(found), 'problem')} in the notebook", found, show)


def dead_link_menu(gm: Gm, show: Made) -> Menu:
    if not (found := gm.campaign.notebook.dead_links()):
        raise Refusal("Every link leads to a card.")
    return _listed(f"{counted(len(found), 'card')} with links that lead nowhere", found, show)


def _listed(title: str, problems: list[Problem], show: Made) -> Menu:
    """Choosing a problem shows its card."""

    def go_to(card: CardId | None) -> None:
        if card:
            show(card)

    choices = [
        Choice(shorten(each.message), partial(go_to, each.card), "", each.kind, each.message)
        for each in problems
    ]
    return Menu(title, choices, searchable=True)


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
