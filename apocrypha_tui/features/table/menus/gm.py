"""The GM, as the features' menus see them. The application's `GmController` provides this."""

from abc import abstractmethod

from apocrypha_tui.core.ids import CharacterId
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.rules.bus import Bus
from apocrypha_tui.features.table.views.campaign import GmCampaign
from apocrypha_tui.ui.dialogs import Step


class Gm(Controller):
    campaign: GmCampaign
    bus: Bus
    long_break: bool
    """The last play is so old that a new session is offered."""
    scene_left_open: bool
    """A scene has just ended, and the GM has yet to say what became of all that was in it."""

    @abstractmethod
    def edit_sheet_outside(self, who: CharacterId) -> Step:
        """Hand a character's whole sheet to the GM's own editor."""
