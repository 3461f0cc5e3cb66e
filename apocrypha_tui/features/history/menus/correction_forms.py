"""The forms that correct an entry's command. Most are made from the command's own fields."""

from collections.abc import Mapping
from functools import partial
from typing import cast

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.context import BaseContext
from apocrypha_tui.core.decider import Decider, always_one
from apocrypha_tui.core.grammar.words import require_short
from apocrypha_tui.core.model import LARGEST, CharacterId, replace
from apocrypha_tui.core.reading import slots_of
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.features.advancement.menus import correction_form as level_up_form
from apocrypha_tui.features.advancement.rules import Advance
from apocrypha_tui.features.history.rules.notes import Note, SecretNote
from apocrypha_tui.features.party.rules.reading import ForSeveral
from apocrypha_tui.features.rolls.menus.forms import correction_form as roll_form
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.ui.command_fields import CommandFields
from apocrypha_tui.ui.fields import NO_YES, Answers, Field, whole_number

_KEEP_SECRET = "Keep it from the players?"


def correction_form(then: Decider, command: Command) -> CorrectionForm | None:
    """`then` is at the table before the entry. A command that has only a text has no form."""
    new_context = partial(_context_in_place, then)
    if of_a_roll := roll_form(then, command):
        return of_a_roll
    match command:
        case Note() | SecretNote():
            return _note(command)
        case LooseDice():
            return _loose_dice(command)
        case Advance() if advancement := cast("Game", then.game).advancement:
            return level_up_form(
                advancement, cast("Rules", then.rules), cast("Table", then.table), command
            )
        case ForSeveral():
            rest = CommandFields(new_context, type(command), start=dict(command))
            return _several(then.table, command, rest)
    made = CommandFields(new_context, type(command), start=dict(command))
    if _names_someone_unasked(command) and len(then.table.characters) > 1:
        return _with_who(then.table, command, made)
    return CorrectionForm(made.fields, made.build) if made.offers_a_change else None


def _context_in_place(then: Decider) -> BaseContext:
    """A correction can amend only the roll or wound that was open, so its form sees no other."""
    context, table = then.context(always_one), then.table
    still_open = tuple(item for item in table.amendable if item.since == table.open_since)
    context.table = replace(table, amendable=still_open)
    return context


def _who_field(party: Mapping[str, CharacterId], was: object) -> Field:
    name = next((name for name, who in party.items() if who == was), "")
    return Field("Who", name, "Who is meant?", [*party])


def _names_someone_unasked(command: Command) -> bool:
    """Whether it names a character in a field that only its own reader fills in."""
    has_slot = any(slot.name == "who" for slot in slots_of(type(command)))
    return isinstance(dict(command).get("who"), int) and not has_slot


def _with_who(then: BaseTable, old: Command, rest: CommandFields[Command]) -> CorrectionForm:
    everyone = {who.name: who.id for who in then.characters}
    who = _who_field(everyone, dict(old)["who"])

    def build(answers: Answers) -> Command:
        return old.model_validate({**dict(rest.build(answers)), "who": everyone[answers[who]]})

    return CorrectionForm([who, *rest.fields], build)


def _text_field(command: Command) -> Field:
    return Field("Text", command.text, "Its words.", multiline="\n" in command.text)


def _words(typed: str) -> str:
    if not typed:
        raise Refusal("Fill in the text.")
    return require_short(typed)


def _note(command: Note | SecretNote) -> CorrectionForm:
    secret = Field("Secret", NO_YES[isinstance(command, SecretNote)], _KEEP_SECRET, NO_YES)
    text = _text_field(command)

    def build(answers: Answers) -> Command:
        return (SecretNote if answers.yes(secret) else Note)(text=_words(answers[text]))

    return CorrectionForm([secret, text], build)


def _loose_dice(command: LooseDice) -> CorrectionForm:
    secret = Field("Secret", NO_YES[command.secret], _KEEP_SECRET, NO_YES)
    groups = [
        Field(str(group), " ".join(map(str, faces)), "The faces, with spaces.")
        for group, faces in zip(command.dice.groups, command.faces, strict=False)
    ]

    def faces_in(field: Field, answers: Answers) -> tuple[int, ...]:
        typed = answers[field].split()
        return tuple(whole_number(face, "a die's face", -LARGEST, 2 * LARGEST) for face in typed)

    def build(answers: Answers) -> Command:
        faces = tuple(faces_in(field, answers) for field in groups)
        return replace(command, faces=faces, secret=answers.yes(secret))

    return CorrectionForm([secret, *groups], build)


def _several(then: BaseTable, old: ForSeveral, rest: CommandFields[ForSeveral]) -> CorrectionForm:
    """One character can be changed for another. Of several, each is in or out."""
    party = {who.name: who.id for who in then.party}
    one = _who_field(party, old.who)
    each = {
        Field(name, NO_YES[who in old.named], options=NO_YES): who for name, who in party.items()
    }

    def build(answers: Answers) -> ForSeveral:
        if old.others:
            named = [who for field, who in each.items() if answers.yes(field)]
        else:
            named = [who for name, who in party.items() if name == answers[one]]
        if not named:
            raise Refusal("Say yes for someone, or else retract the entry.")
        return replace(rest.build(answers), who=named[0], others=tuple(named[1:]))

    return CorrectionForm([*(each if old.others else [one]), *rest.fields], build)
