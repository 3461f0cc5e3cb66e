"""The form that corrects one number, with a reason for the log."""

from collections.abc import Callable

from apocrypha_tui.application.dialogs import Form
from apocrypha_tui.application.fields import Answers, Field, reason_field
from apocrypha_tui.application.offers import command_form
from apocrypha_tui.engine.args import Adjustment, Args
from apocrypha_tui.engine.command import Command
from apocrypha_tui.engine.model import replace
from apocrypha_tui.engine.words import quoted
from apocrypha_tui.games.apocrypha.selection import ApocryphaActor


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
