"""What `pc add` is in every game."""

from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.reading import Clause, reads_name, reads_text
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Name, Text
from apocrypha_tui.features.party.rules.sheet import Sheet
from apocrypha_tui.features.table.rules.context import RuleContext


class NewCharacter(Command):
    """A game's `pc add` adds its own fields, and has the trait `MAKES_CHARACTER`."""

    name: Annotated[Name, reads_name("the character's name")]
    concept: Annotated[Text, reads_text("the concept"), Clause()] = ""


def join_party(context: RuleContext, who: Character, sheet: Sheet) -> None:
    """Add a new character, and tell of their ratings."""
    context.add_character(who)
    context.say(", at ".join([f"{who.name} joins the party", *sheet.figures]))
    if ratings := [item.rated for item in sheet.items if item.rating is not None]:
        context.say(", ".join(ratings))
    context.highlight(who.name, "joined the party")
