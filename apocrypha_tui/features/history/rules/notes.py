"""Notes in the log, for everyone or for the GM alone."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.reading import NOT_TYPED
from apocrypha_tui.core.rulebook import FREE, Rulebook
from apocrypha_tui.features.table.rules.context import RuleContext

book = Rulebook("The log")


class Note(Command):
    pass


@book.rule(
    Note,
    "note -- TEXT",
    "note -- The ferry is gone.",
    aside=True,
    seats=True,
    assistant=FREE,
    in_a_pause=True,
    traits=Trait.NOTE | Trait.NO_EFFECT,
)
def note(context: RuleContext, command: Note) -> None:
    """Write a note that everyone may read. It goes into the recap."""
    context.needs_text("the note")
    if context.seat:
        context.anyone(context.own.id)
    context.say("Note")


class SecretNote(Command):
    card_edit: Annotated[bool, NOT_TYPED] = False
    """It only records what a program changed in a card."""


@book.rule(
    SecretNote,
    "secret -- TEXT",
    "secret -- The ferryman sank it.",
    aside=True,
    assistant=FREE,
    in_a_pause=True,
    traits=Trait.NOTE | Trait.NO_EFFECT,
)
def secret(context: RuleContext, command: SecretNote) -> None:
    """Write a note for the GM alone."""
    context.needs_text("the note")
    context.say_to_gm("Secret note")
