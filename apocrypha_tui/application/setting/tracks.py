"""Tracks and money."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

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
)
from apocrypha_tui.application.setting.typed_lists import Named
from apocrypha_tui.application.setting.uses import without_tracks
from apocrypha_tui.core.decider import always_one
from apocrypha_tui.core.grammar.args import Args
from apocrypha_tui.core.grammar.words import quoted
from apocrypha_tui.core.holders import StateRange, TrackShape
from apocrypha_tui.core.model import LARGEST_COUNT, replace
from apocrypha_tui.core.text import as_id
from apocrypha_tui.features.party.state import Group
from apocrypha_tui.features.setting.state import Rules, TrackRules
from apocrypha_tui.features.tracks.menus.tracks import upkeep
from apocrypha_tui.features.tracks.rules.definitions import Defined, definitions
from apocrypha_tui.features.tracks.rules.owners import SCOPE_WORDS, place_name
from apocrypha_tui.features.tracks.rules.reading import read_states, states_text
from apocrypha_tui.ui.dialogs import Choice, Form, Menu, Step
from apocrypha_tui.ui.fields import NO_YES, Answers, Field

_Shape = TypeVar("_Shape", bound=TrackShape)
_SCOPES = {words: scope for scope, words in SCOPE_WORDS.items()}
_BOXES, _COUNT = "boxes", "a plain count"
IN_PLAY = "added in play"


def in_brief(shape: TrackShape) -> str:
    """ "6/6 for each character, hidden"."""
    figure = f"{shape.start:,}" + (f"/{shape.max:,}" if shape.max else "")
    whose = f" for {SCOPE_WORDS[shape.scope]}" if isinstance(shape, TrackRules) else ""
    return f"{figure}{whose}{', hidden' if shape.hidden else ''}"


def described(name: str, shape: TrackShape) -> str:
    states = f" {states_text(shape.states)}." if shape.states else ""
    return f"{name} starts at {in_brief(shape)}.{states}"


def is_money(shape: TrackShape) -> bool:
    plain = shape.max is None and not (shape.hidden or shape.states or shape.min or shape.harmful)
    return plain and not (isinstance(shape, TrackRules) and shape.scope in ("gm", "adversaries"))


class ShapeFields:
    """The questions that any track has, after its name and its owner."""

    def __init__(self, file: SettingFile, old: TrackShape) -> None:
        self._file = file
        self._kind = Field(
            "Kind",
            _BOXES if old.max else _COUNT,
            "Boxes have a limit, as air or a hull has. A plain count has none.",
            (_BOXES, _COUNT),
        )
        self._boxes = Field(
            "Boxes", str(old.max or 6), "The most that it holds.", when=self._has_boxes
        )
        self._start = Field(
            "Starts at",
            str(old.start),
            "0 for one that fills up. For one that drains, the same as its boxes.",
        )
        self._hidden = Field("Hidden", NO_YES[old.hidden], "Keep it from the players?", NO_YES)
        self._states = Field(
            "States",
            states_text(old.states),
            "Words that show at some values. Optional.\n"
            "Such as: Gasping at most 1, Fresh at least 5",
        )
        self.fields = [self._kind, self._boxes, self._start, self._hidden, self._states]

    def _has_boxes(self, answers: Answers) -> bool:
        return answers[self._kind] == _BOXES

    def written_on(self, old: _Shape, answers: Answers) -> _Shape:
        most = None
        if self._has_boxes(answers):
            most = answers.number(self._boxes, "the boxes", 1, LARGEST_COUNT)
        return replace(
            old,
            max=most,
            start=answers.number(self._start, "its start", old.min, most or LARGEST_COUNT),
            hidden=answers.yes(self._hidden),
            states=read(answers, self._states, self._read_states, old.states),
        )

    def _read_states(self, typed: str) -> dict[str, StateRange]:
        return read_states(self._file.gm.bus.context(always_one), Args([quoted(typed)]))


def games_own(file: SettingFile, rules: Rules) -> list[Named]:
    return [Named(t.id, t.name) for t in file.gm.bus.game.tracks(rules) if not t.added]


def track_id(rules: Rules, name: str, taken: Sequence[Named]) -> str:
    """Tracks of one name share an id, so that a move or a payment reaches any of them."""
    every = [*named(rules.tracks), *(t for g in rules.groups.values() for t in named(g.tracks))]
    same = (each.id for each in every if as_id(each.name) == as_id(name) and each not in taken)
    return next(same, None) or free_id(name, dict([*every, *taken]))


def tracks(file: SettingFile) -> Step:
    add = Choice("Add a track", partial(_track_form, file, None))
    return listed("Tracks", [add], [*_written(file, lambda _: True), *_in_play(file)])


def money(file: SettingFile) -> Step:
    add = Choice("Add money", partial(_money_form, file))
    return listed("Money", [add], [*_written(file, is_money), *_in_play(file, money=True)])


def _written(file: SettingFile, wanted: Callable[[TrackRules], bool]) -> Iterator[Choice]:
    for key, shape in file.rules.tracks.items():
        if wanted(shape):
            name, menu = name_of(key, shape), partial(_track_menu, file, key, shape)
            yield Choice(name, menu, price=in_brief(shape), preview=described(name, shape))


def _track_menu(file: SettingFile, key: str, shape: TrackRules) -> Menu:
    name, gone = name_of(key, shape), Change.of(("tracks", key), shape, None)
    rules = file.rules
    left = rules.model_copy(update={"tracks": {k: t for k, t in rules.tracks.items() if k != key}})
    uses = without_tracks(file, left)
    edit = Choice("Edit it", partial(_track_form, file, key), "e", preview=described(name, shape))
    remove = removal(name, partial(file.change, gone, *uses.changes), uses.words)
    return Menu(name, [edit, remove], in_brief(shape))


def _form(
    file: SettingFile,
    key: str | None,
    noun: str,
    name: Field,
    fields: Sequence[Field],
    shape: Callable[[Answers], TrackRules],
) -> Form:
    rules = file.rules
    old = still_there(rules.tracks, key) if key else None
    others = [*games_own(file, rules), *(each for each in named(rules.tracks) if each.id != key)]

    def build(answers: Answers) -> TrackRules:
        called = new_name(answers, name, old or TrackRules(), others, "track")
        return replace(shape(answers), name=called)

    def save(new: TrackRules) -> None:
        called = name_of(key or "", new)
        renamed = [Named(key, name.value)] if key and called != name.value else []
        place = "tracks", key or track_id(rules, called, others)
        file.change(Change.of(place, old, new), renamed=renamed)

    title = f"Edit {name.value}" if key else noun
    return definition_form(
        title, [name, *fields], build, lambda new: described(name_of(key or "", new), new), save
    )


def _for(whose: str, shape: TrackRules) -> TrackRules:
    return shape.model_copy(update={"scope": _SCOPES[whose]})


def _track_form(file: SettingFile, key: str | None) -> Form:
    old = still_there(file.rules.tracks, key) if key else TrackRules(max=6)
    name = Field("Name", name_of(key, old) if key else "", "Such as Oxygen, Heat or Supplies.")
    about = "Who has it? Each character and each adversary has their own."
    whose, shape = Field("For", SCOPE_WORDS[old.scope], about, [*_SCOPES]), ShapeFields(file, old)

    def build(answers: Answers) -> TrackRules:
        return _for(answers[whose], shape.written_on(old, answers))

    return _form(file, key, "A new track", name, [whose, *shape.fields], build)


def _money_form(file: SettingFile) -> Form:
    name = Field("Name", question="What is your money called? Such as Credits, Gold or Coin.")
    whose = Field(
        "Held by",
        question="The party has one purse, which anyone can pay from or share out.",
        options=(SCOPE_WORDS["party"], SCOPE_WORDS["everyone"]),
    )
    start = Field("Starts at", "0", "How much is there to begin with?")

    def build(answers: Answers) -> TrackRules:
        amount = answers.number(start, "the amount", 0, LARGEST_COUNT)
        return _for(answers[whose], TrackRules(start=amount))

    return _form(file, None, "Money", name, [whose, start], build)


# Those that were added in play, which are in no file


def added_in_play(file: SettingFile) -> Iterator[Defined]:
    gm = file.gm
    rules, table = gm.rules, gm.table
    for each in definitions(gm.bus.game.tracks(rules, table), table):
        group = rules.groups.get(each.holder.key) if isinstance(each.holder, Group) else None
        written = rules.tracks if each.track.scope else group.tracks if group else {}
        if each.track.id not in written and not each.is_borrowed:
            yield each


def _in_play(file: SettingFile, *, money: bool = False) -> Iterator[Choice]:
    context = file.gm.bus.context(always_one)
    for each in added_in_play(file):
        if not money or is_money(each.track.shape):
            whose = f"for {place_name(context, each.place)}, {IN_PLAY}"
            yield Choice(each.track.name, partial(_in_play_menu, file, each), price=whose)


def _in_play_menu(file: SettingFile, defined: Defined) -> Menu:
    return Menu(defined.track.name, [*upkeep(file.gm, defined.track, defined.place)], IN_PLAY)
