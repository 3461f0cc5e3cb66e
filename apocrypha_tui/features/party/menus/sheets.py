"""The forms that make a character, and those for a sheet's name, notes and new named parts."""

from collections.abc import Callable
from typing import cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import quoted, require_short
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import CharacterId, Json, replace
from apocrypha_tui.features.party.rules.party import EditCharacter, NewCharacter, NoteOnCharacter
from apocrypha_tui.features.party.views import sheet_page
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.controller import Controller, Gm
from apocrypha_tui.features.table.menus.game_choices import Questions
from apocrypha_tui.features.table.menus.offers import command_form
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.dialogs import Block, Form
from apocrypha_tui.ui.fields import Answers, Field


def sheet_after(actor: Controller, command: Command) -> list[Block]:
    """The sheet that a command would make or change, once the GM had carried it out."""
    return sheet_page(*actor.state_after(command))


def edit_words(actor: Controller, which: CharacterId) -> Form:
    who = actor.character(which)
    readers = "The player" if actor.is_gm else "Everyone at the table"
    about = f"Appearance, personality, goals, backstory. {readers} can read these."
    about += " Anything marked Secret: or GM: is for the GM alone."
    name = Field("Name", who.name, "" if actor.is_gm else "A new name needs the GM's approval.")
    concept = Field("Concept", who.concept, "Who are they, in a sentence?")
    notes = Field("Notes", who.notes, about, multiline=True)

    def build(answers: Answers) -> EditCharacter:
        answers.required(name, "the name")
        return EditCharacter(
            who=which,
            name=answers.changed(name),
            concept=answers.changed(concept),
            notes=answers.changed(notes),
        )

    return command_form(actor, f"Edit {who.name}", [name, concept, notes], build)


MEANING = "A line on what it means. Optional."


def new_part_form(
    actor: Actor, noun: str, question: str, gain: Callable[[str, str], Command]
) -> Form:
    """`gain` makes the command from the new part's name and meaning."""
    name, about = Field(noun, question=question), Field("Meaning", question=MEANING)

    def build(answers: Answers) -> Command:
        return gain(answers.required(name, "its name"), answers[about])

    return command_form(actor, f"A new {noun}", [name, about], build)


def secret_notes(gm: Gm, who: CharacterId) -> Form:
    notes = Field("Notes", gm.table.gm_notes_on(who), "No player sees these.", multiline=True)

    def build(answers: Answers) -> Command:
        return NoteOnCharacter(who=who, replace=True, text=require_short(answers[notes]))

    return command_form(gm, f"Your notes on {gm.character(who).name}", [notes], build)


WHO_THEY_ARE = "Who they are"
"""The first step, which a game's own questions may share."""


def name_field(actor: Controller, about: str = "") -> Field:
    """A new character's name. `about` follows the question."""

    def check(answers: Answers) -> None:
        called = Args([quoted(answers.required(name, "the name"))]).name("the name")
        require_unused(called, "a character", actor.table.characters)

    question = f"What are they called?\n{about}".rstrip()
    name = Field("Name", question=question, step=WHO_THEY_ARE, check=check)
    return name


def new_character(actor: Controller) -> Form:
    name, own = name_field(actor), own_questions(actor, {})
    concept = Field("Concept", question="Who are they, in a sentence? Optional.", step=WHO_THEY_ARE)

    def build(answers: Answers) -> NewCharacter:
        command = own.build(answers, answers.required(name, "the name"))
        return replace(command, concept=answers[concept])

    return command_form(actor, "A new character", [name, concept, *own.fields], build)


def own_questions(actor: Controller, ready: Json) -> Questions:
    """The game's questions about a new character, but for those that a playbook has answered."""
    if own := actor.plugin.choices.character_questions(actor, ready):
        return own
    rules = actor.state.game.rulebook.rules.values()
    kind = next(rule.command_type for rule in rules if Trait.MAKES_CHARACTER in rule.traits)
    given = {key: value for key, value in ready.items() if key in kind.model_fields}
    given |= {"name": "…", "concept": ""}
    made = CommandFields(actor.new_context, cast("type[NewCharacter]", kind), given=given)
    return Questions(made.fields, lambda answers, name: replace(made.build(answers), name=name))
