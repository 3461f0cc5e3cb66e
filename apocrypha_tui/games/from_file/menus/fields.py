"""Filling in the fields of a character's or an adversary's sheet, and rolling a field's dice."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apocrypha_tui.core.context import GONE
from apocrypha_tui.core.model import CharacterId, FoeId
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.features.rolls.rules.dice import DiceRequest
from apocrypha_tui.features.rolls.rules.loose_dice import LooseDice
from apocrypha_tui.features.table.menus.offers import ask_for, menu, offer
from apocrypha_tui.games.from_file.actor import FileActor
from apocrypha_tui.games.from_file.rules.fields import SheetField, fields_for, option_label
from apocrypha_tui.games.from_file.rules.file import FieldValue
from apocrypha_tui.games.from_file.rules.setting_fields import SetField, SetFoesField, SetOwnField
from apocrypha_tui.games.from_file.rules.state import Adversary, Hero
from apocrypha_tui.ui.dialogs import Choice, Menu, Question, Step

_LONGEST_SHOWN = 30


class _Subject(NamedTuple):
    """Whose sheet a menu is about."""

    actor: FileActor
    fields: list[SheetField]
    sheet: Callable[[], Hero | Adversary]
    """As it stands now."""
    command: Callable[[SheetField, FieldValue], SetField]


def own_fields(actor: FileActor, who: CharacterId | None = None) -> Menu:
    """Those of that character, or else of the selected one."""
    which = who or actor.who.id

    def command(field: SheetField, value: FieldValue) -> SetField:
        return SetOwnField(who=which, field=field.id, value=value)

    if not (fields := fields_for(actor.rules, "everyone")):
        raise Refusal(f"A sheet of {actor.rules.name} has only stats and tracks.")
    return _fields(_Subject(actor, fields, partial(actor.character, which), command))


def foes_fields(gm: FileActor, foe: FoeId) -> Menu:
    def command(field: SheetField, value: FieldValue) -> SetField:
        return SetFoesField(foe=foe, field=field.id, value=value)

    def sheet() -> Adversary:
        for each in gm.state.foes:
            if each.id == foe:
                return each
        raise Refusal(GONE.format("adversary"))

    return _fields(_Subject(gm, fields_for(gm.rules, "adversaries"), sheet, command))


def _fields(subject: _Subject) -> Menu:
    sheet = subject.sheet()
    choices = [
        Choice(
            field.name,
            partial(_change, subject, field),
            price=shorten(one_line(field.in_words(sheet.fields)), _LONGEST_SHOWN) or "-",
            preview=field.rules.about,
            # Whoever rolls them wants the table back, to use the result.
            closes=field.rules.kind == "dice",
        )
        for field in subject.fields
    ]
    again = partial(_fields, subject)
    return Menu(f"{sheet.name}'s details", choices, searchable=True, refresh=again)


def _change(subject: _Subject, field: SheetField) -> Step:
    actor, held = subject.actor, field.value(subject.sheet().fields)
    match field.rules.kind:
        case "flag":
            return actor.send(subject.command(field, not held))
        case "one_of" | "any_of":
            return _options(subject, field)
        case "dice" if held:
            return _dice(subject, field, str(held))
    return _ask(subject, field)


def _ask(subject: _Subject, field: SheetField) -> Question:
    held = str(field.value(subject.sheet().fields))
    prompt = f"{field.name}{', such as d8+1' if field.rules.kind == 'dice' else ''}:"
    asked = ask_for(subject.actor, prompt, partial(subject.command, field), held)
    return Question(prompt, asked.answer, held, "text" if field.rules.long else "line")


def _options(subject: _Subject, field: SheetField) -> Menu:
    """Choosing one that is ticked takes it away."""
    held, several = field.value(subject.sheet().fields), field.rules.kind == "any_of"
    ticked = held if isinstance(held, tuple) else (str(held),)

    def toggled(name: str) -> FieldValue:
        if several:
            return tuple(n for n in ticked if n != name) if name in ticked else (*ticked, name)
        return "" if name in ticked else name

    choices = [
        Choice(
            f"[{'x' if option.name in ticked else ' '}] {option_label(option)}",
            partial(subject.actor.send, subject.command(field, toggled(option.name))),
        )
        for option in field.rules.options
    ]
    again = partial(_options, subject, field) if several else None
    return Menu(field.name, choices, searchable=True, refresh=again)


def _dice(subject: _Subject, field: SheetField, dice: str) -> Menu:
    actor, sheet = subject.actor, subject.sheet()
    # What an adversary's sheet holds is the GM's to tell.
    throw = LooseDice(
        dice=DiceRequest.read(dice),
        secret=isinstance(sheet, Adversary),
        text=f"{sheet.name}'s {field.name}",
    )
    choices = [
        offer(actor, f"Roll {dice}", throw, "r", preview=""),
        Choice("Change the dice", partial(_ask, subject, field), "e"),
    ]
    return menu(actor, field.name, choices)
