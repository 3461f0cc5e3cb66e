"""Writing down what the table has agreed."""

from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.features.notebook.menus.editing import OpenEdit
from apocrypha_tui.features.notebook.rules.cards import AddCard
from apocrypha_tui.features.story.rules.agreements import AGREEMENTS, agreement_cards
from apocrypha_tui.features.table.menus.controller import Gm
from apocrypha_tui.markdown import front_matter
from apocrypha_tui.ui.dialogs import Form, Step
from apocrypha_tui.ui.fields import Answers, Field

_QUESTION = "Setting, tone, and what stays out of the story or off screen. ctrl+s keeps it."


def agreements(gm: Gm) -> Form:
    cards = agreement_cards(gm.campaign.notebook)
    edit = OpenEdit(gm, cards[0].id) if cards else None
    body = front_matter.split(edit.text).body if edit else ""
    field = Field("Agreed", body.strip(), _QUESTION, multiline=True)

    def keep(answers: Answers) -> Step:
        if edit:
            if answers[field] != field.value:
                edit.save(f"{edit.text.removesuffix(body)}{answers[field]}\n")
            return None
        known = require_short(answers.required(field, "what you have agreed"))
        return gm.send(AddCard(name=AGREEMENTS, known=known))

    return Form("The table's agreements", [field], keep)
