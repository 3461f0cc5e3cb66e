"""The forms in which Apocrypha's own entries are corrected, at the table as it was before them."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.games.apocrypha.menus.roll_fields import (
    KeywordField,
    WhoField,
)
from apocrypha_tui.games.apocrypha.rules.abilities import UseAbility
from apocrypha_tui.games.apocrypha.rules.pack import ApocryphaRules, Depth
from apocrypha_tui.games.apocrypha.rules.state import ApocryphaTable
from apocrypha_tui.games.apocrypha.rules.stress import Resolve, Soothe, StressKeyword
from apocrypha_tui.ui.fields import NO_YES, Answers, Field

_DEPTHS: tuple[Depth, ...] = ("light", "deep")


def form(rules: ApocryphaRules, then: ApocryphaTable, command: Command) -> CorrectionForm | None:
    correction = None
    match command:
        case StressKeyword():
            correction = _stress(then, command)
        case Soothe() | Resolve():
            correction = _on_a_keyword(then, command)
        case UseAbility() if command.who is not None:
            correction = _on_a_keyword(then, command)
    return correction


def _on_a_keyword(
    then: ApocryphaTable, command: StressKeyword | Soothe | Resolve | UseAbility
) -> CorrectionForm:
    who = WhoField(then, command.who)
    keyword = KeywordField(who, command.keyword)

    def build(answers: Answers) -> Command:
        return replace(command, who=who.who(answers).id, keyword=keyword.required(answers))

    return CorrectionForm([who.field, keyword.field], build)


def _stress(then: ApocryphaTable, command: StressKeyword) -> CorrectionForm:
    who = WhoField(then, command.who)
    keyword = KeywordField(who, command.keyword)
    depth = Field("Depth", command.depth, "Light, or deep?", _DEPTHS)
    free = Field("Free", NO_YES[command.free], "After a failure it costs no Fear.", NO_YES)

    def build(answers: Answers) -> StressKeyword:
        return replace(
            command,
            who=who.who(answers).id,
            keyword=keyword.required(answers),
            depth=next(each for each in _DEPTHS if each == answers[depth]),
            free=answers.yes(free),
        )

    return CorrectionForm([who.field, keyword.field, depth, free], build)
