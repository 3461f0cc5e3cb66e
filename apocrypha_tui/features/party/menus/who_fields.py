"""The first questions about a new character, which every game asks."""

from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.ui.fields import Answers, Field

_STEP = "Who they are"


def who_fields(actor: Actor) -> tuple[Field, Field]:
    """The name and the concept."""

    def check(answers: Answers) -> None:
        called = Args([quoted(answers.required(name, "the name"))]).name("the name")
        require_unused(called, "a character", actor.table.characters)

    name = Field("Name", question="What are they called?", step=_STEP, check=check)
    return name, Field("Concept", question="Who are they, in a sentence? Optional.", step=_STEP)
