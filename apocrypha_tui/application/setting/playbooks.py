"""Making and editing ready-made characters, and saving a character as one."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.setting.file import Change, SettingFile, as_written, free_id
from apocrypha_tui.application.setting.forms import (
    definition_form,
    listed,
    name_of,
    named,
    new_name,
    read,
    removal,
    still_there,
    text_field,
)
from apocrypha_tui.application.setting.sheet_questions import SheetQuestions
from apocrypha_tui.application.setting.typed_lists import (
    Named,
    amounts_in,
    amounts_text,
    gear_in,
    gear_text,
    ids_in,
    names_text,
)
from apocrypha_tui.application.setting.uses import with_moves
from apocrypha_tui.core.model import Json
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import capital, one_line, some
from apocrypha_tui.features.party.menus.sheets import own_questions
from apocrypha_tui.features.playbooks.rules.sheets import faults_of, playbook_fields, sheet_fields
from apocrypha_tui.features.setting.state import Playbook
from apocrypha_tui.features.tracks.state import Track
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.ui.fields import Answers, Field, blaming

_NAME = "What the list calls them, such as The Pilot. Their player gives them a name."
_ABOUT = "A line for a player who is choosing. Optional."
_NOUN = "ready-made character"


def playbooks(file: SettingFile) -> Step:
    adding = [Choice("Add a ready-made character", partial(_playbook_form, file, None))]
    if file.gm.table.characters:
        about = "Without their name, notes and wounds."
        adding.append(Choice("Save a character as one", partial(_choose, file), preview=about))
    written = [
        Choice(name_of(key, each), partial(_menu, file, key), preview=one_line(each.about))
        for key, each in file.rules.playbooks.items()
    ]
    return listed("Ready-made characters", adding, written)


def _menu(file: SettingFile, key: str) -> Menu:
    rules = file.rules
    playbook, moves = still_there(rules.playbooks, key), dict(named(rules.moves))
    elsewhere = {move for k, each in rules.playbooks.items() if k != key for move in each.moves}
    freed = [moves[move] for move in playbook.moves if move not in elsewhere]
    name, gone = name_of(key, playbook), Change.of(("playbooks", key), playbook, None)
    choices = [
        Choice(
            "Edit it", partial(_playbook_form, file, key), "e", preview=one_line(playbook.about)
        ),
        Choice(
            "Tick their own moves",
            partial(_tick_moves, file, key),
            "m",
            preview="A move that is ticked for anyone is only for those who have it.",
            why_not="" if moves else "The setting has no moves yet.",
        ),
        removal(
            name,
            partial(file.change, gone),
            "Characters that were made from it stay.",
            f"{some(freed)} will be for everyone." if freed else "",
        ),
    ]
    return Menu(name, choices)


def _tick_moves(file: SettingFile, key: str) -> Menu:
    """Each tick is saved at once."""
    old = still_there(file.rules.playbooks, key)

    def toggle(move: str) -> None:
        others = [each for each in old.moves if each != move]
        new = with_moves(old, others if move in old.moves else [*others, move])
        file.change(Change.of(("playbooks", key), old, new))

    choices = [
        Choice(f"[{'x' if move in old.moves else ' '}] {name}", partial(toggle, move))
        for move, name in named(file.rules.moves)
    ]
    title, again = f"{name_of(key, old)}'s own moves", partial(_tick_moves, file, key)
    return Menu(title, choices, "enter ticks, esc goes back", searchable=True, refresh=again)


def _saving(file: SettingFile, key: str | None, old: Playbook, new: Playbook) -> None:
    place = "playbooks", key or free_id(name_of("", new), file.rules.playbooks)
    file.change(Change.of(place, old if key else None, new))


class _TrackValues:
    """The question of what a playbook's tracks start at."""

    def __init__(self, tracks: Sequence[Track], ready: Json) -> None:
        stored = typed if isinstance(typed := ready.get("tracks"), dict) else {}
        self._fields = {track.field: track.id for track in tracks if track.field in ready}
        own = {key: cast("int", ready[field]) for field, key in self._fields.items()}
        self._values: dict[str, int] = stored | own
        self._known = [Named(t.id, t.name) for t in sorted(tracks, key=lambda t: not t.added)]
        self._known += (Named(key, key) for key in stored if key not in dict(self._known))
        self._example = f"{self._known[0].name} 3" if self._known else ""
        self.field = Field(
            "Starts with",
            amounts_text(self._values, self._known, signed=False),
            f"Only where that is not the usual start. Such as: {self._example}\n"
            f"Tracks: {', '.join(each.name for each in self._known)}",
            when=lambda _: self._known,
        )

    def changes(self, answers: Answers) -> Json:
        if answers.changed(self.field) is None:
            return {}
        with blaming(self.field):
            values = amounts_in(answers[self.field], self._known, self._example, {})
        return {**dict.fromkeys(self._fields), "tracks": values}


def _playbook_form(file: SettingFile, key: str | None) -> Form:
    gm, rules = file.gm, file.rules
    game, old = gm.bus.game, still_there(rules.playbooks, key) if key else Playbook()
    ready = sheet_fields(game, rules, old, None)
    sheet, tracks = SheetQuestions(gm, ready), _TrackValues(game.tracks(rules).of_characters, ready)
    others, known = [each for each in named(rules.playbooks) if each.id != key], named(rules.moves)
    name = Field("Name", name_of(key, old) if key else "", _NAME)
    about = text_field("About", old.about, _ABOUT)
    gear = Field("Gear", gear_text(old.items), "What they start with, such as: Jacket, Flare x3")
    moves = Field(
        "Own moves",
        names_text(old.moves, known),
        "Moves that only they have, with commas between. The rest are everyone's.\n"
        f"Moves: {', '.join(each.name for each in known)}",
        when=lambda _: known,
    )

    def build(answers: Answers) -> Playbook:
        fields: Json = {
            **as_written(old),
            "name": new_name(answers, name, old, others, _NOUN),
            "about": answers[about],
            **sheet.changes(answers),
            "items": read(answers, gear, partial(gear_in, old=old.items), old.items),
            "moves": read(answers, moves, partial(ids_in, what="move", known=known), old.moves),
            **tracks.changes(answers),
        }
        new = Playbook.model_validate({k: v for k, v in fields.items() if v not in (None, [], {})})
        for _, cause in faults_of(game, rules, new):
            raise Refusal(f"{capital(cause).rstrip('.')}.")
        return new

    def describe(new: Playbook) -> str:
        left = own_questions(gm, {"concept": "", **sheet_fields(game, rules, new, None)}).fields
        asked = [*dict.fromkeys(field.step or field.label for field in left)]
        has = name_of(key or "", new), gear_text(new.items), names_text(new.moves, known)
        standing = f"their player fills in {some(asked)}" if asked else "ready to play"
        return " · ".join(filter(None, (*has, standing)))

    title = f"Edit {name.value}" if key else f"A new {_NOUN}"
    fields = [name, about, *sheet.fields, gear, moves, tracks.field]
    save = partial(_saving, file, key, old)
    return definition_form(title, fields, build, describe, save, sheet.start)


def _choose(file: SettingFile) -> Menu:
    everyone = file.gm.table.characters
    choices = [Choice(who.name, partial(_from_character, file, who)) for who in everyone]
    return Menu("Save which character?", choices, searchable=True)


def _from_character(file: SettingFile, who: Character) -> Form:
    gm, others = file.gm, named(file.rules.playbooks)
    sheet = playbook_fields(gm.bus.game, file.rules, gm.table, who)
    concept = str(sheet.pop("concept", ""))
    name, about = Field("Name", question=_NAME), text_field("About", concept, _ABOUT)

    def build(answers: Answers) -> Playbook:
        called = new_name(answers, name, Playbook(), others, _NOUN)
        return Playbook.model_validate({**sheet, "name": called, "about": answers[about]})

    def describe(new: Playbook) -> str:
        return f"{new.name} has {who.name}'s sheet, gear and money, but no notes or wounds."

    title, save = f"{who.name} as a {_NOUN}", partial(_saving, file, None, Playbook())
    return definition_form(title, [name, about], build, describe, save)


def save_selected(gm: GmController) -> Form:
    return _from_character(SettingFile(gm), gm.who)
