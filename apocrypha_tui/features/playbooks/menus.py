"""Picking a ready-made character, and naming them."""

from collections.abc import Callable
from functools import partial

from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import one_line
from apocrypha_tui.features.notebook.rules.links_in_sheets import PlayersProse
from apocrypha_tui.features.party.menus.sheets import name_field, new_character, own_questions
from apocrypha_tui.features.playbooks.rules.adding import AddReadyMade
from apocrypha_tui.features.playbooks.rules.sheets import ReadyMade, ready_made, sheet_fields
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.ui.fields import Answers


def choose_or_make(actor: Controller) -> Step:
    """The GM's way to a new character."""
    return picker(actor, partial(naming_form, actor), partial(new_character, actor))


def _about(actor: Controller, each: ReadyMade) -> str:
    """A newcomer reads it as they would a sheet's notes, without what is marked secret."""
    about = each.playbook.about
    return about if actor.is_gm else " ".join(PlayersProse(actor.table).markdown(about)).strip()


def picker(
    actor: Controller, pick: Callable[[ReadyMade], Step], from_scratch: Callable[[], Step]
) -> Step:
    """With no ready-made characters, it goes straight to making one."""
    if not (offered := ready_made(actor.rules)):
        return from_scratch()
    taken = {who.concept: who.name for who in actor.table.party}
    choices = [
        Choice(
            each.name,
            partial(pick, each),
            price=f"{taken[each.name]} is one" if each.name in taken else "",
            preview=one_line(_about(actor, each)),
        )
        for each in offered
    ]
    scratch = Choice("Make one from scratch", from_scratch, preview="Answer the game's questions.")
    return Menu("A new character", [*choices, scratch], searchable=True)


def naming_form(actor: Controller, chosen: ReadyMade) -> Form:
    """It asks for a name, and for whatever the playbook leaves out."""
    ready: Json = sheet_fields(actor.state.game, actor.rules, chosen.playbook, actor.table)
    name, own = name_field(actor, _about(actor, chosen)), own_questions(actor, ready)

    def build(answers: Answers) -> AddReadyMade:
        called = answers.required(name, "the name")
        rest = actor.saved(own.build(answers, called)) if own.fields else None
        return AddReadyMade(name=called, playbook=chosen.id, rest=rest)

    return command_form(actor, chosen.name, [name, *own.fields], build)
