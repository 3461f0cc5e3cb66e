"""A file may call a track, an outcome or a move by its id or by its name. Play knows only ids."""

from collections.abc import Iterable, Iterator

from apocrypha_tui.core.refusal import Place
from apocrypha_tui.core.text import as_id, fold
from apocrypha_tui.features.setting.state import Rules
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.typed_toml.reader import TypedToml

_OF_TRACKS = ("add", "pay", "at")
"""The keys of the tables that name tracks."""
_DEFINING = ("tracks", "groups", "playbooks")
"""The tables that hold none of those, whatever their keys are."""


class _Names:
    def __init__(self, named: Iterable[tuple[str, str | None]]) -> None:
        """Each id with a name. An id comes before any name, and an earlier name before a later."""
        pairs = [(key, as_id(name or key)) for key, name in named]
        exact = [*((key, as_id(key)) for key, _ in pairs), *pairs]
        self._ids: dict[str, str] = {}
        for key, spelling in (*exact, *((key, fold(spelling)) for key, spelling in exact)):
            self._ids.setdefault(spelling, key)

    def id_of(self, typed: str) -> str:
        plain = as_id(typed)
        return self._ids.get(plain) or self._ids.get(fold(plain)) or typed


def turn_into_ids(
    toml: TypedToml, given: Toml, game: Game, rules: Rules, table: Table | None
) -> None:
    """A name that nothing has is left as it is, for the game's checks to report."""

    def rekey(by_name: object, names: _Names, place: Place) -> None:
        if isinstance(by_name, dict):
            for typed, value in [(key, by_name.pop(key)) for key in [*by_name]]:
                if (key := names.id_of(typed)) in by_name:
                    toml.blame((*place, typed), f"this is {key} again. Keep one")
                toml.also_called((*place, typed), key)
                by_name[key] = value

    for key, move in given.get("moves", {}).items():
        outcomes = _Names(_outcomes(game, rules, move))
        rekey(move.get("on"), outcomes, ("moves", key, "on"))
    tracks = _Names(_tracks(game, rules, table))
    for key, value in given.items():
        if key not in _DEFINING:
            for place, by_track in _tables_of_tracks(value, (key,)):
                rekey(by_track, tracks, place)
    moves = _Names((key, move.name) for key, move in rules.moves.items())
    for playbook in given.get("playbooks", {}).values():
        if "moves" in playbook:
            playbook["moves"] = [*map(moves.id_of, playbook["moves"])]


def _outcomes(game: Game, rules: Rules, move: Toml) -> Iterator[tuple[str, str | None]]:
    if own := move.get("roll", {}).get("outcomes"):
        yield from ((as_id(each.get("id") or each["name"]), each.get("name")) for each in own)
    else:
        yield from ((key, outcome.label) for key, outcome in game.outcomes.items())


def _tracks(game: Game, rules: Rules, table: Table | None) -> Iterator[tuple[str, str | None]]:
    """In the order in which a move looks for one."""
    tracks = game.tracks(rules, table)
    yield from ((track.id, track.name) for track in (*tracks.of_characters, *tracks))
    for group in rules.groups.values():
        yield from ((key, shape.name) for key, shape in group.tracks.items())
    for _, holder in table.holders() if table else ():
        yield from ((each.id, each.name) for each in holder.added_tracks)
    yield from ((key, name) for name, key in (table.former_tracks if table else {}).items())


def _tables_of_tracks(node: object, place: Place) -> Iterator[tuple[Place, object]]:
    if isinstance(node, list):
        for n, item in enumerate(node):
            yield from _tables_of_tracks(item, (*place, n))
    elif isinstance(node, dict):
        for key, item in node.items():
            if key in _OF_TRACKS and isinstance(item, dict) and int in map(type, item.values()):
                yield (*place, key), item
            else:
                yield from _tables_of_tracks(item, (*place, key))


def tracks_named_in(values: Toml) -> set[str]:
    """The ids of the tracks that a file's moves, outcomes and playbooks name."""
    others = {key: value for key, value in values.items() if key not in _DEFINING}
    named = [by_track for _, by_track in _tables_of_tracks(others, ())]
    named += (playbook.get("tracks") for playbook in values.get("playbooks", {}).values())
    return {as_id(key) for each in named if isinstance(each, dict) for key in each}
