"""The form that corrects one number, with a reason for the log."""

from collections.abc import Callable

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.games.apocrypha.selection import ApocryphaActor
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field, reason_field


def correction_form(
    gm: ApocryphaActor,
    title: str,
    field: Field,
    what: str,
    correct: Callable[[Adjustment], Command],
) -> Form:
    """`what` names the number in a refusal."""
    reason = reason_field()

    def build(answers: Answers) -> Command:
        to = Args([quoted(answers[field])]).adjustment(what)
        return replace(correct(to), text=answers[reason])

    return command_form(gm, title, [field, reason], build)
