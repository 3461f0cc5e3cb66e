"""`foe add` and `foe edit`, with the figures that the game's file gives adversaries."""

from collections.abc import Mapping
from typing import Annotated

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.kinds import Trait
from apocrypha_tui.core.model import given, replace
from apocrypha_tui.core.reading import Ask, Clause, Number, reads_name
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.rulebook import FREE, NUMBERS_STAND, Rulebook
from apocrypha_tui.core.text import Name
from apocrypha_tui.features.adversaries.rules.hurting import settle_change
from apocrypha_tui.features.adversaries.rules.placing import bring
from apocrypha_tui.features.adversaries.rules.writing_up import (
    AddFoe,
    EditFoe,
    add_usage,
    edit_usage,
    put_edited,
)
from apocrypha_tui.games.from_file.rules.fields import fields_for, starting_values
from apocrypha_tui.games.from_file.rules.file import GameFile
from apocrypha_tui.games.from_file.rules.state import Adversary, Context


def _presets(rules: GameFile) -> Mapping[str, int]:
    return rules.roll.difficulties


Health = Annotated[int | None, Number("the health", 1), Clause()]
Versus = Annotated[int | None, Number("the difficulty", presets=_presets), Clause("vs")]


class _Figures(Command):
    name: Annotated[
        Name, reads_name("the adversary's name"), Ask("Name", "What do the players call it?")
    ]
    health: Annotated[
        Health,
        Ask[Context]("Health", "How much defeats it?", usual=lambda c, _: c.rules.foes.health),
    ] = None
    difficulty: Annotated[
        Versus,
        Ask[Context](
            "Difficulty",
            "That of rolls at it.",
            when=lambda context, _: context.rules.has_difficulties,
            usual=lambda context, _: context.rules.roll.difficulty,
        ),
    ] = None


# The fields of the last base come first.
class AddAdversary(AddFoe, _Figures):
    pass


class EditAdversary(EditFoe):
    health: Health = None
    difficulty: Versus = None


def _require_difficulties(context: Context, difficulty: int | None) -> None:
    if difficulty is not None and not context.rules.has_difficulties:
        raise Refusal(f'{context.rules.name} has no difficulties: leave out "vs".')


def _add(context: Context, command: AddAdversary) -> None:
    """Put an adversary in play, or with `waiting` prepare it out of the players' sight."""
    _require_difficulties(context, command.difficulty)
    context.command = command = replace(
        command, health=given(command.health, context.rules.foes.health)
    )
    fields = starting_values(fields_for(context.rules, "adversaries"))
    bring(
        context,
        replace(command.sheet(Adversary), fields=fields),
        command.count,
        waiting=command.waiting,
    )


def _edit(context: Context, command: EditAdversary) -> None:
    """Correct an adversary. Only what is named changes."""
    old = context.any_foe(command.foe)
    if command.difficulty != old.difficulty:
        _require_difficulties(context, command.difficulty)
    put_edited(context, old, new := command.applied_to(old))
    settle_change(context, old, new)


def adversary_book(rules: GameFile) -> Rulebook:
    book = Rulebook("Adversaries", traits=Trait.SECRET_NAMES)
    own = ["[vs N]"] if rules.has_difficulties else []
    adding = 'foe add "Rat Swarm" health 2 count 2'
    editing = 'foe edit {foe} description "It limps." -- It was hurt last time.'
    book.rule(
        AddAdversary,
        add_usage(Adversary, *own).replace("health N", "[health N]"),
        adding,
        assistant=FREE,
    )(_add)
    book.rule(EditAdversary, edit_usage(Adversary, *own), editing, assistant=NUMBERS_STAND)(_edit)
    return book
