"""What a rule works on: the core's context, with what each feature adds to it."""

from typing import cast

from apocrypha_tui.core.entry import Entry
from apocrypha_tui.core.ids import CardId
from apocrypha_tui.features.adversaries.rules.context import AdversariesContext
from apocrypha_tui.features.rolls.rules.context import RollsContext
from apocrypha_tui.features.table.rules.services import Services
from apocrypha_tui.features.table.state import C_co, F_co, R_co, T_co


class RuleContext(AdversariesContext[T_co, R_co, C_co, F_co], RollsContext[T_co, R_co, C_co]):
    spare_card = CardId("")
    """While an entry that added a card is replaced, that card's id."""

    @property
    def services(self) -> Services:
        return cast("Services", self.engine.services)

    def stand_in_for(self, entry: Entry) -> None:
        super().stand_in_for(entry)
        if any(edit.get("what") == "add" for edit in entry.added_to("card_edits")):
            self.spare_card = entry.card
