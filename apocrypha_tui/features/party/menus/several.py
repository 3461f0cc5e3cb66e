"""Correcting a command that is for one character or several."""

from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.party.rules.several import ForSeveral
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.fields import NO_YES, Answers, Field


def several_form(
    then: BaseTable, old: ForSeveral, rest: CommandFields[ForSeveral]
) -> CorrectionForm:
    """One character can be changed for another. Of several, each is in or out."""
    party = {who.name: who.id for who in then.characters if who.status == "active"}
    was = next((name for name, who in party.items() if who == old.who), "")
    one = Field("Who", was, "Who is meant?", [*party])
    each = {
        Field(name, NO_YES[who in old.named], options=NO_YES): who for name, who in party.items()
    }

    def build(answers: Answers) -> ForSeveral:
        if old.others:
            named = [who for field, who in each.items() if answers.yes(field)]
        else:
            named = [who for name, who in party.items() if name == answers[one]]
        if not named:
            raise Refusal("Say yes for someone, or else retract the entry.")
        return replace(rest.build(answers), who=named[0], others=tuple(named[1:]))

    return CorrectionForm([*(each if old.others else [one]), *rest.fields], build)
