"""The form in which an adversary is written up or edited."""

from typing import Generic

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.text import capital, with_article
from apocrypha_tui.features.adversaries.rules.writing_up import AddFoe, EditFoe
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.features.table.rules.descriptions import C, F, R, T
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field, reason_field


class FoeForm(Generic[T, R, C, F]):
    """It asks for the fields of `foe add`. A game whose sheets hold more makes a subclass."""

    def __init__(self, gm: Actor[T, R, C, F], foe: F | None, *, waiting: bool = False) -> None:
        """Without a `foe`, it writes up a new one."""
        self.gm, self.foe, self._reason = gm, foe, reason_field()
        game = gm.state.game
        adding, self._figures = game.rulebook.type_of(AddFoe), game.foe_type.figures()
        start: Json = self.starting_figures() | {"waiting": waiting}
        if foe:
            start = {field: value for field, value in foe if field in adding.model_fields}
        given = {"count": 1, "waiting": False} if foe else {}
        self.asked = CommandFields(gm.new_context, adding, start=start, given=given)

    def form(self) -> Form:
        fields, noun = [*self.asked.fields], self.gm.state.game.foe_type.noun
        after_figures = 1 + len(self._figures)
        fields[after_figures:after_figures] = self.own_fields()
        title = capital(with_article(noun))
        if self.foe:
            title, fields = f"Edit {self.foe.name}", [*fields, self._reason]
        return command_form(self.gm, title, fields, self._command, self.advice)

    def starting_figures(self) -> Json:
        return {figure.field: figure.start for figure in self._figures}

    def own_fields(self) -> list[Field]:
        """The game's own, which follow the figures."""
        return []

    def own_values(self, answers: Answers) -> Json:
        """What `own_fields` give the command."""
        return {}

    def advice(self, answers: Answers) -> str:
        """The form's caption."""
        return ""

    def _command(self, answers: Answers) -> Command:
        new = self.asked.build(answers)
        values = dict(new) | self.own_values(answers)
        if self.foe is None:
            return new.model_validate(values)
        del values["count"], values["waiting"]
        values |= {"foe": self.foe.id, "text": answers[self._reason]}
        return self.gm.state.game.rulebook.type_of(EditFoe).model_validate(values)
