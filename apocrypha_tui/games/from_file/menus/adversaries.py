"""An adversary's form, and its fields."""

from functools import partial

from apocrypha_tui.core.model import Json
from apocrypha_tui.features.adversaries.menus.sheet_form import FoeForm
from apocrypha_tui.games.from_file.actor import FileActor
from apocrypha_tui.games.from_file.menus.fields import foes_fields
from apocrypha_tui.games.from_file.rules.fields import fields_for
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import Adversary, FileTable, Hero
from apocrypha_tui.ui.dialogs import Choice


class AdversaryForm(FoeForm[FileTable, GameFile, Hero, Adversary]):
    def starting_figures(self) -> Json:
        return {"health": self.gm.rules.foes.health}


def foe_form(gm: FileActor, foe: Adversary | None, /, *, waiting: bool = False) -> AdversaryForm:
    return AdversaryForm(gm, foe, waiting=waiting)


def foe_choices(gm: FileActor, foe: Adversary, /) -> list[Choice]:
    names = ", ".join(field.name for field in fields_for(gm.rules, "adversaries"))
    return (
        [Choice("Details", partial(foes_fields, gm, foe.id), "f", preview=names)] if names else []
    )
