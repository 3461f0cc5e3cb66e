"""Linking a vault, and choosing how each of its folders is used."""

from functools import partial
from pathlib import Path

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import counted, one_line, shorten
from apocrypha_tui.features.notebook.files.disk.folder_uses import USES, Use
from apocrypha_tui.features.notebook.files.lookup.survey import VaultFolder
from apocrypha_tui.features.notebook.files.notebook import CardNotebook
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import ask_path
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step

_LONGEST_SUMMARY = 46
"""It leaves room for the folder's name in 80 columns. The preview has all of it."""
_CHOICES: dict[Use, tuple[str, str, str]] = {
    "cards": ("c", "Use its notes as cards", "They are listed, and offered as links."),
    "search only": (
        "s",
        "Keep it for search only",
        "As for a rulebook: a search finds its notes, but they are not people or places.",
    ),
    "left out": ("l", "Leave it out", "Its notes are not read. Cards that are in play stay."),
}


def link_vault(gm: Gm) -> Step:
    notebook = gm.campaign.notebook

    def link(path: Path) -> Menu | None:
        notebook.link(path)
        cards = counted(sum(card.in_vault for card in notebook.cards()), "card")
        gm.notify(one_line(f"{notebook.vault} is linked, and holds {cards}."))
        return folder_menu(notebook) if notebook.vault_folders()[1:] else None

    def unlink() -> None:
        notebook.unlink()
        gm.notify("The folder is no longer linked. Its files are as they were.")

    def ask() -> Question:
        return ask_path("The vault, or a folder of Markdown:", link)

    if notebook.vault is None:
        return ask()
    linked = one_line(str(notebook.vault))
    choices = [
        Choice("Choose which folders to use", partial(folder_menu, notebook), "f", preview=linked),
        Choice("Link another in its place", ask, "l", preview=linked),
        Choice("Unlink it", unlink, "u", preview=linked),
    ]
    return Menu("A folder is linked", choices)


def folder_menu(notebook: CardNotebook, last: str = "") -> Menu:
    """It comes back after each choice, with the cursor on the folder `last`."""
    if not (folders := notebook.vault_folders()):
        raise Refusal(one_line(f"There are no Markdown files in {notebook.vault}."))
    choices = [
        Choice(
            each.label,
            partial(_use_menu, notebook, each),
            price=shorten(each.contents, _LONGEST_SUMMARY),
            preview=f"{each.contents}. Enter changes how it is used, and esc is done.",
        )
        for each in folders
    ]
    at = next((place for place, each in enumerate(folders) if each.where == last), 0)
    return Menu("The vault's folders", choices, searchable=True, selected=at)


def _use_menu(notebook: CardNotebook, folder: VaultFolder) -> Menu:
    def choose(use: Use) -> Menu:
        if use != folder.use:
            notebook.use_folder(folder.where, use)
        return folder_menu(notebook, folder.where)

    choices = [
        Choice(label, partial(choose, use), key, "now" if use == folder.use else "", preview)
        for use, (key, label, preview) in _CHOICES.items()
    ]
    return Menu(folder.label, choices, selected=USES.index(folder.use))
