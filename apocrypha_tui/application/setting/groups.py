"""Groups, with their tracks and starting gear."""

from collections.abc import Iterator
from functools import partial

from apocrypha_tui.application.setting.file import Change, SettingFile, free_id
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
from apocrypha_tui.application.setting.tracks import (
    IN_PLAY,
    ShapeFields,
    described,
    games_own,
    in_brief,
    track_id,
)
from apocrypha_tui.application.setting.typed_lists import Named, gear_in, gear_text, sizes_in
from apocrypha_tui.application.setting.uses import without_tracks
from apocrypha_tui.core.grammar.names import require_unused
from apocrypha_tui.core.holders import TrackShape
from apocrypha_tui.core.model import replace
from apocrypha_tui.features.party.menus.groups import manage
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import GroupRules, Rules
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.ui.fields import Answers, Field


def _contents(group: GroupRules) -> str:
    tracks = (f"{name_of(key, shape)} {in_brief(shape)}" for key, shape in group.tracks.items())
    return " · ".join(filter(None, (*tracks, gear_text(group.items))))


def added_in_play(file: SettingFile) -> list[Group]:
    return [group for group in file.gm.table.groups if not group.key]


def groups(file: SettingFile) -> Step:
    add = Choice("Add a group", partial(_group_form, file, None))
    written = (
        Choice(name_of(key, each), partial(_group_menu, file, key), preview=_contents(each))
        for key, each in file.rules.groups.items()
    )
    in_play = (
        Choice(group.name, partial(manage, file.gm, group.id), price=IN_PLAY)
        for group in added_in_play(file)
    )
    return listed("Groups", [add], [*written, *in_play])


def _group_menu(file: SettingFile, key: str) -> Menu:
    rules = file.rules
    group = still_there(rules.groups, key)
    name, gone = name_of(key, group), Change.of(("groups", key), group, None)
    uses = without_tracks(file, _with_group(rules, key, None))
    choices = [
        Choice("Edit its name, notes and gear", partial(_group_form, file, key), "e"),
        Choice("Add a track", partial(_track_form, file, key, None), "t"),
        *_track_choices(file, key, group),
        removal(name, partial(file.change, gone, *uses.changes), uses.words),
    ]
    return Menu(name, choices)


def _with_group(rules: Rules, key: str, group: GroupRules | None) -> Rules:
    every = {**rules.groups, key: group}
    return rules.model_copy(update={"groups": {k: each for k, each in every.items() if each}})


def _track_choices(file: SettingFile, key: str, group: GroupRules) -> Iterator[Choice]:
    def menu(track: str, shape: TrackShape) -> Menu:
        left = replace(group, tracks={k: each for k, each in group.tracks.items() if k != track})
        uses = without_tracks(file, _with_group(file.rules, key, left))
        remove = partial(file.change, Change.of(("groups", key), group, left), *uses.changes)
        name = name_of(track, shape)
        edit = Choice("Edit it", partial(_track_form, file, key, track), "e")
        return Menu(name, [edit, removal(name, remove, uses.words)], in_brief(shape))

    for track, shape in group.tracks.items():
        yield Choice(name_of(track, shape), partial(menu, track, shape), price=in_brief(shape))


def _group_form(file: SettingFile, key: str | None) -> Form:
    rules = file.rules
    old = still_there(rules.groups, key) if key else GroupRules()
    others = [each for each in named(rules.groups) if each.id != key]
    name = Field("Name", name_of(key, old) if key else "", "A ship, a crew or a base.")
    tracks = Field(
        "Tracks",
        question="Each with its start and its boxes, or one number for a plain count.\n"
        "Such as: Hull 10/10, Heat 0/6, Cargo 0",
    )
    gear = Field("Gear", gear_text(old.items), "What it starts with, such as: Skiff, Flare x3")
    notes = text_field("Notes", old.notes, "The players can read these. Optional.")

    def read_tracks(typed: str) -> dict[str, TrackShape]:
        shapes: dict[str, TrackShape] = {}
        for called, start, most in sizes_in(typed):
            taken = [*games_own(file, rules), *named(shapes)]
            require_unused(called, "a track", taken)
            shapes[track_id(rules, called, taken)] = TrackShape(name=called, max=most, start=start)
        return shapes

    def build(answers: Answers) -> GroupRules:
        return replace(
            old,
            name=new_name(answers, name, old, others, "group"),
            notes=answers[notes],
            tracks=read(answers, tracks, read_tracks, old.tracks),
            items=read(answers, gear, partial(gear_in, old=old.items), old.items),
        )

    def describe(new: GroupRules) -> str:
        return " · ".join(filter(None, (name_of(key or "", new), _contents(new))))

    def save(new: GroupRules) -> None:
        # The id of a group that was removed would bring that group back, as play left it.
        shelved = {group.key: group.name for group in file.gm.table.shelved_groups}
        place = "groups", key or free_id(name_of("", new), {*rules.groups, *shelved})
        file.change(Change.of(place, old if key else None, new))

    if key:
        return definition_form(f"Edit {name.value}", [name, gear, notes], build, describe, save)
    return definition_form("A new group", [name, tracks, gear, notes], build, describe, save)


def _track_form(file: SettingFile, key: str, track: str | None) -> Form:
    rules = file.rules
    group = still_there(rules.groups, key)
    old = still_there(group.tracks, track) if track else TrackShape(max=6)
    others: list[Named] = [each for each in named(group.tracks) if each.id != track]
    others += games_own(file, rules)
    name = Field("Name", name_of(track, old) if track else "", "Such as Hull, Fuel or Heat.")
    shape = ShapeFields(file, old)

    def build(answers: Answers) -> TrackShape:
        called = new_name(answers, name, old, others, "track")
        return replace(shape.written_on(old, answers), name=called)

    def save(new: TrackShape) -> None:
        called = name_of(track or "", new)
        renamed = [Named(track, name.value)] if track and called != name.value else []
        tracks = {**group.tracks, track or track_id(rules, called, others): new}
        change = Change.of(("groups", key), group, replace(group, tracks=tracks))
        file.change(change, renamed=renamed)

    title = f"{name_of(key, group)}: {name.value or 'a new track'}"
    return definition_form(
        title, [name, *shape.fields], build, lambda t: described(name_of(track or "", t), t), save
    )
