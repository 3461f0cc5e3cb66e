"""What a rule works on: the core's context, with what each feature adds to it."""

from typing import cast

from apocrypha_tui.core.model import CardId
from apocrypha_tui.features.adversaries.rules.context import AdversariesContext
from apocrypha_tui.features.rolls.rules.context import RollsContext
from apocrypha_tui.features.table.rules.services import Services
from apocrypha_tui.features.table.state import C_co, F_co, R_co, T_co
from apocrypha_tui.features.tracks.rules.context import TracksContext


class RuleContext(
    TracksContext[T_co, R_co, C_co],
    AdversariesContext[T_co, R_co, C_co, F_co],
    RollsContext[T_co, R_co, C_co],
):
    @property
    def services(self) -> Services:
        return cast("Services", self.engine.services)

    @property
    def spare_card(self) -> CardId:
        """While an entry that added a card is replaced, that card's id."""
        old = self.replay.old
        if old and any(edit.get("what") == "add" for edit in old.added_to("card_edits")):
            return old.card
        return CardId("")
