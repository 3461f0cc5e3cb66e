"""A playbook as part of a sheet: reading it, finding its faults, and making one from a sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal, NamedTuple, Protocol, get_args, get_origin

from pydantic import ValidationError

from apocrypha_tui.core.grammar.numerals import plain_number
from apocrypha_tui.core.holders import GearItem
from apocrypha_tui.core.model import Json, Model, replace
from apocrypha_tui.core.refusal import Place, suggestion
from apocrypha_tui.core.table import Character
from apocrypha_tui.core.text import Name, as_id, identity, shorten
from apocrypha_tui.core.typed_faults import NOT_A_NUMBER, cause_of
from apocrypha_tui.features.gear.rules.holdings import stacked
from apocrypha_tui.features.setting.state import Playbook, Rules, name_from_id
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.features.tracks.rules.all_tracks import Tracks
from apocrypha_tui.features.tracks.state import Track

_NOT_IN_A_PLAYBOOK = ("id", "status", "stable_id")


class SheetGame(Protocol):
    """What playbooks need of a `Game`."""

    @property
    def character_type(self) -> type[Character]: ...

    def tracks(self, rules: Rules, table: Table | None = None) -> Tracks: ...

    def sheet_faults(self, fields: Json, rules: Rules, /) -> Iterable[tuple[Place, str]]: ...


class ReadyMade(NamedTuple):
    """A playbook as commands and menus offer it."""

    id: str
    name: str
    playbook: Playbook


def ready_made(rules: Rules) -> list[ReadyMade]:
    return [
        ReadyMade(key, playbook.name or name_from_id(key), playbook)
        for key, playbook in rules.playbooks.items()
    ]


def _named(typed: str, names: Mapping[str, str | None]) -> str:
    """The id that was meant by an id or a name. `names` are by id."""
    ids = {as_id(name): key for key, name in names.items() if name} | {as_id(k): k for k in names}
    return ids.get(as_id(typed), typed)


def _inner(kind: object, place: int) -> object:
    """One of a type's arguments, without its marks."""
    inner = (*get_args(kind), None, None)[place]
    return get_args(inner)[0] if get_origin(inner) is Annotated else inner


def _tidied(kind: object, value: object) -> object:
    """A typed value with its keys, choices and numbers as its model wants them."""
    if isinstance(value, str):
        if kind is int and re.fullmatch(r"[-+]?[0-9]{1,12}", number := plain_number(value).strip()):
            return int(number)
        return as_id(value) if get_origin(kind) is Literal else value
    if isinstance(value, list | tuple):
        return [_tidied(_inner(kind, 0), item) for item in value]
    if not isinstance(value, dict):
        return value
    if get_origin(kind) is dict:
        spelt = str if get_args(kind)[0] == Name else as_id
        return {spelt(key): _tidied(_inner(kind, 1), item) for key, item in value.items()}
    fields = kind.model_fields if isinstance(kind, type) and issubclass(kind, Model) else {}
    kinds = {name: info.annotation for name, info in fields.items()}
    return {as_id(key): _tidied(kinds.get(as_id(key)), item) for key, item in value.items()}


def sheet_fields(game: SheetGame, rules: Rules, playbook: Playbook, table: Table | None) -> Json:
    """What a playbook puts on a sheet, as the game's character spells it."""
    tidied = _tidied(game.character_type, playbook.model_extra or {})
    fields: Json = tidied if isinstance(tidied, dict) else {}
    tracks = {track.id: track for track in game.tracks(rules, table).of_characters}
    if isinstance(typed := fields.get("tracks"), dict):
        values: Json = {}
        for name, value in typed.items():
            key = _named(name, {key: track.name for key, track in tracks.items()})
            if key in tracks and tracks[key].field:
                fields[tracks[key].field] = value
            else:
                values[key] = value
        fields["tracks"] = values
    if playbook.moves:
        names = {key: move.name for key, move in rules.moves.items()}
        fields["moves"] = [*dict.fromkeys(_named(move, names) for move in playbook.moves)]
    if playbook.items:
        fields["items"] = [item.plain() for item in stacked((), playbook.items)]
    return fields


def is_left_out(place: Place, error: str) -> bool:
    """Whether a validation error is only for a part that can be added when it is picked."""
    return error == "missing" and not any(isinstance(step, int) for step in place)


def playbook_faults(game: SheetGame, rules: Rules) -> Iterator[tuple[Place, str]]:
    """Every fault of every playbook, with its keys from the top of the file."""
    seen: set[str] = set()
    for key, name, playbook in ready_made(rules):
        if identity(name) in seen:
            yield ("playbooks", key), f"two ready-made characters are called {name}. Rename one"
        seen.add(identity(name))
        for place, cause in faults_of(game, rules, playbook):
            yield ("playbooks", key, *place), cause


def faults_of(game: SheetGame, rules: Rules, playbook: Playbook) -> Iterator[tuple[Place, str]]:
    fields = sheet_fields(game, rules, playbook, None)
    yield from _misfits(game.character_type, fields, ())
    try:
        game.character_type.model_validate({**fields, "name": "Anyone"})
    except ValidationError as error:
        for fault in error.errors(include_url=False, include_input=False):
            if fault["type"] != "extra_forbidden" and not is_left_out(fault["loc"], fault["type"]):
                yield fault["loc"], cause_of(fault)
    yield from _twice_named(fields)
    yield from _track_faults(game.tracks(rules).of_characters, fields)
    for place, move in enumerate(_listed(fields.get("moves"))):
        if move not in rules.moves:
            yield ("moves", place), _no_such("move", str(move), [*rules.moves])
    yield from game.sheet_faults(fields, rules)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _no_such(what: str, typed: str, known: list[str]) -> str:
    return f'there is no {what} "{shorten(typed)}".{suggestion(typed, known)}'


def _misfits(kind: object, value: object, place: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(value, list):
        for n, item in enumerate(value):
            yield from _misfits(_inner(kind, 0), item, (*place, n))
    elif isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, Model):
        known = [name for name in kind.model_fields if name not in _NOT_IN_A_PLAYBOOK]
        for key, item in value.items():
            if key in known or (key == "id" and place):
                yield from _misfits(kind.model_fields[key].annotation, item, (*place, key))
            else:
                yield (*place, key), _no_such("part of a sheet called", key, known)
    elif isinstance(value, dict) and get_origin(kind) is dict:
        for key, item in value.items():
            yield from _misfits(_inner(kind, 1), item, (*place, key))
    elif isinstance(value, bool) and kind is int:
        yield place, NOT_A_NUMBER


def _twice_named(fields: Json) -> Iterator[tuple[Place, str]]:
    """Commands find keywords and the like by name, so two of one name could not be told apart."""
    for key, value in fields.items():
        seen: set[str] = set()
        for place, part in enumerate(_listed(value)):
            if isinstance(part, dict) and isinstance(name := part.get("name"), str):
                if identity(name) in seen:
                    yield (key, place), f'two {key} are called "{shorten(name)}". Keep one'
                seen.add(identity(name))


def _track_faults(tracks: tuple[Track, ...], fields: Json) -> Iterator[tuple[Place, str]]:
    values = typed if isinstance(typed := fields.get("tracks"), dict) else {}
    own = [each.get("id") for each in _listed(fields.get("added_tracks")) if isinstance(each, dict)]
    known = [track.id for track in tracks]
    for key in values:
        if key not in (*known, *own):
            yield ("tracks", key), _no_such("track for every character called", key, known)
    for track in tracks:
        value = fields.get(track.field) if track.field else values.get(track.id)
        place = (track.field,) if track.field else ("tracks", track.id)
        if isinstance(value, int) and track.id not in own:
            if value > track.cap:
                yield place, f"{track.name} holds at most {track.cap}. Lower it"
            elif value < track.least:
                yield place, f"{track.name} cannot go below {track.least}"


def playbook_fields(game: SheetGame, rules: Rules, table: Table, who: Character) -> Json:
    """A character as a playbook's keys, without their name, their notes or their wear.

    Money and other plain counts are kept. Tracks with boxes go back to their start.
    """
    fresh, tracks = who.fresh(), game.tracks(rules, table)
    own = {track.id for track in who.added_tracks}
    counts = {
        track.id: track.value(who)
        for track in tracks.of(who)
        if track.added and track.most is None and track.value(who) != track.start
        if track.id in own or track.id in rules.tracks
    }
    items = tuple(GearItem(name=i.name, count=i.count, about=i.about) for i in who.items)
    moves = tuple(move for move in who.moves if move in rules.moves)
    fields = replace(fresh, notes="", tracks=counts, items=items, moves=moves).plain()
    for key in ("name", *_NOT_IN_A_PLAYBOOK, *(track.field for track in tracks.of(who))):
        fields.pop(key, None)
    for value in fields.values():
        for part in _listed(value):
            if isinstance(part, dict):
                part.pop("stable_id", None)
    return fields
