"""The forms that correct tracks: one at a time, or any number on a sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from apocrypha_tui.core.grammar.args import Adjustment, Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import capital
from apocrypha_tui.features.table.menus.actor import Actor
from apocrypha_tui.features.table.menus.offers import command_form, form_for
from apocrypha_tui.features.tracks.rules.corrections import (
    CorrectNumbers,
    CorrectTrack,
    read_adjustment,
)
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.ui.dialogs import Choice, Form
from apocrypha_tui.ui.fields import Answers, Field, reason_field

_Correction = TypeVar("_Correction", bound=CorrectNumbers)


def _label(track: Track) -> str:
    name = f"Party's {track.name}" if track.added and track.scope == "party" else track.name
    return capital(name) + (" left" if track.counts_down else "")


def track_form(actor: Actor, title: str, kind: type[CorrectTrack], who: Character | None) -> Form:
    """The form of a command for one track. `who` is None for one of the table's."""
    held = actor.state.tracks[kind.track].value(who or actor.table)
    start = {"to": Adjustment(amount=held)}
    return form_for(actor, title, kind, start=start, given={"who": who and who.id})


def _numbers(actor: Actor, command: CorrectNumbers) -> list[Track]:
    return [*command.numbers(actor.state.tracks, actor.table, for_gm=actor.is_gm).values()]


def track_choices(actor: Actor, who: Character) -> list[Choice]:
    """The way to correct them all, if any track has no field, and so no form, of its own."""
    numbers = _numbers(actor, CorrectNumbers(who=who.id))
    kind = actor.state.game.rulebook.type_of(CorrectNumbers)
    choice = Choice("Correct any track", partial(numbers_form, actor, who, kind), "t")
    return [] if all(track.field for track in numbers) else [choice]


def numbers_form(
    actor: Actor,
    who: Character,
    kind: type[_Correction],
    own_fields: Sequence[Field] = (),
    with_own: Callable[[_Correction, Answers], _Correction] = lambda command, _: command,
) -> Form:
    """A field for each track, then the game's own, which `with_own` puts into the command."""

    def holder(track: Track) -> Model:
        return actor.table if track.of_table else who

    numbers = _numbers(actor, kind(who=who.id))
    fields = {track: Field(_label(track), str(track.value(holder(track)))) for track in numbers}
    reason = reason_field()

    def build(answers: Answers) -> _Correction:
        figures = {
            track.id: read_adjustment(Args([quoted(answers[field])]), track, holder(track))
            for track, field in fields.items()
            if answers.changed(field) is not None
        }
        return with_own(kind(who=who.id, figures=figures, text=answers[reason]), answers)

    return command_form(
        actor, f"Correct {who.name}", [*fields.values(), *own_fields, reason], build
    )
