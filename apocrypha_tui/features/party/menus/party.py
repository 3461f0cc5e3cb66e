"""The party menu, and the GM's page of a character's sheet."""

from functools import partial
from typing import TYPE_CHECKING

from apocrypha_tui.core.holders import Owner
from apocrypha_tui.core.model import CharacterId
from apocrypha_tui.core.table import Character
from apocrypha_tui.features.advancement.menus import level_up_of
from apocrypha_tui.features.gear.menus.gear import holding_choices
from apocrypha_tui.features.moves.menus import playbook_move_choices
from apocrypha_tui.features.party.menus import allies, groups
from apocrypha_tui.features.party.menus.groups import sheet_keys
from apocrypha_tui.features.party.menus.sheets import edit_words, secret_notes
from apocrypha_tui.features.party.rules.party import Bench, BringBack, Die, RemoveCharacter
from apocrypha_tui.features.party.views import sheet_page
from apocrypha_tui.features.playbooks.menus import choose_or_make
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.features.table.menus.offers import offer
from apocrypha_tui.ui.dialogs import (
    Block,
    Choice,
    Heading,
    MarkdownText,
    Menu,
    Page,
    Paragraph,
    confirm,
)
from apocrypha_tui.ui.on_first_use import OnFirstUse
from apocrypha_tui.ui.pictures import PictureView

if TYPE_CHECKING:
    from apocrypha_tui.features.pictures.menus import showing
else:
    showing = OnFirstUse("features.pictures.menus.showing", seldom=True)


def party(gm: Gm) -> Menu:
    who = gm.state.who
    choices = _in_play(gm, who) if who else []
    choices.append(Choice("Make a new character", partial(choose_or_make, gm), "n"))
    choices += allies.party_choices(gm, "A" if any(c.key == "a" for c in choices) else "a")
    choices += groups.party_choices(gm)
    choices += (
        Choice(c.name, partial(_out_of_play, gm, c), "", c.status, "Bring back or remove.")
        for c in gm.table.characters
        if c.status != "active"
    )
    return Menu(who.name if who else "The party", choices)


def _in_play(gm: Gm, who: Character) -> list[Choice]:
    return [
        Choice("Read the sheet", partial(_read, gm, who.id), "i"),
        *_changes(gm, who),
        offer(gm, "Bench, while the player is away", Bench(who=who.id), "b"),
        offer(gm, "Death", Die(who=who.id), "D", ask=f"How does {who.name} die?"),
        _removal(gm, who),
    ]


def _changes(gm: Gm, who: Character) -> list[Choice]:
    game = gm.plugin.choices
    return [
        Choice("Edit the name, concept and notes", partial(edit_words, gm, who.id), "e"),
        Choice("Your secret notes on them", partial(secret_notes, gm, who.id), "N"),
        Choice("Portrait", partial(showing.portrait, gm, who.id), "#"),
        *game.sheet_choices(gm, who),
        *playbook_move_choices(gm, who),
        Choice("Level up", partial(level_up_of, gm, who.id), "g"),
        Choice("Edit the whole sheet in $EDITOR", partial(gm.edit_sheet_outside, who.id), "E"),
    ]


def _removal(gm: Gm, who: Character) -> Choice:
    remove = partial(gm.send, RemoveCharacter(who=who.id))

    def question() -> Menu:
        preview = f"{gm.preview(RemoveCharacter(who=who.id)).text}. Undo brings them back."
        return confirm(f"Remove {who.name}?", "Remove them", remove, preview)

    return Choice("Remove from the campaign", question, "X")


def _out_of_play(gm: Gm, who: Character) -> Menu:
    choices = [
        offer(gm, "Bring back into play", BringBack(who=who.id), "b"),
        Choice("Read the sheet", partial(_read, gm, who.id), "i"),
        *holding_choices(gm, Owner(character=who.id)),
        _removal(gm, who),
    ]
    return Menu(who.name, choices, who.status)


def sheet(gm: Gm) -> Page:
    return _read(gm, gm.who.id)


def _read(gm: Gm, which: CharacterId) -> Page:
    def change() -> Menu:
        who = gm.character(which)
        return Menu(who.name, _changes(gm, who))

    def content(_: str) -> list[Block]:
        blocks = sheet_page(gm.state, which)
        if secret := gm.table.gm_notes_on(which):
            blocks += Paragraph(), Heading("Your secret notes"), MarkdownText(secret)
        return blocks

    choices = [
        Choice("change", change, "e"),
        Choice("notes", partial(edit_words, gm, which), "n"),
        Choice("secret notes", partial(secret_notes, gm, which), "N"),
        Choice("$EDITOR", partial(gm.edit_sheet_outside, which), "E"),
        *sheet_keys(gm, which),
    ]

    def pictures() -> list[PictureView]:
        own = (each.picture for each in gm.table.portraits if each.who == which)
        return [gm.campaign.pictures.copy_preview(picture) for picture in own]

    return Page("Character sheet", content, choices, pictures=pictures)
