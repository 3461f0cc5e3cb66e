"""The form that makes a character: who they are, and then their game's own questions."""

from typing import cast

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.party.rules.party import NewCharacter
from apocrypha_tui.features.table.menus.controller import Controller
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Form
from apocrypha_tui.ui.fields import Answers, Field

WHO_THEY_ARE = "Who they are"
"""The first step, which a game's own questions may share."""


def new_character(actor: Controller) -> Form:
    def check(answers: Answers) -> None:
        called = Args([quoted(answers.required(name, "the name"))]).name("the name")
        require_unused(called, "a character", actor.table.characters)

    name = Field("Name", question="What are they called?", step=WHO_THEY_ARE, check=check)
    concept = Field("Concept", question="Who are they, in a sentence? Optional.", step=WHO_THEY_ARE)
    own = actor.plugin.choices.character_questions(actor) or _from_fields(actor)

    def build(answers: Answers) -> NewCharacter:
        command = own.build(answers, answers.required(name, "the name"))
        return replace(command, concept=answers[concept])

    return command_form(actor, "A new character", [name, concept, *own.fields], build)


def _from_fields(actor: Controller) -> Questions:
    rules = actor.state.game.rulebook.rules.values()
    kind = next(rule.command_type for rule in rules if Trait.MAKES_CHARACTER in rule.traits)
    made = CommandFields(actor.new_context, cast("type[NewCharacter]", kind), given={"name": "…"})
    return Questions(made.fields, lambda answers, name: replace(made.build(answers), name=name))
