"""Which tracks a move can name, and what else must change when a track or a move is removed."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeVar

from apocrypha_tui.application.setting.file import Change, SettingFile, as_written
from apocrypha_tui.application.setting.forms import name_of, named
from apocrypha_tui.application.setting.typed_lists import Named
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.text import as_id, some
from apocrypha_tui.features.setting.state import MoveEffect, MoveRules, Playbook, Rules

_Effect = TypeVar("_Effect", bound=MoveEffect)


class Uses(NamedTuple):
    changes: list[Change]
    words: str
    """What the GM is told before they are made."""


def reachable_tracks(file: SettingFile, rules: Rules) -> list[Named]:
    """A character's, the table's or a group's. The setting's own come first."""
    table = file.gm.table
    tracks = file.gm.bus.game.tracks(rules, table)
    shared = sorted((*tracks.of_characters, *tracks.of_table), key=lambda track: not track.added)
    own = [Named(t.id, t.name) for t in shared if t.added]
    own += (track for group in rules.groups.values() for track in named(group.tracks))
    own += (Named(track.id, track.name) for track in shared)
    holders = (*table.characters, *(g for g in table.groups if not g.key or g.key in rules.groups))
    own += (Named(t.id, t.name) for holder in holders for t in tracks.of(holder))
    first: dict[str, Named] = {}
    for each in own:
        first.setdefault(each.id, each)
    return [*first.values()]


def _effect_within(effect: _Effect, tracks: Collection[str]) -> _Effect:
    return replace(effect, add={key: n for key, n in effect.add.items() if key in tracks})


def _move_within(move: MoveRules, tracks: Collection[str]) -> MoveRules:
    on = {
        outcome: replace(
            _effect_within(result, tracks),
            choose=tuple(_effect_within(choice, tracks) for choice in result.choose),
        )
        for outcome, result in move.on.items()
    }
    pay = {key: price for key, price in move.pay.items() if key in tracks}
    return replace(_effect_within(move, tracks), pay=pay, on=on)


def _playbooks_within(rules: Rules, gone: Collection[str]) -> Iterator[tuple[str, Change]]:
    """`gone` has the ids and the names of tracks that characters no longer have."""
    for key, playbook in rules.playbooks.items():
        old = as_written(playbook)
        if isinstance(values := old.get("tracks"), dict):
            left = {track: value for track, value in values.items() if as_id(track) not in gone}
            if left != values:
                new = {**old, "tracks": left or None}
                yield name_of(key, playbook), Change(("playbooks", key), old, new)


def without_tracks(file: SettingFile, left: Rules) -> Uses:
    """For rules from which a track or a group has been taken."""
    tracks, users = dict(reachable_tracks(file, left)), list[tuple[str, Change]]()
    for key, move in left.moves.items():
        if (new := _move_within(move, tracks)) != move:
            users.append((name_of(key, move), Change.of(("moves", key), move, new)))
    gone = (each for each in named(file.rules.tracks) if each.id not in left.tracks)
    users += _playbooks_within(left, {as_id(word) for each in gone for word in each})
    names = [name for name, _ in users]
    words = f"It is used by {some(names)}, and is taken out there too." if names else ""
    return Uses([change for _, change in users], words)


def without_move(rules: Rules, move: str) -> Uses:
    users = {key: playbook for key, playbook in rules.playbooks.items() if move in playbook.moves}
    changes = [
        Change.of(("playbooks", key), old, with_moves(old, (m for m in old.moves if m != move)))
        for key, old in users.items()
    ]
    names = [each.name for each in named(users)]
    return Uses(changes, f"It is taken from {some(names)} too." if names else "")


def with_moves(playbook: Playbook, moves: Iterable[str]) -> Playbook:
    # `replace` would drop the playbook's part of a sheet.
    return playbook.model_copy(update={"moves": tuple(moves)})
