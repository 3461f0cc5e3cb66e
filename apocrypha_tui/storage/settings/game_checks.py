"""The faults of a file that show only beside its game, or beside its other definitions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from apocrypha_tui.core.holders import TRACK_LIMIT, TrackShape
from apocrypha_tui.core.refusal import Place
from apocrypha_tui.core.text import as_id
from apocrypha_tui.features.moves.rules.faults import move_faults
from apocrypha_tui.features.playbooks.rules.sheets import playbook_faults
from apocrypha_tui.features.setting.state import Rules, name_from_id
from apocrypha_tui.features.table.rules.game import Game
from apocrypha_tui.features.table.state import Table
from apocrypha_tui.files import Toml
from apocrypha_tui.storage.typed_toml.reader import TypedToml

_HOLDERS = {"everyone": "a character", "adversaries": "an adversary"}
_TABLE = "the party and the GM"


def drop_games_own_tracks(toml: TypedToml, game: Game, rules: Rules, given: Toml) -> bool:
    """Blame and remove each track that has the id or the name of one of the game's own."""
    own = {
        as_id(word): track for track in game.define_tracks(rules) for word in (track.id, track.name)
    }
    dropped = False
    for key, shape in rules.tracks.items():
        if track := own.get(key) or own.get(as_id(shape.name or key)):
            cause = f"{game.title} has a track called {track.name} already. Give yours another name"
            toml.blame(("tracks", key), cause)
            dropped |= given.get("tracks", {}).pop(key, None) is not None
    return dropped


def faults(game: Game, rules: Rules, table: Table | None) -> Iterator[tuple[Place, str]]:
    holders = {key: _HOLDERS.get(shape.scope, _TABLE) for key, shape in rules.tracks.items()}
    for holder, count in Counter(holders.values()).items():
        tracks = {key: shape for key, shape in rules.tracks.items() if holders[key] == holder}
        yield from _track_faults(("tracks",), tracks)
        if count > TRACK_LIMIT:
            place = "tracks", [*tracks][TRACK_LIMIT]
            yield place, f"{holder} can have at most {TRACK_LIMIT} tracks"
    for key, group in rules.groups.items():
        yield from _track_faults(("groups", key, "tracks"), group.tracks)
    yield from _repeats(("groups",), ((key, each.name) for key, each in rules.groups.items()))
    yield from _repeats(("moves",), ((key, each.name) for key, each in rules.moves.items()))
    yield from move_faults(game, rules, table)
    yield from playbook_faults(game, rules)
    yield from game.faults_in(rules)


def _track_faults(place: Place, tracks: Mapping[str, TrackShape]) -> Iterator[tuple[Place, str]]:
    yield from _repeats(place, ((key, shape.name) for key, shape in tracks.items()))
    for key, shape in tracks.items():
        for name, state in shape.states.items():
            if shape.max is not None and (state.at_least or 0) > shape.max:
                cause = f"the track stops at {shape.max}, so it never gets there"
                yield (*place, key, "states", name, "at_least"), cause


def _repeats(place: Place, named: Iterable[tuple[str, str | None]]) -> Iterator[tuple[Place, str]]:
    first: dict[str, str] = {}
    for key, given in named:
        name = given or name_from_id(key)
        if (other := first.setdefault(as_id(name), key)) != key:
            yield (*place, key, "name"), f"{place[-1]}.{other} is called {name} too. Rename one"
